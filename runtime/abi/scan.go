package abi

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
)

// These calls try transitions and select their targets.

// Conditions must be called after the last node is ticked and before a condition struct is tested.
func (c *Core) Conditions() { *(*engine.Core)(c).Call() = engine.Call{} }

// Held counts a test at which a For's conditions held, and says whether they have for long enough.
func (c *Core) Held(since *Stamp, span time.Duration) bool {
	return (*engine.Core)(c).Held(since, span)
}

// TakeMark says whether an OnDelegate transition has a mark, and uses it up.
func TakeMark(mark *Progress) bool { return mark.TakeMark() }

// Select must come before a target is tried, with its depth if it is active, and else zero.
func (c *Core) Select(depth uint8) { (*engine.Core)(c).Select(depth) }

// Shared is the deepest active state that is the given one or lies above it.
func Shared[S ~uint16](c *Core, tree *Tree, s S) S { return S(tree.Shared(StateID(s), c.Leaf())) }

// Candidate is a child that a random or utility selection has yet to try.
type Candidate = engine.Candidate

// Utility is what a weight and a score come to.
func Utility(weight, score float64) float64 { return engine.Utility(weight, score) }

// Nominate lists a child with its utility, unless the selection can never draw it.
func Nominate(left []Candidate, how engine.Selection, child StateID, utility float64) []Candidate {
	return engine.Nominate(left, how, child, utility)
}

// Draw picks the next candidate to try, and returns it with those that are left. It returns zero if there is none.
func (c *Core) Draw(how engine.Selection, left []Candidate) (StateID, []Candidate) {
	return (*engine.Core)(c).Draw(how, left)
}
