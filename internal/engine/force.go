package engine

import "fmt"

// Force makes the given states leaves, with no checks. It changes nothing if it returns an error.
func Force(twin Twin, leaves []StateID) error {
	r := run{Instance: twin.Instance(), forced: leaves}
	c := r.Core
	c.checkIdle()
	if !r.running() || c.IsInert() {
		return ErrNotRunning
	}
	if err := r.checkForced(); err != nil || len(leaves) == 0 {
		return err
	}
	c.occupy()
	r.syncObservers()
	r.forceLane(0)
	r.holdCompletions()
	r.settle()
	c.wake()
	return nil
}

func (r *run) checkForced() error {
	for _, id := range r.forced {
		if r.stateOrNil(id) == nil {
			return fmt.Errorf("%w %d in the tree %s", ErrUnknownState, id, r.Tree.Name)
		}
	}
	for _, id := range r.forced {
		if err := r.checkLeaf(r.state(id)); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) checkLeaf(leaf *state) error {
	for _, s := range leaf.path {
		if s.Is&Disabled != 0 || s.Select == FollowTransitions {
			return fmt.Errorf("%w: %s can never be active", ErrNoState, s.Path)
		}
		if s != leaf && !s.parallel {
			continue
		}
		if other := r.forcedIn(s.lane); other != s {
			return fmt.Errorf("%w: %s and %s exclude each other", ErrNoState, other.Path, s.Path)
		}
		for i := 0; s.parallel && r.regionsOf(s) == nil && i < len(s.children); i++ {
			if region := s.children[i]; r.forcedIn(region.lane) == nil {
				return fmt.Errorf("%w: the region %s would enter, and no state of it is named", ErrNoState, region.Path)
			}
		}
	}
	return nil
}

// forcedIn returns the leaf that Force gives a lane, or nil if no state in it is named.
func (r *run) forcedIn(lane int) *state {
	for _, id := range r.forced {
		if s := r.state(id); r.rootOf(lane).holds(id) {
			for s.lane != lane {
				s = r.rootOf(s.lane).parent
			}
			return s
		}
	}
	return nil
}

func (r *run) forceLane(lane int) {
	leaf := r.forcedIn(lane)
	if leaf == nil || r.Core.has(stopAsked) {
		return
	}
	if regions := r.regionsOf(leaf); leaf == r.leafOf(lane) && (regions != nil || !leaf.parallel) {
		for _, region := range regions {
			r.forceLane(region.lane)
		}
		return
	}
	r.selectAfresh(leaf)
	r.winner = winner{by: ByRequest}
	if r.observed() {
		r.note(Note{Kind: Taken, Reason: WasForced, To: r.choice.leaf.id})
	}
	r.carryOut()
	r.endChange()
}
