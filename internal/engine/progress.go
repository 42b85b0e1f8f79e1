package engine

import (
	"math"
	"time"
)

// Progress is one slot of an instance's small facts: how a node stands, how a state completed, or a transition's
// mark. Zero is a node that is not entered, a state that has not completed, and no mark.
type Progress uint8

const (
	statusBits Progress = 7

	// Of a node.
	uncalled   Progress = 8             // it failed for want of an input, and gets no calls
	noExit     Progress = 16            // it was restored as finished, without its own fields
	passedOver Progress = 32            // the last tick stopped before it
	restarting Progress = 64 | uncalled // it has exited for a change below its state, and is to enter again

	// Of a state.
	hadTurn Progress = 8  // its completion has been the pending one
	stands  Progress = 16 // and is to be so again, once a held transition is gone or the tree stops following
	told    Progress = 64 // it has stood, so the nodes know of it

	// Of a transition.
	markWaiting Progress = 1 // made since this tick's rounds began
	markReady   Progress = 2
	markStands  Progress = 4
)

func (p Progress) status() Status { return Status(p & statusBits) }

// entered says whether a node is between its Enter and its Exit.
func (p Progress) entered() bool { return p != 0 && p&uncalled == 0 }

// IsRunning says whether a node is entered and has not finished.
func (p Progress) IsRunning() bool { return p&statusBits == Progress(Running) }

// Leave marks a node as not entered, and says whether it is owed an Exit.
func (p *Progress) Leave() bool {
	was := *p
	*p = 0
	return was != 0 && was&(uncalled|noExit) == 0
}

// Stamp is one slot of an instance's times. It holds a time plus one, so that zero is unset; or else states, for Back and history.
type Stamp uint64

// forever is a timer that saturated, and is never due.
const forever Stamp = math.MaxUint64

func stampAt(t time.Duration) Stamp { return Stamp(t) + 1 }

func (s Stamp) time() time.Duration {
	if s == forever {
		return Never
	}
	return time.Duration(s - 1)
}

// IsSet says whether a timer is set.
func (s Stamp) IsSet() bool { return s != 0 }
