package engine

import (
	"cmp"
	"slices"
)

// EventImage is an event that an instance holds.
type EventImage struct {
	Tag, Origin string
	Payload     any
	Boxed       bool  `explore:"-"` // it was sent as an error or as any
	Carried     bool  // it is in the batch of the outermost lane, and no more is to be said
	Fired       []int // transitions

	// Of one that has been deferred, or lent to regions.
	Deferred bool         // it does not count towards the queue's size
	Taken    bool         // in some lane
	Places   []PlaceImage // the outermost lane's first, and each region's after that of the lane above
}

// PlaceImage is how an event stands in one lane. If it is neither in the batch nor kept, only regions below have it.
type PlaceImage struct {
	Region            StateID // zero for the outermost lane
	InBatch, Kept     bool
	Carried, Recalled bool
	Lent              bool    // the lane's regions have had it
	Taken             bool    // by a region below this one; for the outermost lane, the event says
	Owed              bool    // the lane is to try it, once no region has it
	Overtaken         bool    // the lane is done with it
	PutOffBy          StateID // the state whose held transition it waits behind
}

func (e *Event) image() EventImage {
	_, asError := e.cell.(*cellOf[error])
	_, asAny := e.cell.(*cellOf[any])
	return EventImage{Tag: e.Tag, Origin: e.Origin, Payload: e.Payload(), Boxed: asError || asAny, Fired: slices.Clone(e.fired)}
}

// captureHeldEvents lists the events that lanes hold, in the order sent.
func (r *run) captureHeldEvents() (images []EventImage) {
	seen := map[*Event]bool{}
	var all []*Event
	add := func(e *Event) {
		for ; e != nil && !seen[e]; e = e.source {
			seen[e], all = true, append(all, e)
		}
	}
	r.eachBatch(add)
	for lane := 0; lane <= len(r.Lanes) && r.Core.hasTrays(); lane++ {
		for e := r.tray(lane).kept; e != nil; e = e.next {
			add(e)
		}
	}
	slices.SortFunc(all, func(a, b *Event) int { return cmp.Or(cmp.Compare(a.serial, b.serial), cmp.Compare(a.lane, b.lane)) })
	for _, e := range all {
		if e.source == nil {
			images = append(images, e.image())
		}
		image, place := &images[len(images)-1], r.placeImage(e)
		if e.source == nil && e.copies == 0 && !e.deferred && place == (PlaceImage{InBatch: true, Carried: true}) {
			image.Carried = true
			continue
		}
		image.Deferred, image.Taken, image.Places = e.original().deferred, e.original().taken, append(image.Places, place)
	}
	return images
}

func (r *run) placeImage(e *Event) PlaceImage {
	place := PlaceImage{InBatch: e.place == inBatch, Kept: e.place == kept, Owed: e.owed, Overtaken: e.overtaken, PutOffBy: e.putOffBy}
	if e.lane != 0 {
		place.Region, place.Taken = r.rootOf(int(e.lane)).id, e.taken
	}
	if !place.Kept {
		place.Lent, place.Carried, place.Recalled = e.lent, e.carried, e.recalled
	}
	return place
}

// installEvents fills the queue of an instance that is not yet open to senders, who must come after.
func (r *run) installEvents(img *Image) {
	if len(img.Events) == 0 && len(img.Broadcasts) == 0 && !img.Woken {
		return
	}
	m := r.Core.mailbox()
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, saved := range img.Events {
		e := saved.event()
		if saved.Carried {
			saved.Places = []PlaceImage{{InBatch: true, Carried: true}}
		}
		if saved.Places == nil {
			m.push(e)
			continue
		}
		e.serial, e.taken, e.fired = m.backlog().nextSerial(), saved.Taken, append(e.fired, saved.Fired...)
		if saved.Deferred {
			r.Core.countAsDeferred(e)
		} else {
			m.signal.Add(1)
		}
		r.installPlaces(e, saved.Places)
	}
	if img.Woken || len(img.Broadcasts) > 0 {
		m.signal.Or(handleCalled)
	}
}

func (saved *EventImage) event() *Event { return newEvent(saved.Tag, saved.Origin, saved.Payload) }

// Defers says whether a Defer of a leaf, or of a state above it in its lane, listens for an event.
func (t *Tree) Defers(leaf StateID, saved EventImage) bool {
	e := saved.event()
	defer e.cell.recycle()
	for s := &t.index.states[leaf]; s != nil; s = s.up {
		if slices.ContainsFunc(s.transitions, func(t *transition) bool { return t.To == Defer && t.listensFor(e) }) {
			return true
		}
	}
	return false
}

func (r *run) installPlaces(original *Event, places []PlaceImage) {
	r.tray(0) // without trays, regions would see this lane's batch, though they have had it
	byLane := map[int]*Event{0: original}
	for _, place := range places {
		e := original
		if lane := r.state(place.Region).lane; lane != 0 {
			e = r.copyFor(lane, byLane[r.Tree.index.lanes[lane].above])
			byLane[lane], e.taken = e, place.Taken
		}
		e.carried, e.recalled, e.behindMove = place.Carried, place.Recalled, false
		e.lent, e.owed, e.overtaken, e.putOffBy = place.Lent, place.Owed, place.Overtaken, place.PutOffBy
		if place.InBatch {
			r.insert(e, inBatch)
		} else if place.Kept {
			r.insert(e, kept)
		}
	}
}
