package snapshot

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/stgen/stgen/internal/engine"
)

func (s *saver) saveEvent(e engine.EventImage) (*eventRecord, error) {
	payload, err := s.payload(e)
	event := &eventRecord{
		Tag: optionalText(e.Tag), Origin: optionalText(e.Origin), Payload: payload, Carried: e.Carried,
		Deferred: e.Deferred, Taken: e.Taken,
	}
	for _, id := range e.Fired {
		event.Fired = append(event.Fired, s.saveFired(id))
	}
	for _, p := range e.Places {
		event.Lanes, s.version = append(event.Lanes, laneRecord{
			Region: s.tree.PathOf(p.Region), InBatch: p.InBatch, Kept: p.Kept, Carried: p.Carried, Recalled: p.Recalled,
			Lent: p.Lent, Owed: p.Owed, Overtaken: p.Overtaken, Taken: p.Taken, PutOffBy: s.tree.PathOf(p.PutOffBy),
			Lingers: p.Kept && p.PutOffBy == 0 && !s.tree.Defers(laneOf(s.image, p.Region).Leaf, e),
		}), 2
	}
	return event, err
}

func (r *restorer) fitEvents(events []eventRecord) error {
	deferred := 0
	for _, saved := range events {
		if saved.Deferred {
			deferred++
		}
	}
	if len(events)-deferred > engine.MaxEvents+1 { // the event of a Fire is let in even while others fill the queue
		return damaged("it holds more than %d events", engine.MaxEvents)
	}
	if deferred > engine.MaxDeferred {
		return damaged("it holds more than %d deferred events", engine.MaxDeferred)
	}
	// These take no room in the queue, which may be full.
	for _, e := range r.released[:min(len(r.released), engine.MaxDeferred-deferred)] {
		e.Deferred, e.Carried, e.Places = true, false, offeredAgain()
		r.image.Events = append(r.image.Events, e)
	}
	for _, saved := range events {
		e, err := r.fitEvent(saved, rootPath, "a waiting event")
		if err == nil {
			err = r.saved.checkLanes(saved)
		}
		if err != nil {
			return err
		}
		if e.Deferred, e.Taken = saved.Deferred, saved.Taken; len(saved.Lanes) == 0 || r.fitLanes(&e, saved.Lanes) {
			r.image.Events = append(r.image.Events, e)
		}
	}
	return nil
}

func (r *restorer) fitEvent(saved eventRecord, owner, name string) (engine.EventImage, error) {
	tag, tagOK := decodeText(saved.Tag)
	origin, originOK := decodeText(saved.Origin)
	e := engine.EventImage{Tag: tag, Origin: origin, Carried: saved.Carried}
	if !tagOK && saved.Tag != nil || !originOK && saved.Origin != nil {
		return e, damaged("the tag or the origin of an event is not text")
	}
	for _, fired := range saved.Fired {
		if id := r.findFired(fired); id != 0 {
			e.Fired = append(e.Fired, id)
		}
	}
	payload, err := r.decode(reflect.TypeFor[any](), saved.Payload, owner, name)
	e.Payload = payload.Interface()
	return e, err
}

// findFired returns zero for a transition that is gone.
func (r *restorer) findFired(saved firedRecord) int {
	found := r.names.transitions(r.names.find(saved.State), saved.transitionRecord)[0]
	if found.guessed && r.tree.digests[found.at].loose != "" { // without one it can be neither held nor shared
		r.report.doubt("%s: %s %s", r.names.label(saved.State), saved.transitionRecord, takenForAnEdit)
	}
	return found.at
}

// checkLanes makes sure that an event stands in the saved lanes as one can.
func (p savedPath) checkLanes(e eventRecord) error {
	if len(e.Lanes) == 0 && (e.Deferred || e.Taken) || len(e.Lanes) > 0 && e.Carried {
		return damaged("an event does not say where it waits")
	}
	lanes, hasCopies := map[string]*laneRecord{}, map[string]bool{}
	for i := range e.Lanes {
		lane := &e.Lanes[i]
		switch {
		case p.region[lane.Region] != lane.Region:
			return damaged("an event waits in %.200q, which is no active region", lane.Region)
		case lanes[lane.Region] != nil || lane.InBatch && lane.Kept || lane.Kept && !e.Deferred:
			return damaged("an event waits in two ways at once")
		case lane.PutOffBy != "" && (!lane.Kept || p.byName[lane.PutOffBy] == nil || p.byName[lane.PutOffBy].Held == nil):
			return damaged("an event is put off by %.200q, which holds no transition", lane.PutOffBy)
		}
		for region := lane.Region; region != ""; {
			region = p.laneAbove(region)
			if source := lanes[region]; source == nil || source.Kept || source.InBatch && lane.Kept {
				return damaged("%.200s has an event that the lane above has not lent it", lane.Region)
			}
			hasCopies[region] = true
		}
		lanes[lane.Region] = lane
	}
	if slices.ContainsFunc(e.Lanes, func(l laneRecord) bool { return !l.InBatch && !l.Kept && !hasCopies[l.Region] }) {
		return damaged("an event does not say where it waits")
	}
	return nil
}

func (p savedPath) laneAbove(region string) string { return p.region[parentPath(region)] }

func (r *restorer) laneAbove(region engine.StateID) engine.StateID {
	return r.tree.regionOf(r.tree.state(region).Parent)
}

func offeredAgain() []engine.PlaceImage { return []engine.PlaceImage{{InBatch: true, Recalled: true}} }

// fitLanes gives an event its places in the lanes that are still as they were, and says whether it has any left.
func (r *restorer) fitLanes(e *engine.EventImage, lanes []laneRecord) bool {
	regions := map[string]engine.StateID{}
	var gone []string
	for _, lane := range lanes {
		region := engine.StateID(0)
		if lane.Region != "" {
			region = r.names.find(lane.Region)
			above, lent := regions[r.saved.laneAbove(lane.Region)]
			_, runs := r.image.Regions[region]
			if !runs || !lent || above != r.laneAbove(region) || slices.ContainsFunc(e.Places, func(p engine.PlaceImage) bool { return p.Region == region }) {
				gone = append(gone, r.names.label(lane.Region))
				continue
			}
		}
		regions[lane.Region], e.Places = region, append(e.Places, r.fitLane(*e, lane, region))
	}
	if gone == nil {
		return true
	}
	all := slices.Clone(e.Places)
	e.Places = slices.DeleteFunc(e.Places, func(p engine.PlaceImage) bool {
		return !slices.ContainsFunc(all, func(below engine.PlaceImage) bool {
			return (below.InBatch || below.Kept) && (p.Region == 0 || r.tree.Holds(p.Region, below.Region))
		})
	})
	switch {
	case len(e.Places) > 0:
		r.report.lose("%s: %s, which now waits only elsewhere", gone[0], describeEvent(*e))
	case e.Taken:
		r.report.lose("%s: %s, which another region has taken", gone[0], describeEvent(*e))
	default:
		e.Places = offeredAgain()
		r.report.doubt("%s: %s is offered to the whole tree again, since that region cannot keep it", gone[0], describeEvent(*e))
	}
	return len(e.Places) > 0
}

// fitLane recalls an event that nothing would keep now.
func (r *restorer) fitLane(e engine.EventImage, saved laneRecord, region engine.StateID) engine.PlaceImage {
	p := engine.PlaceImage{
		Region: region, InBatch: saved.InBatch, Kept: saved.Kept, Carried: saved.Carried, Recalled: saved.Recalled,
		Lent: saved.Lent, Owed: saved.Owed, Overtaken: saved.Overtaken, Taken: saved.Taken, PutOffBy: r.names.find(saved.PutOffBy),
	}
	leaf := laneOf(&r.image, region).Leaf
	switch {
	case !saved.Kept:
		return p
	case saved.PutOffBy == "" && (saved.Lingers || r.tree.Defers(leaf, e)):
		return p
	case slices.ContainsFunc(r.image.Holds, func(h engine.HoldImage) bool { return h.At == p.PutOffBy }):
		return p
	}
	r.report.doubt("%s: %s is offered again, since what kept it is gone", r.tree.PathOf(leaf), describeEvent(e))
	return engine.PlaceImage{Region: region, InBatch: true, Recalled: true}
}

func describeEvent(e engine.EventImage) string {
	if e.Payload != nil {
		return "an event " + shortName(reflect.TypeOf(e.Payload))
	}
	return "an event " + strconv.Quote(e.Tag)
}
