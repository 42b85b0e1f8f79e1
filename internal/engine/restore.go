package engine

import (
	"fmt"
	"runtime"
	"time"
)

// Keeper holds the data of the steps of an instance that is being restored.
type Keeper interface {
	Covers(step int) bool         // says whether it holds all of a step's variables, or its payload
	Recall(pointer any) bool      // see Core.Recall
	Fill(step int)                // writes the variables, payload, outputs or bindings that it holds
	Zero(step int)                // zeroes a step's fields
	Unpack(step int) error        // calls Persist
	Revive(step int) bool         // calls the Persist of a finished task if it can, and says whether it is owed its Exit
	Restarted(step int)           // notes that a saved node begins afresh
	Starved(step int)             // notes that a node that was running fails for want of an input
	Unbound(step int, cause any)  // notes that a step's bindings panicked, and writes the inputs that it holds
	Sleep(step int) time.Duration // stands in for a NextTick, if the image is inert
}

// restorer is one call of Restore.
type restorer struct {
	run
	image  *Image
	keeper Keeper

	// The counted task whose finish stopped entering. Nodes that go on are still restored, to get their Exit.
	stop  stop
	stops map[int]stop // by lane, once that is restored
	moved []int        // the lanes whose paths are not as they were saved
}

// stop is a task and how it finished.
type stop struct {
	task *step
	end  Verdict
}

// Restore resumes an instance that is neither running nor busy. The image must fit its tables. After an error, the
// nodes that were restored have exited, and the tree has ended Failed.
func Restore(in Instance, img *Image, keeper Keeper) error {
	r := restorer{run: run{Instance: in}, image: img, keeper: keeper, stops: map[int]stop{}}
	c := r.Core
	r.Tree.prepare()
	r.installEvents(img)
	r.begin()
	r.install(img)
	if img.Inert {
		r.makeInert()
	}
	if r.observed() {
		r.note(Note{Kind: Started, State: img.Leaf, Restored: true})
	}
	recallers.Store(c, keeper.Recall)
	defer recallers.Delete(c)

	err := r.restoreLane(img.Leaf)
	if err == nil && !img.Inert {
		err = r.conclude(img.Cut)
	}
	if err != nil {
		r.endTree(r.root(), Verdict{Failed, err}, nil)
	}
	c.set(completed, r.running()) // an edit may have left a state with all its tasks finished
	r.endRestore()
	if !img.Inert && r.running() {
		r.releaseNeedlessStanding()
		r.holdCompletions()
	}
	r.settle()
	c.wake()
	return err
}

// endRestore is endChange, but recalls kept events only where an edit has made a path another than it was.
func (r *restorer) endRestore() {
	m := r.Core.mailbox()
	keeps := m.afterMove & keepsEvents
	m.afterMove &^= keeps
	r.endChange()
	m.afterMove |= keeps
	for _, lane := range r.moved {
		if keeps != 0 && r.running() {
			r.recall(lane)
		}
	}
}

// RestoreEnded leaves an instance that is neither running nor busy as if it had ended, and calls no node.
func RestoreEnded(in Instance, end Verdict) {
	r := run{Instance: in}
	r.begin()
	r.halt(end)
	r.settle()
}

// restoreLane restores the path of the lane at work, and then its regions.
func (r *restorer) restoreLane(leaf StateID) error {
	if err := r.restorePath(r.state(leaf)); err != nil {
		return err
	}
	stop := r.stop
	r.stops[r.lane] = stop
	for _, region := range r.leaf().children {
		saved, runs := r.image.Regions[region.id]
		if !runs {
			continue
		}
		o := r.stepInto(region)
		err := r.restoreLane(saved.Leaf)
		if r.stepOut(o); err != nil {
			return err
		}
		r.stop = stop
	}
	return nil
}

func (r *restorer) restorePath(leaf *state) (err error) {
	c := r.Core
	var linked *state // the root of the outermost linked tree, once it is reached
	defer func() {
		if linked != nil {
			err = r.abandonLinked(linked, leaf, recover(), err)
		}
	}()
	c.to = leaf.id
	c.setChange(Changed)
	r.markChanged(0)
	r.record(r.lane).done = r.image.Regions[r.rootOf(r.lane).id].Done.Status
	for _, s := range leaf.path[r.rootOf(r.lane).depth-1:] {
		if linked == nil && s.Is&LinkedRoot != 0 {
			linked = s
		}
		if err := r.restoreGlobals(s); err != nil {
			if s.parent != nil {
				r.stopGlobals(s)
			}
			return err
		}
		c.leaf = s.id
		if r.observed() {
			r.note(Note{Kind: Entered, State: s.id, Change: Changed, Restored: true})
		}
		if err := r.restoreSteps(s.steps); err != nil {
			return err
		}
		r.setNewTimeouts(s)
		r.restoreIdleBelow(s)
	}
	return nil
}

// restoreIdleBelow gives their data back to the inactive states whose deepest active ancestor is s. Their bindings may
// read what is above, and the active states below may have the same slots, so this comes between the two.
func (r *restorer) restoreIdleBelow(s *state) {
	for _, id := range r.image.Idle {
		n := r.Tree.index.steps[id]
		if !s.holds(n.state.id) || r.image.has(n.state.path[s.depth]) {
			continue
		}
		if r.Core.call = n.call; n.isNode() || !r.keeper.Covers(id) {
			r.Core.flags |= restoring
			r.bindIdle(n)
			r.Core.flags &^= restoring
		}
		r.keeper.Fill(id)
	}
}

// abandonLinked turns a run-time error inside a linked tree into the restore's. The link's argument is evaluated anew,
// so the context that the tree was entered with may be nil by now. Its nodes get no Exit, which would meet the same nil.
func (r *restorer) abandonLinked(root, leaf *state, panicked any, otherwise error) error {
	fault, ok := panicked.(runtime.Error)
	if !ok && panicked != nil {
		panic(panicked)
	} else if !ok {
		return otherwise
	}
	r.Core.flags &^= restoring
	for _, s := range leaf.path[root.depth-1:] {
		for n := range s.nodes {
			r.Progress[n.Slot] = 0
		}
	}
	return fmt.Errorf("the linked tree %s cannot go on, perhaps because its context is now nil: %w", root.Path, fault)
}

func (r *restorer) restoreGlobals(s *state) error {
	r.Core.call = Call{}
	if s.Is&HasExternals != 0 {
		if err := r.Twin.(Provider).Provide(s.id); err != nil {
			return fmt.Errorf("an external of %s: %w", s.Path, err)
		}
	}
	return r.restoreSteps(s.globals)
}

func (r *restorer) restoreSteps(steps []*step) error {
	for _, n := range steps {
		saved, known := r.image.Nodes[n.ID]
		r.Core.set(restoring, known)
		var err error
		switch {
		case !n.isNode():
			r.restoreVariables(n)
		case r.image.Inert:
			r.restoreInert(n, saved, known)
		case known && saved.Status != Running:
			r.restoreDone(n, saved)
		case saved.Persisted:
			err = r.resume(n, saved)
		default:
			r.enterAfresh(n, known)
		}
		r.Core.flags &^= restoring
		if err != nil {
			return err
		}
	}
	return nil
}

// restoreVariables evaluates no initialiser that it need not: what one read at entry may be gone by now.
func (r *restorer) restoreVariables(n *step) {
	switch {
	case r.keeper.Covers(n.ID):
	case r.stop.task != nil:
		r.keeper.Zero(n.ID)
	default:
		r.enterStep(n)
	}
	r.keeper.Fill(n.ID)
}

// restoreDone restores a task that has finished, or that a failure on entry left out.
func (r *restorer) restoreDone(n *step, saved NodeImage) {
	if saved.Status == Unset {
		r.keeper.Zero(n.ID)
		return
	}
	r.Core.call = n.call
	r.bindIdle(n)
	r.keeper.Fill(n.ID)
	r.Progress[n.Slot] = Progress(saved.Status) | noExit
	if saved.Uncalled {
		r.Progress[n.Slot] |= uncalled
	} else if r.keeper.Revive(n.ID) {
		r.Progress[n.Slot] &^= noExit
	}
}

// bindIdle prepares a node whose bindings the saved tree would never have evaluated again. What they read may have been
// used up since, so a panic in them is a loss to report, and no reason to give up the tree.
func (r *restorer) bindIdle(n *step) (complete bool) {
	defer func() {
		if cause := recover(); cause != nil {
			r.keeper.Unbound(n.ID, cause)
			complete = true
		}
	}()
	return r.Twin.Prepare(n.ID)
}

// resume gives a node its data back, and calls its Persist in place of Enter or Start.
func (r *restorer) resume(n *step, saved NodeImage) error {
	c := r.Core
	c.call = n.call
	var complete bool
	if n.Has&(Ticks|Triggers) == 0 {
		complete = r.bindIdle(n)
	} else {
		complete = r.Twin.Prepare(n.ID)
	}
	if !complete && n.Kind == Task {
		r.keeper.Starved(n.ID)
		r.noteVerdict(n, r.lackInput(n))
		return nil
	}
	r.keeper.Fill(n.ID)
	if end := saved.Finishing; end.Status != Unset {
		c.Handle().Finish(end.Status, end.Cause)
	}
	err := r.keeper.Unpack(n.ID)
	r.Progress[n.Slot] = Progress(Running)
	if saved.PassedOver {
		r.Progress[n.Slot] |= passedOver
		c.flags |= behind
	}
	return err
}

// enterAfresh enters a node that does not persist, or that is new.
func (r *restorer) enterAfresh(n *step, saved bool) {
	if r.stop.task != nil {
		r.keeper.Zero(n.ID)
		return
	}
	if saved {
		r.keeper.Restarted(n.ID)
	}
	r.noteVerdict(n, r.enterStep(n))
	r.tickAtStart(n)
}

func (r *restorer) noteVerdict(n *step, v Verdict) {
	if r.stop.task == nil && n.Has&Counted != 0 && (v.Status == Failed || n.global && v.Status.final()) {
		r.stop = stop{n, v}
	}
}
