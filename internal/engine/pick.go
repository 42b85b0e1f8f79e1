package engine

import "math"

// Candidate is a child that a random or utility selection has not tried yet.
type Candidate struct {
	state   StateID
	utility float64
}

// heaviest keeps the sum of a state's children's utilities finite.
const heaviest = math.MaxFloat64 / (math.MaxUint16 + 1)

// pickChild tries a state's children at random or by utility.
func (r *run) pickChild(s *state) bool {
	var few [16]Candidate
	left := few[:0]
	if len(s.children) > len(few) {
		left = r.scratchFor(s)
	}
	for _, child := range s.children {
		if child == s.wayOut {
			continue
		}
		if s.Select == AtRandom {
			left = append(left, Candidate{state: child.id})
		} else if r.passes(child) {
			left = r.weigh(left, child, s.Select)
		}
	}
	for id, left := r.Core.Draw(s.Select, left); id != 0; id, left = r.Core.Draw(s.Select, left) {
		if child := r.state(id); (s.Select != AtRandom || r.passes(child)) && r.descend(child) {
			return true
		}
	}
	return false
}

// scratchFor returns room for a state's candidates. No selection tries a state inside its own try.
func (r *run) scratchFor(s *state) []Candidate {
	x := r.Core.extras()
	if x.scratch == nil {
		x.scratch = map[StateID][]Candidate{}
	}
	if x.scratch[s.id] == nil {
		x.scratch[s.id] = make([]Candidate, 0, len(s.children))
	}
	return x.scratch[s.id]
}

// weigh scores a child of a utility selection, and lists it if it is in the running.
func (r *run) weigh(left []Candidate, s *state, how Selection) []Candidate {
	var utility float64
	if s.Is&HasUtility != 0 {
		utility = Utility(r.Twin.(Scorer).Utility(s.id))
	}
	if r.observed() {
		r.note(Note{Kind: Scored, State: s.id, Utility: utility})
	}
	listed := Nominate(left, how, s.id, utility)
	if len(listed) == len(left) {
		r.refuse(s, NoUtility)
	}
	return listed
}

// Nominate lists a child with its utility, unless the selection can never draw it.
func Nominate(left []Candidate, how Selection, child StateID, utility float64) []Candidate {
	if utility > 0 || how != WeightedRandom {
		return append(left, Candidate{child, utility})
	}
	return left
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

// Draw picks the next candidate to try, and returns it with those that are left. It returns zero if there is none.
func (c *Core) Draw(how Selection, left []Candidate) (StateID, []Candidate) {
	i := 0
	switch {
	case len(left) == 0:
		return 0, left
	case len(left) == 1:
	case how != HighestUtility && c.Chooser() != nil:
		i = c.chooseChild(left)
	case how == AtRandom:
		i = int(c.Rand().Below(uint64(len(left))))
	case how == WeightedRandom:
		i = drawByWeight(c.Rand(), left)
	default:
		for j := range left {
			if left[j].utility > left[i].utility {
				i = j
			}
		}
	}
	drawn := left[i].state
	for ; i+1 < len(left); i++ { // they are few, so this beats a copy
		left[i] = left[i+1]
	}
	return drawn, left[:i]
}

func drawByWeight(rand *Rand, left []Candidate) int {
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
