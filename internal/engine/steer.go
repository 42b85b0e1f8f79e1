package engine

import "time"

// Chooser decides what an instance would otherwise leave to its random stream. It returns the index of an answer.
type Chooser func(question string, answers ...string) int

// steering is a chooser, with the tree whose states it is asked about.
type steering struct {
	choose Chooser
	tree   *Tree
}

// Steer gives an instance a chooser. It is for the owner.
func Steer(in Instance, choose Chooser) { in.Core.extras().steering = &steering{choose, in.Tree} }

// Chooser returns what Steer was given, or nil.
func (c *Core) Chooser() Chooser {
	if x := c.peekExtras(); x != nil && x.steering != nil {
		return x.steering.choose
	}
	return nil
}

// Between picks one end of a span of time.
func (choose Chooser) Between(question string, least, most time.Duration) time.Duration {
	if least == most || choose(question, least.String(), most.String()) == 0 {
		return least
	}
	return most
}

// chooseChild stands in for a random selection's draw.
func (c *Core) chooseChild(left []Candidate) int {
	s := c.peekExtras().steering
	paths := make([]string, len(left))
	for i, child := range left {
		paths[i] = s.tree.PathOf(child.state)
	}
	return s.choose("random selection", paths...)
}

// IsFollower says whether a running instance leaves its transitions to another.
func IsFollower(in Instance) bool { return in.Core.isFollower() }
