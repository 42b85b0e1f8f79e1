package properties

import (
	goruntime "runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/properties/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

type ordinary = testtrees.Ordinary

// ordinaryThings each lead from a state to Done, within a few ticks.
var ordinaryThings = map[string]struct {
	start testtrees.OrdinaryState
	act   func(*ordinary)
}{
	"OnTick":                 {testtrees.OrdinaryStateIdle, func(o *ordinary) { o.Context.Alarmed = true }},
	"an event beside OnTick": {testtrees.OrdinaryStateIdle, func(o *ordinary) { _ = runtime.Send(o, testtrees.Shove{}) }},
	"several events": {testtrees.OrdinaryStateIdle, func(o *ordinary) {
		_, _, _ = runtime.Send(o, testtrees.Poke{}), runtime.SendTag(o, "unheard"), runtime.Send(o, testtrees.Shove{})
	}},
	"Fire":               {testtrees.OrdinaryStateIdle, func(o *ordinary) { _, _ = runtime.Fire(o, testtrees.Poke{}), runtime.Fire(o, testtrees.Shove{}) }},
	"a handle":           {testtrees.OrdinaryStateHandle, func(o *ordinary) { o.Tick(0); o.Context.Handle.Finish(runtime.Succeeded) }},
	"a goroutine":        {testtrees.OrdinaryStateAsync, func(*ordinary) { synctest.Wait() }},
	"TriggerTransitions": {testtrees.OrdinaryStateTrigger, func(*ordinary) {}},
	"a request":          {testtrees.OrdinaryStateIdle, func(o *ordinary) { o.Request(testtrees.OrdinaryStateDone, runtime.Normal) }},
	"OnTimeout":          {testtrees.OrdinaryStateTimeout, func(*ordinary) {}},
	"After":              {testtrees.OrdinaryStateAfter, func(*ordinary) {}},
	"For":                {testtrees.OrdinaryStateFor, func(*ordinary) {}},
	"a linked tree":      {testtrees.OrdinaryStateIdle, func(o *ordinary) { _ = runtime.SendTag(o, "link") }},
	"utility":            {testtrees.OrdinaryStateIdle, func(o *ordinary) { _ = runtime.SendTag(o, "choose") }},
}

// selectedByTheEngine are the things whose target the engine checks, once, before generated code changes the path.
var selectedByTheEngine = []string{"TriggerTransitions", "a request", "After"}

func TestOrdinaryThingsStayOnTheFastPath(t *testing.T) {
	for name, thing := range ordinaryThings {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				calls := interpretedCalls(t, thing.start, thing.act)
				if slices.Contains(selectedByTheEngine, name) {
					calls = slices.DeleteFunc(calls, func(call string) bool { return call == "EnterIf" })
				}
				if len(calls) > 0 {
					t.Errorf("the engine made these calls one by one, from the tables: %v", calls)
				}
			})
		})
	}
}

// Without this, the test above would also pass if it could no longer tell the two paths apart.
func TestAnObservedTreeLeavesTheFastPath(t *testing.T) {
	calls := interpretedCalls(t, testtrees.OrdinaryStateTrigger, func(o *ordinary) { observe(instanceOf(o), func(engine.Note) {}) })
	for _, want := range []string{"Tick", "TriggerTransitions", "EnterIf", "Exit", "Enter"} {
		if !slices.Contains(calls, want) {
			t.Errorf("%s is not among %v", want, calls)
		}
	}
}

// interpretedCalls takes a tree from a state to Done, and lists the calls to users' code that no generated phase made.
func interpretedCalls(t *testing.T, start testtrees.OrdinaryState, act func(*ordinary)) (calls []string) {
	t.Helper()
	tree := testtrees.NewOrdinary(&testtrees.Stage{OnWitness: func(string) {}})
	tree.StartAt(start)
	tree.Context.OnWitness = func(call string) {
		if slices.Contains(singleCalls, calledByTheEngine()) {
			calls = append(calls, call)
		}
	}
	act(tree)
	for ticks := 0; tree.State() != testtrees.OrdinaryStateDone; ticks++ {
		if ticks == 5 {
			t.Fatalf("the tree is still in %s", tree.State())
		}
		tree.Tick(time.Second)
	}
	return calls
}

// singleCalls are the twin's methods through which the engine reaches one node or condition.
var singleCalls = []string{"Enter", "Tick", "Exit", "Test", "TriggerTransitions"}

// calledByTheEngine names the method that the innermost function of the engine on this stack has called, if there is one.
func calledByTheEngine() (method string) {
	var stack [64]uintptr
	frames := goruntime.CallersFrames(stack[:goruntime.Callers(1, stack[:])])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if strings.Contains(frame.Function, "/internal/engine.") {
			return method
		}
		method = frame.Function[strings.LastIndex(frame.Function, ".")+1:]
	}
	return ""
}
