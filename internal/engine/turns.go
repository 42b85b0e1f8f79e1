package engine

import "slices"

// In the scan of a lane whose leaf is parallel, the regions stand at priority Normal, before the lane's own transitions.
// There each has a turn: a tree's rounds, run on that region.

const normal int8 = 0

// scanEnd is how a part of a scan ends.
type scanEnd uint8

const (
	scanGoesOn scanEnd = iota
	scanHasWinner
	scanStartsAgain
)

// scanWithRegions is scanTransitions for such a lane, at that priority.
func (r *run) scanWithRegions(full bool) scanEnd {
	e := r.eventAfter(0)
	if r.turnsUnderWay || !r.hasUnlent() {
		if end := r.giveTurns(nil, full); end != scanGoesOn {
			return end
		}
	}
	for r.scan.ticks = full; ; r.scan.ticks = false {
		if e != nil && e.place == inBatch && !e.lent && r.Core.completing == 0 {
			if end := r.giveTurns(e, full); end != scanGoesOn {
				return end
			}
		}
		if r.scanOwnWith(e) {
			return scanHasWinner
		}
		if e != nil {
			e = r.eventAfter(e.serial)
		}
		if e == nil {
			return scanGoesOn
		}
	}
}

// scanOwnWith tries the lane's own transitions, with an event unless that is nil or a region has taken it.
func (r *run) scanOwnWith(e *Event) bool {
	if e == nil || e.place != inBatch {
		return r.scanPath(r.scanner(), 0)
	}
	e.tried = true
	return r.scanPath(r.scanner(), r.pickUp(e))
}

// giveTurns gives each region of the leaf a turn, with an event that they have not had, or nil. Then it joins them.
func (r *run) giveTurns(e *Event, full bool) scanEnd {
	c, s, scan := r.Core, r.leaf(), r.scan
	regions := s.children
	if r.turnsUnderWay {
		regions, r.turnsUnderWay = r.turnsLeft, false
	} else if c.hasTrays() {
		r.tray(r.lane).traffic = 0
	}
	if e != nil {
		r.lend(e, regions)
	}
	timersWait := r.timersWait
	r.timersWait = timersWait || r.hasUnlent()
	for i := 0; i < len(regions) && !r.leadsOut && !c.has(stopAsked); i++ {
		r.takeTurn(regions[i])
	}
	if r.scan, r.timersWait = scan, timersWait; r.leadsOut {
		return scanHasWinner
	}
	if !c.has(stopAsked) {
		r.joinRegions(s)
	}
	return r.afterTurns(full)
}

// afterTurns says how the scan of the lane above goes on.
func (r *run) afterTurns(full bool) scanEnd {
	c := r.Core
	var moved traffic
	if c.hasTrays() {
		moved = r.tray(r.lane).traffic
	}
	// A full scan goes on if it can, or else a loop of joins would hide the events and conditions behind it.
	if !r.announceCompletion() || c.completing != 0 && (!full || moved != 0) {
		r.winner = winner{by: byNothing}
		return scanHasWinner
	}
	if c.call = (Call{}); c.completing != 0 && c.completing != r.scan.from.id {
		// The engine makes the rest of this scan, and cannot ask a compiled one what it has found already there.
		r.scan.from, r.scan.there = r.state(c.completing), 0
	}
	if moved&cameBack != 0 {
		return scanStartsAgain
	}
	return scanGoesOn
}

func (r *run) takeTurn(region *state) {
	l := r.record(region.lane)
	if l.has(limited) {
		return
	}
	o, full := r.stepInto(region), !l.has(turned) && !r.onlyFollows
	l.tally |= turned
	r.showBatchOf(r.lane)
	r.rounds(full)
	r.endTurnOf(o)
}

func (r *run) endTurnOf(o outside) {
	r.stepOut(o)
	r.showBatchOf(r.lane)
}

// resumeInTurn runs the rest of a tick from a position in the turn of a region of the outermost lane.
func (r *run) resumeInTurn(at Position) {
	c, region := r.Core, r.rootOf(r.lane)
	if c.mail.Load().offered != 0 {
		c.promote()
	}
	l := r.record(r.lane)
	l.leaf, l.tally = 0, l.tally|atWork
	r.showBatchOf(r.lane)
	r.resume(at)
	r.endTurnOf(outside{leaf: region.Parent})

	if r.leadsOut {
		r.roundsFrom(true, true)
		return
	}
	regions := region.parent.children
	r.turnsUnderWay, r.turnsLeft = true, regions[slices.Index(regions, region)+1:]
	r.rounds(true)
}

// beginRounds forgets what the regions did in the last tick.
func (r *run) beginRounds() {
	for i := range r.Lanes {
		r.Lanes[i].tally = 0
	}
}
