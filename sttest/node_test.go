package sttest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
	"github.com/stgen/stgen/sttest"
)

type diary []string

func (d *diary) write(parts ...any) { *d = append(*d, fmt.Sprint(parts...)) }

type chatty struct {
	diary
	result runtime.Status
}

func (n *chatty) Enter(*runtime.Context)                         { n.write("enter") }
func (n *chatty) Exit(*runtime.Context)                          { n.write("exit") }
func (n *chatty) Completed(_ *runtime.Context, s runtime.Status) { n.write("completed:", s) }

func (n *chatty) TriggerTransitions(c *runtime.Context) {
	n.write("trigger")
	c.Request(1, runtime.High)
}

func (n *chatty) Tick(c *runtime.Context) runtime.Status {
	for e := range runtime.Events[int](c) {
		n.write("heard:", e.Payload)
	}
	return n.result
}

func TestATaskAloneGetsEveryCall(t *testing.T) {
	for _, status := range []runtime.Status{runtime.Succeeded, runtime.Failed, runtime.Stopped} {
		task := &chatty{result: runtime.Running}
		run := sttest.Task(t, task)
		run.Send(7)
		task.result = status
		run.UntilEnd(status, time.Second)
		if got, want := fmt.Sprint(task.diary), fmt.Sprintf("[enter heard:7 trigger completed:%v exit]", status); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestATaskAloneSleeps(t *testing.T) {
	run := sttest.Task(t, &nodes.Delay{Duration: 1000 * time.Hour})
	if took := run.UntilEnd(runtime.Succeeded, runtime.Never); took != 1000*time.Hour {
		t.Errorf("it took %v", took)
	}
}

type watcher struct{ diary }

func (n *watcher) Start(*runtime.Context)  { n.write("start") }
func (n *watcher) Tick(c *runtime.Context) { n.write(c.Delta()) }
func (n *watcher) Stop(*runtime.Context)   { n.write("stop") }
func (*watcher) NextTick() time.Duration   { return time.Minute }

func TestAnEvaluatorAlone(t *testing.T) {
	evaluator := new(watcher)
	run := sttest.Evaluator(t, evaluator)
	run.Advance(90 * time.Second)
	run.Stop()
	if got := fmt.Sprint(evaluator.diary); got != "[start 0s 1m0s 30s stop]" {
		t.Errorf("got %s", got)
	}
}

func TestAContextForConditions(t *testing.T) {
	c := sttest.Context(t, sttest.Seed(5))
	if c.Rand().Uint64() != sttest.Context(t, sttest.Seed(5)).Rand().Uint64() {
		t.Error("the stream is not seeded")
	}
	if err := runtime.SendTag(c, "x"); err != nil {
		t.Error(err)
	}
}
