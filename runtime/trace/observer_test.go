package trace_test

import (
	"errors"
	"math"
	"sync"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/allocs"
	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/internal/testtrees/traced"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

func TestEveryRefusalHasItsReason(t *testing.T) {
	w := new(traced.World)
	tree := traced.NewPicky(w)
	p := record(tree, trace.NoData())
	tree.Start()
	p.expect(t, `
		attached Unset
		started at Root
		refused Off: it is disabled
		refused Pinged: it needs an event of type traced.Ping
		refused Closed: it is unselectable
		declined Junction OnTick.If(w.C).Goto(Closed.Inside): 'w.C' is false
		refused Junction: none of its transitions can be followed
		scored Needs.Eat: utility 0
		refused Needs.Eat: its utility is 0
		refused Needs: none of its children can be selected
		refused Rare: 'w.A' is false
		selected Last
		entered Root
		entered Last
		settled in Last`)

	w.A = true
	tree.Request(traced.PickyStateRare, runtime.High)
	tree.Tick(time.Second)
	p.expect(t, `
		requested Rare, with priority 10
		selected Rare
		taken a request -> Rare
		exited Last
		entered Rare
		settled in Rare`)

	tree.Request(traced.PickyStateRare, runtime.Normal)
	tree.Tick(time.Second)
	p.expect(t, "refused Rare: it is cooling down", trace.Refused)

	w.C = true
	must(t, runtime.SendTag(tree, "again"))
	tree.Tick(time.Second)
	p.expect(t, `
		followed Junction OnTick.If(w.C).Goto(Closed.Inside) on event 1
		taken Root OnTag("again").Goto(Root) on event 1 -> Closed.Inside
		exited Rare
		exited Root (sustained)`, trace.Followed, trace.Taken, trace.Exited)
}

func TestFailureCarriesItsCause(t *testing.T) {
	tree := door.NewDoor(&door.Frame{Jammed: true})
	tree.StartAt(door.DoorStateOpening)
	p := record(tree, trace.NoData())
	tree.Tick(time.Second)
	p.expect(t, `
		attached Running in Opening
		finished Opening Swing Failed: the hinge is jammed
		completed Opening Failed: the hinge is jammed
		taken Opening OnFailed.FailTree
		exited Opening
		exited Root
		ended Failed: the hinge is jammed`)
}

func TestAbortIsTraced(t *testing.T) {
	tree := door.NewDoor(new(door.Frame))
	p := record(tree)
	tree.Start()
	p.next()
	runtime.Abort(tree, errors.New("a node panicked"))
	p.expect(t, "ended Failed: a node panicked")
}

func TestReturnToRoot(t *testing.T) {
	w := new(traced.World)
	tree := traced.NewBusy(w)
	tree.Start()
	p := record(tree)
	w.Result = runtime.Succeeded
	tree.Tick(0)
	p.expect(t, "taken the return to the root, as no transition followed the completion -> Plain", trace.Taken)
}

func TestRepeatedRefusalsAreLeftOut(t *testing.T) {
	w := new(traced.World)
	tree := traced.NewMail(w)
	tree.Start()
	p := record(tree, trace.NoData())
	for range 100 {
		tree.Tick(time.Millisecond)
	}
	p.expect(t, `
		attached Running in Idle
		declined Idle OnTick.If(w.A).For.Goto(Alert): 'w.A' is false`)

	w.A = true
	for range 100 {
		tree.Tick(time.Millisecond)
	}
	if r := p.records[p.read]; r.Tick != 101 || r.Time != 101*time.Millisecond || time.Since(r.At).Abs() > time.Hour {
		t.Errorf("the record is of tick %d at %v, %v", r.Tick, r.Time, r.At)
	}
	p.expect(t, "declined Idle OnTick.If(w.A).For.Goto(Alert): its conditions have not held for long enough")
}

func TestAlreadyThere(t *testing.T) {
	tree := traced.NewBusy(&traced.World{A: true, C: true})
	tree.Start()
	p := record(tree)
	tree.Tick(0)
	if last := p.records[len(p.records)-1]; last.Reason != trace.ReasonAlreadyThere {
		t.Errorf("the last record is: %v", last)
	}
}

func TestUtilities(t *testing.T) {
	tree := traced.NewMoody(&traced.World{Hunger: math.NaN(), Fear: 0.25})
	p := record(tree)
	tree.Start()
	p.expect(t, "scored Eat: utility 0\nscored Hide: utility 0.25\nselected Hide", trace.Scored, trace.Selected)
}

func TestDataIsRecordedWhenItChanges(t *testing.T) {
	w := new(traced.World)
	tree := traced.NewBusy(w)
	p := record(tree)
	tree.Start()
	p.expect(t, `
		data Root {Context: *traced.World#1}
		data Root Sense {World: *traced.World#1, Seen: false}
		data Root {count: 0}
		data Plain Work {World: *traced.World#1, Name: "plain", Ticks: 0}`, trace.Data)

	must(t, runtime.Send(tree, traced.Ping{N: 5}))
	tree.Tick(0)
	p.expect(t, `
		data Plain Work {World: *traced.World#1, Name: "plain", Ticks: 1}
		data Root {count: 5}`, trace.Data)
}

func TestDataOfAStateThatLastsNoTime(t *testing.T) {
	tree := traced.NewPicky(new(traced.World))
	tree.Start()
	p := record(tree)
	tree.NextTick()
	p.next()
	for range 2 {
		must(t, runtime.Send(tree, traced.Ping{N: 7}))
		tree.Tick(0)
		p.expect(t, "data Pinged Instant {N: 14}\ndata Pinged {ping: {N: 7}}", trace.Data)
	}
}

func TestAttachWakesTheHostAndNeedsNoTick(t *testing.T) {
	tree := door.NewDoor(new(door.Frame))
	tree.Start()
	woken := false
	tree.SetWake(func() { woken = true })
	p := record(tree, trace.NoData())
	if !woken {
		t.Error("the host was not woken")
	}
	tree.NextTick()
	p.expect(t, "attached Running in Shut")

	tree.Pause()
	p = record(tree, trace.NoData())
	tree.Tick(time.Second)
	p.expect(t, "attached Running in Shut")
}

func TestDetachFromInsideTakesEffectAtOnce(t *testing.T) {
	tree := door.NewDoor(new(door.Frame))
	var got tape
	var detach func()
	detach = trace.Attach(tree, trace.Func(func(r trace.Record) {
		if got.Trace(r); r.Kind == trace.Started {
			detach()
			detach()
		}
	}))
	other := record(tree)
	tree.Start()
	got.expect(t, "attached Unset\nstarted at Root")
	other.expect(t, "settled in Shut", trace.Settled)
}

func TestAttachFromAnyGoroutine(t *testing.T) {
	tree := traced.NewBusy(new(traced.World))
	tree.Start()
	var attachers sync.WaitGroup
	for range 4 {
		attachers.Go(func() {
			for range 25 {
				first := make(chan trace.Record, 1)
				var once sync.Once
				detach := trace.Attach(tree, trace.Func(func(r trace.Record) { once.Do(func() { first <- r }) }))
				if r := <-first; r.Kind != trace.Attached || r.State != "Plain" {
					t.Errorf("the first record is: %v", r)
				}
				detach()
			}
		})
	}
	done := make(chan struct{})
	go func() { attachers.Wait(); close(done) }()
	for {
		select {
		case <-done:
			return
		case <-time.After(10 * time.Microsecond):
			tree.Tick(0)
		}
	}
}

func TestADetachedTreeAllocatesNothing(t *testing.T) {
	tree := traced.NewMail(new(traced.World))
	detach := trace.Attach(tree, trace.NewRing(10))
	tree.Start()
	detach()
	allocs.None(t, 100, func() { tree.Tick(time.Millisecond) })
}

func BenchmarkTick(b *testing.B) {
	for _, way := range []struct {
		name   string
		attach func(runtime.Machine)
	}{
		{"untraced", func(runtime.Machine) {}},
		{"detached", func(m runtime.Machine) { detach := trace.Attach(m, trace.NewRing(100)); m.Tick(0); detach() }},
		{"no data", func(m runtime.Machine) { trace.Attach(m, trace.NewRing(100), trace.NoData()) }},
		{"data", func(m runtime.Machine) { trace.Attach(m, trace.NewRing(100)) }},
	} {
		b.Run(way.name, func(b *testing.B) {
			tree := door.NewDoor(new(door.Frame))
			tree.StartAt(door.DoorStateOpening)
			way.attach(tree)
			for b.Loop() {
				tree.Tick(time.Nanosecond)
			}
		})
	}
}
