package snapshot_test

import (
	"errors"
	"testing"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/edited"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

func oldCrew(at testtrees.CrewState) *testtrees.Crew {
	m := testtrees.NewCrew(&kit.World{})
	m.StartAt(at)
	return m
}

func newCrew(t *testing.T, old *testtrees.Crew, w *kit.World, o options, lost ...string) *edited.Crew {
	t.Helper()
	m := edited.NewCrew(w)
	same(t, report{Lost: lost}, restore(t, m, save(t, old, o), o))
	return m
}

func TestALinkedTreeGetsItsNewGlobals(t *testing.T) {
	w := &kit.World{}
	m := newCrew(t, oldCrew(testtrees.CrewStateAway), w, options{})
	logged(t, w, "start sense false", "sense 0s", "enter permit false 0", "resume sail", "resume deck")
	m.Stop()
	logged(t, w, "exit deck", "exit sail", "exit permit", "stop sense")
}

func TestANewGlobalTaskThatFinishesEndsItsTree(t *testing.T) {
	w := &kit.World{Shut: true}
	m := newCrew(t, oldCrew(testtrees.CrewStateAway), w, options{})
	same(t, edited.CrewStateAway, m.State())
	m.Tick(0)
	ending := []string{"resume sail", "resume deck", "exit deck", "exit sail", "exit permit", "stop sense"}
	same(t, append(ending, "Failed jammed"), w.Take()[3:])

	old, alone := testtrees.NewVoyage(&kit.World{}), edited.NewVoyage(w)
	old.Start()
	restore(t, alone, save(t, old, options{}), options{})
	same(t, ending, w.Take()[3:])
	same(t, true, errors.Is(alone.Err(), kit.ErrJammed))
}

func TestADelegateInAVariableBelongsToTheNewInstance(t *testing.T) {
	w := &kit.World{}
	tag(t, newCrew(t, oldCrew(testtrees.CrewStateRing), w, options{}), "ring")
	logged(t, w, "enter ring false", "heard")

	old := oldCrew(testtrees.CrewStateMute)
	old.Context.Handle.Broadcast(old.Context.Bell)
	newCrew(t, old, w, options{},
		"Mute: variable bell, which was the delegate task Remote.Rang", "Mute: task Remote", "Mute: broadcast of task Remote.Rang")
}

func TestAStateInAVariableGoesByItsPath(t *testing.T) {
	old := oldCrew(testtrees.CrewStatePlan)
	m := newCrew(t, old, &kit.World{}, rename("Signpost", "Fork"))
	tag(t, m, "go")
	m.Tick(0)
	same(t, edited.CrewStateDone, m.State())

	_, err := snapshot.Restore(edited.NewCrew(&kit.World{}), save(t, old, options{}), options{})
	mentions(t, err, "variable next", "Signpost")
	newCrew(t, old, &kit.World{}, options{Lenient: true}, "Plan: variable next, which was the state Signpost")
}

func TestAStateThatCanNoLongerCompleteLosesItsCompletion(t *testing.T) {
	newCrew(t, oldCrew(testtrees.CrewStateDone), &kit.World{}, options{}, "Done: completion", "Done: task Job")
}

func TestAStateThatOnlyFollowsTransitionsCannotBeActive(t *testing.T) {
	_, err := snapshot.Restore(edited.NewCrew(&kit.World{}), save(t, oldCrew(testtrees.CrewStateSignpost), options{}), rename("Signpost", "Fork"))
	same(t, true, errors.Is(err, runtime.ErrUnknownState))
}

func TestALeafThatCouldNotBeSelectedNowGoesOn(t *testing.T) {
	w := &kit.World{}
	newCrew(t, oldCrew(testtrees.CrewStateOff), w, options{}).Tick(0)
	logged(t, w, "off 1")

	m := newCrew(t, oldCrew(testtrees.CrewStatePicky), w, options{})
	m.Tick(0)
	same(t, edited.CrewStatePicky, m.State())
}

func TestLenientSelectsBelowAnUnselectableState(t *testing.T) {
	m := newCrew(t, oldCrew(testtrees.CrewStateMenuSoup), &kit.World{}, options{Lenient: true}, "Menu.Soup")
	same(t, edited.CrewStateMenuSalad, m.State())
}
