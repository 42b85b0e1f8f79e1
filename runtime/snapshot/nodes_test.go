package snapshot_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

func savedMixed(t *testing.T) []byte {
	t.Helper()
	m := testtrees.NewMixed(&kit.World{Queue: []string{"plain"}})
	m.Start()
	m.Tick(time.Second)
	return save(t, m, options{})
}

func TestEachKindOfNodeIsRestoredInItsOwnWay(t *testing.T) {
	w := &kit.World{}
	m := testtrees.NewMixed(w)
	same(t, report{Restarted: []string{"Root: Sense", "Pay: Latch", "Pay: Plain"}}, restore(t, m, savedMixed(t), options{}))
	logged(t, w, "start sense true", "sense 0s", "enter latch true", "resume done", "resume going", "enter plain true 0", "resume below")

	// The finished task stays so through a second snapshot too.
	again := testtrees.NewMixed(w)
	restore(t, again, save(t, m, options{}), options{})
	w.Take()
	tag(t, again, "leave")
	logged(t, w, "sense 0s", "exit below", "exit plain", "exit going", "exit done", "exit latch", "made by done")
}

func TestATaskThatFailsAsItStartsAfreshFailsItsState(t *testing.T) {
	w := &kit.World{Shut: true}
	m := testtrees.NewMixed(w)
	restore(t, m, savedMixed(t), options{})
	same(t, []string{"enter plain true 0", "resume below", "exit below"}, w.Take()[5:])
	same(t, testtrees.MixedStatePay, m.State())
	same(t, 0, m.NextTick())
	m.Tick(0)
	logged(t, w, "sense 0s", "exit plain", "exit going", "exit done", "exit latch", "jammed")
}

func TestAnExternalThatFailsCallsNoNode(t *testing.T) {
	w := &kit.World{NoRadio: kit.ErrJammed}
	m := testtrees.NewMixed(w)
	_, err := snapshot.Restore(m, savedMixed(t), options{})
	same(t, true, errors.Is(err, kit.ErrJammed))
	same(t, runtime.Failed, m.Status())
	logged(t, w)
}

func savedBound(t *testing.T) []byte {
	t.Helper()
	m := testtrees.NewBound(&kit.World{Queue: []string{"map"}, Foe: &kit.Actor{Name: "wolf"}})
	m.Start()
	m.Tick(0)
	return save(t, m, options{})
}

func TestBindingsAreComputedAgainAndOnceFieldsAreNot(t *testing.T) {
	// The queue is empty by now, so evaluating w.Queue[0] would panic.
	w := &kit.World{Foe: &kit.Actor{Name: "bear"}, Shut: true}
	m := testtrees.NewBound(w)
	same(t, report{Inexact: []string{"Hunt: task Aim: field Signal was not saved, and has only what its binding gives now"}},
		restore(t, m, savedBound(t), options{}))
	tag(t, m, "show")
	logged(t, w, "resume aim at bear", "bear map true true", "2 map")
	w.Noise = true
	m.Tick(0)
	same(t, testtrees.BoundStateHome, m.State())
}

func TestABindingWithNoValueKeepsWhatItHad(t *testing.T) {
	w := &kit.World{}
	m := testtrees.NewBound(w)
	restore(t, m, savedBound(t), options{})
	m.Tick(0)
	logged(t, w, "resume aim at wolf", "wolf map false true")
}

func TestABindingThatCannotBeKeptDoesNotFailSave(t *testing.T) {
	raid := testtrees.Raid{Camp: &kit.Camp{Chief: &kit.Actor{Name: "wolf"}}}
	for name, c := range map[string]struct {
		o     options
		raid  testtrees.Raid
		state testtrees.ChaserState
		log   []string
		lost  []string
	}{
		"computed again": {raid: raid, state: testtrees.ChaserStateChase},
		"kept by Refs":   {o: options{Refs: byName}, state: testtrees.ChaserStateChase},
		"no value at all": {
			state: testtrees.ChaserStateRest, log: []string{runtime.ErrNoValue.Error()},
			lost: []string{"Chase: task Chase, which fails because an input has no value"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := &kit.World{}
			old, m := testtrees.NewChaser(w, raid), testtrees.NewChaser(w, c.raid)
			old.Start()
			same(t, c.lost, restore(t, m, save(t, old, c.o), c.o).Lost)
			m.Tick(0)
			same(t, c.state, m.State())
			logged(t, w, c.log...)
		})
	}
}

func savedHolder(t *testing.T, pointer any, o options) ([]byte, error) {
	t.Helper()
	m := testtrees.NewHolder(&kit.World{Pointer: pointer})
	m.Start()
	defer func() { same(t, runtime.Running, m.Tick(0)) }()
	return snapshot.Save(m, o)
}

func TestAPersistFieldThatDoesNotFitExitsWhatWasRestored(t *testing.T) {
	data, _ := savedHolder(t, new("five"), options{})
	w := &kit.World{Pointer: new(5)}
	m := testtrees.NewHolder(w)
	_, err := snapshot.Restore(m, data, options{})
	mentions(t, err, "Root: task Keep: Persist field kept", `"five"`, "int")
	logged(t, w, "resume first", "exit keep", "exit first")
	same(t, runtime.Failed, m.Status())
	same(t, any(new(5)), w.Pointer)
	same(t, true, errors.Is(runtime.SendTag(m, "x"), runtime.ErrNotRunning))

	w.Pointer = new("")
	restore(t, m, data, options{})
	same(t, any(new("five")), w.Pointer)
}

func TestPersistFieldsMayComeAndGo(t *testing.T) {
	data, _ := savedHolder(t, new(1), options{})
	added := 7
	m := testtrees.NewHolder(&kit.World{Pointer: func(_ *runtime.Context, a *runtime.Archive) { a.Field("added", &added) }})
	same(t, report{Lost: []string{"Root: task Keep: Persist field kept"}}, restore(t, m, data, options{}))
	same(t, 7, added)
}

func TestMistakesInPersistFailSave(t *testing.T) {
	for want, persist := range map[string]func(*runtime.Context, *runtime.Archive){
		"needs a pointer": func(_ *runtime.Context, a *runtime.Archive) { a.Field("n", 1) },
		"not nil":         func(_ *runtime.Context, a *runtime.Archive) { a.Field("n", (*int)(nil)) },
		"twice":           func(_ *runtime.Context, a *runtime.Archive) { a.Field("n", new(1)); a.Field("n", new(2)) },
		"not text":        func(_ *runtime.Context, a *runtime.Archive) { a.Field("\xff", new(1)) },
	} {
		_, err := savedHolder(t, persist, options{})
		mentions(t, err, "Keep", want)
	}
}

func TestOnlyARunningTreeBetweenTicksIsSaved(t *testing.T) {
	w := &kit.World{}
	m := testtrees.NewListener(w)
	_, err := snapshot.Save(m, options{})
	same(t, true, errors.Is(err, runtime.ErrNotRunning))

	m.Start()
	data := save(t, m, options{})
	_, err = snapshot.Restore(m, data, options{})
	mentions(t, err, "running already")

	w.Hook = func(*runtime.Context) { _, err = snapshot.Save(m, options{}) }
	m.Tick(0)
	mentions(t, err, "inside a tick")

	m.Stop()
	_, err = snapshot.Save(m, options{})
	same(t, true, errors.Is(err, runtime.ErrNotRunning))
	restore(t, m, data, options{})
	same(t, testtrees.ListenerStateWait, m.State())

	_, err = snapshot.Save((*testtrees.Listener)(nil), options{})
	mentions(t, err, "nil tree")
	_, err = snapshot.Restore(nil, data, options{})
	mentions(t, err, "nil tree")
}

func TestATreeThatANodeRunsIsKeptInside(t *testing.T) {
	inner := testtrees.NewMixed(&kit.World{Queue: []string{"plain"}})
	old := testtrees.NewBoss(&kit.World{Job: inner})
	old.Start()
	data := save(t, old, options{})

	w := &kit.World{}
	w.Job = testtrees.NewMixed(w)
	m := testtrees.NewBoss(w)
	// An entry that is meant for the outer tree leaves alone a state that the inner one still has.
	r := restore(t, m, data, options{Rename: map[string]string{"Pay": "Watch"}})
	same(t, "Watch: task Run: Pay: Plain", r.Restarted[2])
	tag(t, m, "leave")
	same(t, "Away", runtime.Path(w.Job))

	_, err := snapshot.Restore(testtrees.NewBoss(&kit.World{Job: testtrees.NewPorter(w)}), data, options{})
	mentions(t, err, "Watch", "another tree", "Mixed")
	_, err = snapshot.Restore(testtrees.NewBoss(&kit.World{}), data, options{})
	mentions(t, err, "no instance", "Mixed")

	// The inner tree ends before the task notices.
	runtime.Abort(inner, kit.ErrJammed)
	w = &kit.World{}
	w.Job = testtrees.NewMixed(w)
	m = testtrees.NewBoss(w)
	restore(t, m, save(t, old, options{}), options{})
	m.Tick(0)
	logged(t, w, "Failed jammed")
}

func TestOnlyAOnceFunctionChannelOrTreeIsBoundAgain(t *testing.T) {
	type agent struct{ *testtrees.Porter }
	for load, again := range map[*any]bool{
		new(any(func() {})): true, new(any(make(chan int))): true, new(any(testtrees.NewPorter(nil))): true,
		new(any(&agent{})): false, new(any(&kit.Actor{})): false,
	} {
		old, m := testtrees.NewPorter(&kit.World{Pointer: *load}), testtrees.NewPorter(&kit.World{Pointer: "new"})
		old.Start()
		data, err := snapshot.Save(old, options{})
		if !again {
			mentions(t, err, "Root: task Carry: field Load", "Refs")
			continue
		}
		restore(t, m, data, options{})
		m.Context.Pointer = nil
		m.Stop()
		same(t, any("new"), m.Context.Pointer)
	}
}

func TestPersistCannotSaveOrTickItsOwnTree(t *testing.T) {
	w := &kit.World{}
	m := testtrees.NewHolder(w)
	w.Pointer = new(runtime.Machine(m))
	m.Start()
	_, err := snapshot.Save(m, options{})
	mentions(t, err, "inside a tick")

	w.Pointer = func(*runtime.Context, *runtime.Archive) { m.Tick(0) }
	func() {
		defer func() { same(t, true, recover() != nil) }()
		save(t, m, options{})
	}()
	same(t, runtime.Running, m.Tick(0))
}
