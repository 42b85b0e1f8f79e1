package trace_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/internal/testtrees/traced"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

var trees = map[string]func(*traced.World) runtime.Machine{
	"Busy":  func(w *traced.World) runtime.Machine { return traced.NewBusy(w) },
	"Mail":  func(w *traced.World) runtime.Machine { return traced.NewMail(w) },
	"Picky": func(w *traced.World) runtime.Machine { return traced.NewPicky(w) },
}

// play runs a tree on seeded inputs, and returns all that could be seen of it. It calls between before each tick.
func play(newTree func(*traced.World) runtime.Machine, seed uint64, between func(runtime.Machine)) []string {
	w, dice := new(traced.World), rand.New(rand.NewPCG(seed, 0))
	m := newTree(w)
	m.Seed(seed)
	tags := []string{"again", "urgent", "shared", "spin", "junk", "quit"}
	for range 150 {
		between(m)
		m.Start()
		w.Result = runtime.Running
		switch dice.IntN(16) {
		case 0, 1, 2:
			w.A, w.B, w.C, w.Hunger = dice.IntN(2) == 0, dice.IntN(2) == 0, dice.IntN(2) == 0, dice.Float64()-0.5
		case 3:
			w.Result = runtime.Succeeded + runtime.Status(dice.IntN(3))
		case 4, 5:
			_ = runtime.Send(m, traced.Ping{N: dice.IntN(3)})
		case 6:
			_ = runtime.Send(m, traced.Pong{})
		case 7:
			for range 3 {
				_ = runtime.SendTag(m, tags[dice.IntN(len(tags))])
			}
		}
		status := m.Tick(time.Duration(dice.IntN(5)) * 250 * time.Millisecond)
		w.Calls = append(w.Calls, fmt.Sprint(status, runtime.Path(m), m.Err(), m.NextTick()))
	}
	m.Stop()
	return w.Calls
}

// once attaches a tracer before the first tick.
func once(tracer trace.Tracer, options ...trace.Option) func(runtime.Machine) {
	attached := false
	return func(m runtime.Machine) {
		if !attached {
			attached = true
			trace.Attach(m, tracer, options...)
		}
	}
}

func TestATracedRunMakesTheSameCalls(t *testing.T) {
	for name, newTree := range trees {
		for seed := range uint64(5) {
			want := play(newTree, seed, func(runtime.Machine) {})
			dice, detach := rand.New(rand.NewPCG(seed, 1)), func() {}
			for how, between := range map[string]func(runtime.Machine){
				"throughout": once(trace.NewRing(10), trace.DeepData()),
				"now and then": func(m runtime.Machine) {
					if n := dice.IntN(8); n == 0 {
						detach()
						detach = trace.Attach(m, trace.NewRing(10))
					} else if n == 1 {
						detach()
					}
				},
			} {
				if got := play(newTree, seed, between); !slices.Equal(want, got) {
					t.Fatalf("%s, seed %d, traced %s (-untraced +traced):\n%s", name, seed, how, cmp.Diff(want, got))
				}
			}
		}
	}
}

func TestAFileReadsBackAsItWasTraced(t *testing.T) {
	var want tape
	var data bytes.Buffer
	file := trace.NewFile(&data, nil)
	for _, newTree := range trees {
		play(newTree, 1, once(trace.Func(func(r trace.Record) { want.Trace(r); file.Trace(r) })))
	}
	must(t, file.Close())
	expectSameRecords(t, readAll(t, data.String()), want.records)
}
