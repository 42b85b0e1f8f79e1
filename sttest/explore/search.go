package explore

import (
	"slices"

	"github.com/stgen/stgen/sttest/explore/internal/situation"
)

// search visits situations breadth first.
type search struct {
	*explorer
	limit int
	nodes []node // in the order found
	index map[situation.Fingerprint]int32
	graph

	before   []step           // the run that leads to the first node, in a search that does not begin at the start
	enough   func(sight) bool // if set, it can end the search
	repeated int              // see longRun
	cut      cut

	live   *World // what the last step left, if that was a new situation
	liveAt int32
}

// node is a situation, with the step by which it was first reached.
type node struct {
	step
	print  situation.Fingerprint
	parent int32
	depth  int32 // the length of its run
}

// origin stands for the node before the first.
const origin = -1

// cut says why a search stopped short.
type cut uint8

const (
	notCut cut = iota
	tooMany
	tooLong
	tooManyOutcomes
	satisfied
)

// A counter makes runs as long as there are situations, and the cost of repeating them grows with the square of that.
// So of the steps beyond the first longRun of each run, a search repeats only so many for each situation that it may see.
const longRun = 100

func (e *explorer) newSearch(limit int) *search {
	return &search{explorer: e, limit: limit, index: map[situation.Fingerprint]int32{}}
}

// all searches from the start, and judges every promise.
func (s *search) all() *failure {
	if f := s.expand(origin); f != nil {
		return f
	}
	if f := s.expandAll(); f != nil {
		return f
	}
	if s.cut == notCut {
		if f := s.neverKept(len(s.nodes)); f != nil {
			return f
		}
	}
	for i, p := range s.promises {
		if p.kind != alwaysReachable {
			continue
		}
		if at, found := s.firstStranded(len(s.nodes), i); found {
			return p.outOfReach().at(s.runTo(at))
		}
	}
	return nil
}

// wayOn searches from the end of a run until each AlwaysReachable has held, and says whether it found out.
func (e *explorer) wayOn(run []step, there sight, limit int) (f *failure, known bool) {
	var open []int
	for i, p := range e.promises {
		if p.kind == alwaysReachable {
			open = append(open, i)
		}
	}
	s, last := e.newSearch(limit), len(run)-1
	s.before = run[:last]
	s.enough = func(seen sight) bool {
		open = slices.DeleteFunc(open, func(i int) bool { return seen.holds[i] })
		return len(open) == 0
	}
	s.add(origin, run[last], there)
	if f := s.expandAll(); f != nil || s.cut != notCut {
		return f, f != nil || s.cut == satisfied
	}
	return e.promises[open[0]].outOfReach().at(run), true
}

func (s *search) expandAll() *failure {
	for at := int32(0); int(at) < len(s.nodes) && s.cut == notCut; at++ {
		if f := s.expand(at); f != nil {
			return f
		}
		if s.cut == notCut {
			s.closeNode()
		}
	}
	return nil
}

func (s *search) depthOf(at int32) int32 {
	if at == origin {
		return int32(len(s.before))
	}
	return s.nodes[at].depth
}

func (s *search) runTo(at int32) (run []step) {
	for ; at != origin; at = s.nodes[at].parent {
		run = append(run, s.nodes[at].step)
	}
	slices.Reverse(run)
	return append(slices.Clip(s.before), run...)
}

// visit is the trying of all the steps from one situation.
type visit struct {
	at    int32
	run   []step          // once it has been needed
	world *World          // that is in the situation, or nil
	first situation.Memos // of the first such world
	used  bool            // it has taken steps that the run lacks, and that seemed to change nothing
}

func (s *search) expand(at int32) *failure {
	v := &visit{at: at}
	if f := s.arrive(v); f != nil {
		return f
	}
	if s.enough == nil {
		s.tell("%d situations so far, %d of them still to be tried, %d steps from the start", len(s.nodes), len(s.nodes)-int(at), max(s.depthOf(at)-1, 0))
	}
	moves, f := movesOf(v.world)
	if f != nil {
		return f.at(s.runTo(at))
	}
	for _, m := range moves {
		var picks []int
		for outcomes := 1; s.cut == notCut; outcomes++ {
			if picks, f = s.try(v, m, picks); f != nil {
				return f
			}
			if picks == nil {
				break
			}
			if outcomes == max(s.limit, usualMost) {
				s.cut = tooManyOutcomes
			}
		}
	}
	return nil
}

// arrive gives a visit its first world, and makes sure that the same steps have led to the same situation.
func (s *search) arrive(v *visit) *failure {
	if s.live != nil && s.liveAt == v.at && s.depthOf(v.at) > longRun {
		v.world = s.live
		return nil
	}
	if f := s.goBack(v); f != nil || v.at == origin {
		return f
	}
	if seen, f := s.look(v.world); f != nil || seen.print != s.nodes[v.at].print {
		return s.unsteady(v.run)
	}
	v.first = v.world.memory.Memos()
	return nil
}

func (s *search) goBack(v *visit) (f *failure) {
	// Only the newest world is ever used, so a set-up may reset a variable that all its worlds share.
	if s.live, v.used = nil, false; v.run == nil {
		v.run = s.runTo(v.at)
	}
	if s.repeated += max(len(v.run)-longRun, 0); s.repeated/s.repeatsEach > max(s.limit, usualMost) {
		s.cut = tooLong
	}
	v.world, f = s.repeat(v.run)
	return f
}

// try takes one outcome of a move, and returns the picks for the next, if there is one.
func (s *search) try(v *visit, m move, picks []int) (next []int, f *failure) {
	if v.world == nil {
		if f := s.goBack(v); f != nil {
			return nil, f
		}
		v.world.memory.Inherit(v.first)
	}
	w := v.world
	v.world, s.live = nil, nil
	seen, f := s.advance(w, m, following(picks))
	to, known := s.index[seen.print]
	if v.used && (f != nil || !known) { // news must come from the very run that will be told
		return s.try(v, m, picks)
	}
	taken := w.lastStep()
	switch {
	case f != nil:
		return nil, f.at(append(s.runTo(v.at), taken))
	case len(taken.picks) < len(picks):
		return nil, s.unsteady(append(s.runTo(v.at), step{m, picks}))
	case !known:
		s.live, s.liveAt = w, s.add(v.at, taken, seen)
	case to != v.at:
		s.link(v.at, to)
	case m.kind == declared && w.memory.Key == nil:
		// Most declared steps do nothing in most situations, and this saves going back after each.
		v.world, v.used = w, true
	}
	return nextPicks(w.made), nil
}

func (s *search) add(parent int32, by step, seen sight) int32 {
	if len(s.nodes) == s.limit {
		s.cut = tooMany
		return origin
	}
	at := int32(len(s.nodes))
	s.nodes, s.index[seen.print] = append(s.nodes, node{by, seen.print, parent, s.depthOf(parent) + 1}), at
	s.link(parent, at)
	s.holds = append(s.holds, seen.holds...)
	if s.enough != nil && s.enough(seen) {
		s.cut = satisfied
	}
	return at
}
