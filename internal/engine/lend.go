package engine

// A region is lent an event as a copy, which has its own place in that lane's lists, so that each lane handles events
// as a tree does. What becomes of a copy is passed up to its source.

// tray holds the events and causes of one lane.
type tray struct {
	batch            *Event // of a region; the outermost lane's is in the backlog
	kept             *Event // by Defer
	cause, doneCause error  // of a region's pending completion, and of its being done
	traffic          traffic
	inserted         [kept + 1]*Event // last, by place, while it stands there
}

// traffic is what the turns of regions have done to the batch of the lane above.
type traffic uint8

const (
	left traffic = 1 << iota
	cameBack
)

func (r *run) tray(lane int) *tray {
	x := r.Core.extras()
	if x.trays == nil {
		x.trays = make([]tray, len(r.Tree.index.lanes))
	}
	return &x.trays[lane]
}

func (c *Core) hasTrays() bool {
	x := c.peekExtras()
	return x != nil && x.trays != nil
}

// batchOf returns the list that is a lane's batch.
func (c *Core) batchOf(lane int) **Event {
	b := c.backlog()
	if lane == 0 {
		return &b.batch
	}
	return &b.more.Load().trays[lane].batch
}

// showBatchOf says whose batch is the one that nodes and scans see.
func (r *run) showBatchOf(lane int) {
	if lane != 0 && r.Core.has(batched) {
		r.tray(lane) // there may be none yet, if compiled code has done the lending
	}
	if r.Core.hasTrays() {
		r.Core.extras().shown = lane
	}
}

// eventAfter returns the oldest event of the batch that is younger than the given one, or nil.
func (r *run) eventAfter(serial uint64) *Event {
	e := r.Core.firstEvent()
	for e != nil && e.serial <= serial {
		e = e.next
	}
	return e
}

// hasUnlent says whether the batch holds an event that the regions have not had.
func (r *run) hasUnlent() bool {
	e := r.Core.firstEvent()
	for e != nil && e.lent {
		e = e.next
	}
	return e != nil
}

// lend adds an event to the batches of some regions.
func (r *run) lend(e *Event, regions []*state) {
	e.lent = true
	for _, region := range regions {
		r.insert(r.copyFor(region.lane, e), inBatch)
	}
}

func (r *run) copyFor(lane int, source *Event) *Event {
	e := source.cell.clone()
	e.source, e.lane, e.serial, e.fresh = source, uint16(lane), source.serial, source.fresh
	e.recalled, e.behindMove = source.recalled, source.behindMove && r.record(lane).has(movedByEvent)
	source.copies++
	return e
}

// original is the event that was sent, of which this may be a copy.
func (e *Event) original() *Event {
	for e.source != nil {
		e = e.source
	}
	return e
}

// withdraw takes an event that has won out of its batch and those above. The regions below lose it too.
func (r *run) withdraw(e *Event) {
	if e.copies > 0 {
		r.revoke(e)
	}
	r.unlink(e)
	for above := e.source; above != nil; above = above.source {
		if above.place == inBatch {
			r.unlink(above)
			r.tray(int(above.lane)).traffic |= left
		}
	}
}

// revoke takes the copies that regions have carried over out of their batches.
func (r *run) revoke(source *Event) {
	for lane := len(r.Lanes); lane > int(source.lane) && source.copies > 0; lane-- {
		if e := r.copyIn(lane, source); e != nil {
			r.drop(e, Overtaken)
		}
	}
}

// copyIn returns the copy of an event that stands in the batch of a lane below its own, or nil.
func (r *run) copyIn(lane int, source *Event) *Event {
	for e := *r.Core.batchOf(lane); e != nil; e = e.next {
		for above := e.source; above != nil; above = above.source {
			if above == source {
				return e
			}
		}
	}
	return nil
}

// handBack gives the lane above the events of a region that has exited.
func (r *run) handBack(lane int) {
	if !r.Core.hasTrays() {
		return
	}
	for _, list := range [...]**Event{&r.tray(lane).kept, &r.tray(lane).batch} {
		for e := *list; e != nil; e = *list {
			if source := e.source; source.place == nowhere && !source.overtaken {
				source.owed = true
			}
			r.drop(e, Overtaken)
		}
	}
}

// forgetLending is for a lane whose regions have exited: the next ones have had none of its events.
func (r *run) forgetLending(lane int) {
	if lane != 0 && !r.Core.hasTrays() || !r.Core.has(batched) {
		return
	}
	for e := *r.Core.batchOf(lane); e != nil; e = e.next {
		e.lent = false
	}
}

// lendHand is promote for the event that compiled code is offering to the regions of the outermost lane.
func (r *run) lendHand(m *mailbox) *Event {
	r.locate()
	used := m.hand == 0
	e := r.Core.giveCell(m, m.offered)
	e.lent, e.taken = true, used || m.taken
	m.signal.Add(1)
	m.release()
	m.offered, m.taken = 0, false

	picked := e
	for _, region := range r.rootOf(r.lane).parent.children {
		if region.lane > r.lane || region.lane == r.lane && !used {
			r.insert(r.copyFor(region.lane, e), inBatch)
		}
	}
	if !used {
		picked = *r.Core.batchOf(r.lane)
	}
	if r.tray(0).traffic = 0; e.taken {
		e.asked, r.tray(0).traffic = false, left
		r.resolve(e, 0)
	} else {
		r.insert(e, inBatch)
	}
	r.showBatchOf(r.lane)
	return picked
}
