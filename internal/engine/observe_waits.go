package engine

// describe says in a note which held winner it is about.
func (h *hold) describe(n Note) Note {
	n.To, n.Aim, n.Event = h.at.id, h.to, h.event
	return h.winner.describe(n)
}

func (r *run) noteRemembered(leaf StateID) {
	if r.observed() {
		r.note(Note{Kind: Remembered, State: leaf})
	}
}

// noteLetGo is for a kept event that is about to be dropped. Only an original that has won nothing is noted as that.
func (r *run) noteLetGo(e *Event) {
	if e.source != nil || e.taken || len(e.fired) > 0 {
		r.note(Note{Kind: EventLetGo, Event: e, State: r.rootOf(int(e.lane)).id})
	}
}

// Outstanding yields a note for each thing that still holds, for an observer that was not there when it happened: the
// regions that are done, the held winners, and the kept events, whose State is the root of their lane.
func (in Instance) Outstanding(yield func(Note) bool) {
	r := run{Instance: in}
	if !r.running() {
		return
	}
	for lane := 1; lane <= len(r.Lanes); lane++ {
		region, done := r.rootOf(lane), r.doneOf(lane)
		if done.Status != Unset && r.active(region) &&
			!yield(Note{Kind: RegionDone, State: region.id, Status: done.Status, Err: done.err()}) {
			return
		}
	}
	x := r.Core.peekExtras()
	if x == nil {
		return
	}
	for i := range x.holds {
		if !yield(r.numbered(x.holds[i].describe(Note{Kind: Held}))) {
			return
		}
	}
	for lane := range x.trays {
		for e := x.trays[lane].kept; e != nil; e = e.next {
			if !yield(r.numbered(Note{Kind: EventDeferred, Event: e, State: r.rootOf(lane).id})) {
				return
			}
		}
	}
}

// HasEvent says whether the event with a number is in the batch of some lane, or kept by one.
func (in Instance) HasEvent(number int64) bool {
	has := func(e *Event) bool {
		for e != nil && e.original().number != number {
			e = e.next
		}
		return e != nil
	}
	if x := in.Core.peekExtras(); x != nil {
		for _, t := range x.trays {
			if has(t.batch) || has(t.kept) {
				return true
			}
		}
	}
	return has(in.Core.firstEvent())
}

// IsFollower says whether a running instance leaves its transitions to another.
func (in Instance) IsFollower() bool { return in.Core.isFollower() }
