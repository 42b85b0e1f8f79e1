package snapshot_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/edited"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// oldMiner has been in a state for a second.
func oldMiner(at testtrees.MinerState) *testtrees.Miner {
	m := testtrees.NewMiner(&kit.World{})
	m.StartAt(at)
	m.Tick(time.Second)
	return m
}

func redeploy(t *testing.T, old *testtrees.Miner, o options, lost ...string) (*edited.Miner, *kit.World) {
	t.Helper()
	m := edited.NewMiner(&kit.World{})
	same(t, report{Lost: lost}, restore(t, m, save(t, old, o), o))
	return m, m.Context
}

func refused(t *testing.T, old *testtrees.Miner, o options) error {
	t.Helper()
	m := edited.NewMiner(&kit.World{})
	_, err := snapshot.Restore(m, save(t, old, o), o)
	same(t, runtime.Unset, m.Status())
	logged(t, m.Context)
	return err
}

func rename(pairs ...string) options {
	o := options{Rename: map[string]string{}}
	for i := 0; i < len(pairs); i += 2 {
		o.Rename[pairs[i]] = pairs[i+1]
	}
	return o
}

func TestNewTasksVariablesAndTimersAreEnteredAsUsual(t *testing.T) {
	w := &kit.World{}
	m := edited.NewMiner(w)
	same(t, report{Inexact: []string{"Work.Gains: OnTimeout.Goto Workshop is not written as it was, and is taken for an edit of the saved one"}},
		restore(t, m, save(t, oldMiner(testtrees.MinerStateWorkGains), options{}), options{}))
	logged(t, w, "resume work", "enter lamp of nuggets false 0")
	m.Tick(2*time.Second - 1)
	m.Tick(1)
	logged(t, w, "gains 2", "gains 3", "new timer at 3s")
	// The old timer keeps its time, though the new definition would give it a minute.
	m.Tick(2 * time.Second)
	same(t, edited.MinerStateWorkshop, m.State())
}

func TestWhatIsGoneIsListedAndTheStateIsJudgedAgain(t *testing.T) {
	m, w := redeploy(t, oldMiner(testtrees.MinerStateWorkLoses), options{},
		"Work.Loses: variable depth", "Work.Loses: task Plain",
		"Work.Loses: timer of OnTimeout.Goto Workshop", "Work.Loses: count of OnTick.For.Goto Nap")
	same(t, 0, m.NextTick())
	m.Tick(0)
	logged(t, w, "resume work", "exit work", "Succeeded <nil>")
}

func TestAnEventTypeMayMoveAndChange(t *testing.T) {
	old := oldMiner(testtrees.MinerStateWorkshop)
	send(t, old, testtrees.Coin{Worth: 5})
	old.Tick(0)
	send(t, old, testtrees.Coin{Worth: 1})
	m, w := redeploy(t, old, options{}, "Root: a waiting event: field Year of Coin")
	m.Tick(0)
	logged(t, w, "workshop 3", "6 nuggets")
}

func TestAVariableOfAnotherTypeFailsBeforeAnyNodeIsCalled(t *testing.T) {
	mentions(t, refused(t, oldMiner(testtrees.MinerStateRetyped), options{}), "Retyped: variable level", "string")
}

func TestAnActiveStateThatIsGoneIsNamed(t *testing.T) {
	err := refused(t, oldMiner(testtrees.MinerStateWorkGoneDeep), options{})
	mentions(t, err, "Work.Gone.Deep", "Rename", "Lenient")
	same(t, true, errors.Is(err, runtime.ErrUnknownState))
	mentions(t, refused(t, oldMiner(testtrees.MinerStateOld), rename("Old", "Typo")), "Old (now Typo)")
}

func TestLenientSelectsBelowWhatIsLeft(t *testing.T) {
	m, w := redeploy(t, oldMiner(testtrees.MinerStateWorkGoneDeep), options{Lenient: true}, "Work.Gone", "Work.Gone.Deep")
	logged(t, w, "resume work", "enter first")
	same(t, edited.MinerStateWorkFirst, m.State())
	m.Tick(time.Hour - time.Second)
	same(t, edited.MinerStateWorkshop, m.State())

	m, _ = redeploy(t, oldMiner(testtrees.MinerStateOld), options{Lenient: true}, "Old", "Old.Inner")
	same(t, edited.MinerStateDoze, m.State())
}

func TestLenientFailsIfNothingCanBeSelected(t *testing.T) {
	m := edited.NewMiner(&kit.World{})
	_, err := snapshot.Restore(m, save(t, oldMiner(testtrees.MinerStateBarren), options{}), options{Lenient: true})
	mentions(t, err, "Barren")
	same(t, true, errors.Is(err, runtime.ErrNoState))
	same(t, runtime.Failed, m.Status())
	logged(t, m.Context, "resume barren", "exit barren")
}

func TestALeafThatHasGainedChildrenSelectsOne(t *testing.T) {
	m, w := redeploy(t, oldMiner(testtrees.MinerStateGrows), options{})
	m.Tick(0)
	logged(t, w, "enter shoot", "grows 2", "shoot 1")
}

func TestANewTaskThatFailsStopsEntering(t *testing.T) {
	w := &kit.World{Shut: true}
	m := edited.NewMiner(w)
	restore(t, m, save(t, oldMiner(testtrees.MinerStateGuarded), options{}), options{})
	logged(t, w, "enter check false 0", "resume guarded", "resume inside", "exit inside")
	m.Tick(0)
	logged(t, w, "exit guarded", "exit check", "Failed jammed")
}

func TestRenameCoversStatesBelowAndTheirTimers(t *testing.T) {
	m, _ := redeploy(t, oldMiner(testtrees.MinerStateOldInner), rename("Old", "New"))
	same(t, edited.MinerStateNewInner, m.State())
	m.Tick(2 * time.Second)
	same(t, edited.MinerStateNewTwin, m.State())
}

func TestRenameGoesByWholeNamesAndTheLongestWins(t *testing.T) {
	m, _ := redeploy(t, oldMiner(testtrees.MinerStateWorkshop), rename("Work", "Shed", "shop", "Shed", "", "Shed"))
	same(t, edited.MinerStateWorkshop, m.State())

	m, _ = redeploy(t, oldMiner(testtrees.MinerStateOldTwin), rename("Old", "New", "Root.Old.Twin", "New.Inner", "New", "Shed"))
	same(t, edited.MinerStateNewInner, m.State())
}

func TestRenameMovesAStateToAnotherParent(t *testing.T) {
	m, w := redeploy(t, oldMiner(testtrees.MinerStateWorkMoves), rename("Work.Moves", "Shed.Moves"), "Work")
	m.Tick(0)
	logged(t, w, "enter shed false", "moves 2")
}

func TestRenameCoversBackCooldownsAndRequests(t *testing.T) {
	o := rename("Old", "New", "Nap", "Doze")
	old := oldMiner(testtrees.MinerStateOldInner)
	tag(t, old, "nap")
	m, _ := redeploy(t, old, o)
	m.Tick(10*time.Second - 1)
	tag(t, m, "new")
	same(t, edited.MinerStateDoze, m.State())
	m.Tick(1)
	tag(t, m, "wake")
	same(t, edited.MinerStateNewInner, m.State())

	old = oldMiner(testtrees.MinerStateWorkshop)
	old.Request(testtrees.MinerStateNap, runtime.Normal)
	m, _ = redeploy(t, old, o)
	m.Tick(0)
	same(t, edited.MinerStateDoze, m.State())
}

func TestAPastOrARequestWhoseStateIsGoneIsListed(t *testing.T) {
	old := oldMiner(testtrees.MinerStateWorkGoneDeep)
	tag(t, old, "nap")
	old.Request(testtrees.MinerStateOld, runtime.Normal)
	m, _ := redeploy(t, old, rename("Nap", "Doze"), "Work.Gone: cooldown", "Nap (now Doze): way back to Work.Gone.Deep", "Old: request")
	tag(t, m, "wake")
	same(t, edited.MinerStateWorkFirst, m.State())
}
