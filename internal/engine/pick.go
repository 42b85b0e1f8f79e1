package engine

import (
	"math"
	"slices"
)

// candidate is a child that a random or utility selection has not tried yet.
type candidate struct {
	state   *state
	utility float64
}

// heaviest keeps the sum of a state's children's utilities finite.
const heaviest = math.MaxFloat64 / (math.MaxUint16 + 1)

// pickChild tries a state's children at random or by utility.
func (r *run) pickChild(s *state) bool {
	var few [16]candidate
	left := few[:0]
	if len(s.children) > len(few) {
		left = r.scratchFor(s)
	}
	for _, child := range s.children {
		if s.Select == AtRandom {
			left = append(left, candidate{state: child})
		} else if utility, ok := r.weigh(child, s.Select); ok {
			left = append(left, candidate{child, utility})
		}
	}
	for len(left) > 0 {
		i := r.draw(s.Select, left)
		child := left[i].state
		if s.Select == AtRandom && r.try(child) || s.Select != AtRandom && r.descend(child) {
			return true
		}
		left = slices.Delete(left, i, i+1)
	}
	return false
}

// scratchFor returns room for a state's candidates. No selection tries a state inside its own try.
func (r *run) scratchFor(s *state) []candidate {
	l := r.Core.ledger()
	if l.scratch == nil {
		l.scratch = map[StateID][]candidate{}
	}
	if l.scratch[s.id] == nil {
		l.scratch[s.id] = make([]candidate, 0, len(s.children))
	}
	return l.scratch[s.id]
}

// weigh checks a child of a utility selection and, if it is in the running, returns its utility.
func (r *run) weigh(s *state, how Selection) (utility float64, ok bool) {
	if !r.enabled(s) || !r.passes(s) {
		return 0, false
	}
	if s.Is&HasUtility != 0 {
		utility = Utility(r.Twin.(Scorer).Utility(s.id))
	}
	if r.observed() {
		r.note(Note{Kind: Scored, State: s.id, Utility: utility})
	}
	return utility, utility > 0 || how == HighestUtility || r.refuse(s, NoUtility, "")
}

// Utility is a weight times a score, and 0 in place of what is negative or not a number.
func Utility(weight, score float64) float64 {
	// The conversion rounds the product, which some processors would otherwise fuse into a later sum.
	if u := float64(weight * ClampScore(score)); u > 0 {
		return u
	}
	return 0
}

// ClampScore limits a score to 0..1. What is not a number stays so.
func ClampScore(score float64) float64 {
	if score > 1 {
		return 1
	}
	if score <= 0 {
		return 0
	}
	return score
}

// draw picks the next candidate to try.
func (r *run) draw(how Selection, left []candidate) int {
	switch {
	case len(left) == 1:
		return 0
	case how == AtRandom:
		return int(r.Core.Rand().Below(uint64(len(left))))
	case how == WeightedRandom:
		return drawByWeight(r.Core.Rand(), left)
	}
	best := 0
	for i, c := range left {
		if c.utility > left[best].utility {
			best = i
		}
	}
	return best
}

func drawByWeight(rand *Rand, left []candidate) int {
	var total float64
	for _, c := range left {
		total += min(c.utility, heaviest)
	}
	point := float64(rand.Float64() * total)
	for i, c := range left {
		if point -= min(c.utility, heaviest); point < 0 {
			return i
		}
	}
	return len(left) - 1
}
