package script

import (
	"time"

	"github.com/stgen/stgen/runtime"
)

// Deadline turns a small number into a time for an OnTime, in a tree that has no epoch. One of them is no time at all.
func Deadline(n int) time.Time { return time.Time{}.Add(time.Duration(n) * 25 * Unit) }

// Steered returns the tree with a host that also watches its changes, forces its leaves and makes it a follower.
func (t Tree) Steered() Tree {
	t.steered = true
	return t
}

// Follows says whether the host has made the tree a follower.
func (r *Run) Follows() bool { return r.World.follows }

func (r *Run) steer(step int) {
	d, habits := r.World.dice(nil, -4, step), r.World.dice(nil, -5, 0)
	if habits.oneIn(2) && !r.watched {
		r.watched = true
		runtime.OnChange(r, func(from, to runtime.StateID) {
			r.World.record(nil, Call{Method: "OnChange", Values: [4]int{int(from), int(to)}})
		})
	}
	if habits.oneIn(3) && d.oneIn(12-8*bit(r.World.follows)) {
		r.World.follows = !r.World.follows
		runtime.SetFollower(r, r.World.follows)
		r.settle("follow", bit(r.World.follows))
	}
	if habits.oneIn(2) && d.oneIn(8) && !r.Quiet { // a refusal allocates
		leaves := make([]runtime.StateID, 1+d.below(3))
		for i := range leaves {
			leaves[i] = r.anyState(&d)
		}
		r.settle("force", bit(runtime.Force(r, leaves...) == nil))
	}
}
