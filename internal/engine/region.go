package engine

import "slices"

// selectsRegions says whether a selection that passes through a parallel state must find a leaf for each region.
func (r *run) selectsRegions(s *state) bool { return r.regionsOf(s) == nil || r.reselects(s) }

// selectRegions finds a leaf for each region of a state. The region that holds the target, which may be nil, goes there
// by the rest of its approach.
func (r *run) selectRegions(s, target *state, rest []Op) bool {
	within, found := r.within, true
	r.within = s.depth + 1
	for _, region := range s.children {
		if target != nil && region.holds(target.id) {
			found = r.approach(target, rest)
		} else {
			found = r.tryRegion(region)
		}
		if !found {
			break
		}
		r.keepChoice(region)
	}
	if r.within = within; found {
		r.choose(s)
	}
	return found
}

func (r *run) tryRegion(region *state) bool {
	if r.forced != nil {
		return r.selectTarget(r.forcedIn(region.lane))
	}
	if leaf := r.rememberedIn(region); leaf != nil {
		r.noteRemembered(leaf.id)
		return r.selectNearest(leaf, region)
	}
	return r.try(region)
}

// keepChoice notes what has been selected in a region, until it enters.
func (r *run) keepChoice(region *state) {
	l := r.record(region.lane)
	if l.next, l.inside = r.choice.leaf.id, 0; r.choice.inside != nil {
		l.inside = r.choice.inside.id
	}
}

// enterRegions enters the paths that have been selected in the regions of the leaf.
func (r *run) enterRegions(s *state) {
	sustained := r.Core.Change() == Sustained
	for _, region := range s.children {
		r.enterRegion(region, sustained)
	}
	r.Core.flags |= unsettled // they are owed a turn
}

func (r *run) enterRegion(region *state, sustained bool) {
	o, l := r.stepInto(region), r.record(region.lane)
	l.tally &= changed | atWork
	r.markChanged(0)
	if r.Core.from, r.moving = l.before, (moving{}); sustained {
		r.moving.from = l.before
	}
	r.choice = choice{leaf: r.state(l.next), inside: r.stateOrNil(l.inside), keep: region.Parent}
	r.enterStates()
	r.stepOut(o)
}

// exitRegions exits the regions of the leaf.
func (r *run) exitRegions(s *state) {
	c := r.Core
	c.firstEvent() // an event in hand needs a cell, to forget that they have had it
	sustained := c.Change() == Sustained
	for _, region := range slices.Backward(r.regionsOf(s)) {
		if !r.active(region) { // a restore has failed before it
			continue
		}
		o, l := r.stepInto(region), r.record(region.lane)
		r.markChanged(c.leaf)
		if c.from, l.last = c.leaf, r.leafToRemember(c.leaf, region); sustained {
			c.to = l.next
		}
		r.exitBelow(s.id)
		r.stepOut(o)
		r.handBack(region.lane)
	}
	r.forgetLending(s.lane)
	r.Progress[s.Join] = 0
	c.flags |= unsettled
}

// tickRegions gives the nodes of some regions their turns.
func (r *run) tickRegions(regions []*state) {
	for _, region := range regions {
		o := r.stepInto(region)
		r.tickStates(r.pathOf(r.lane))
		r.stepOut(o)
	}
}

// finishRegion leaves the region at work done, as nothing in it follows the pending completion.
func (r *run) finishRegion() {
	c, l := r.Core, r.record(r.lane)
	if l.done == Failed || l.done != Unset && c.outcome != Failed {
		return
	}
	end := Verdict{c.outcome, c.storedCause()}
	if l.done = end.Status; end.Cause != nil || c.hasTrays() {
		r.tray(r.lane).doneCause = end.Cause
	}
	if r.observed() {
		r.note(Note{Kind: RegionDone, State: r.rootOf(r.lane).id, Status: end.Status, Err: end.err()})
	}
}

// doneOf says how a region is done, if it is.
func (r *run) doneOf(lane int) Verdict {
	done := Verdict{Status: r.record(lane).done}
	if done.Status == Failed && r.Core.hasTrays() {
		done.Cause = r.tray(lane).doneCause
	}
	return done
}

// joined says how the regions of an active state finish as one task, if they do and have not yet.
func (r *run) joined(s *state) (end Verdict) {
	if !s.parallel || r.Progress[s.Join] != 0 {
		return end
	}
	all := true
	for _, region := range r.regionsOf(s) {
		switch done := r.doneOf(region.lane); {
		case done.Status == Failed:
			return done
		case done.Status == Unset:
			all = false
		case end.Status != Succeeded:
			end = done
		}
	}
	if !all {
		return Verdict{}
	}
	return end
}

// joinRegions finishes that task if it can.
func (r *run) joinRegions(s *state) {
	end := r.joined(s)
	if end.Status == Unset {
		return
	}
	if r.observed() {
		r.note(Note{Kind: Joined, State: s.id, Status: end.Status, Err: end.err()})
	}
	if r.Progress[s.Join] = Progress(end.Status); end.Status == Failed && !r.hasCompleted(s) {
		r.complete(s, end)
	} else {
		r.judge(s)
	}
}

// regionsHaveWork says whether a region has a completion to follow, or regions have yet to join.
func (r *run) regionsHaveWork() bool {
	for i := range r.Lanes {
		l := &r.Lanes[i]
		if l.completing != 0 || l.done != Unset && r.joined(r.rootOf(i+1).parent).Status != Unset {
			return true
		}
	}
	return false
}
