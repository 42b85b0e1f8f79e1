package runtime

import (
	"iter"

	"github.com/stgen/stgen/internal/engine"
)

// Leaves yields the active states that have no active child, in the order written. There is one for each region that
// runs, or else just one. It is for the tree's owner.
func Leaves(m Machine) iter.Seq[StateID] {
	return func(yield func(StateID) bool) {
		engine.Ref(m.Stgen()).Instance().Leaves(func(leaf engine.StateID) bool { return yield(StateID(leaf)) })
	}
}

// Paths lists the dotted paths of the states that [Leaves] yields.
func Paths(m Machine) (paths []string) {
	in := engine.Ref(m.Stgen()).Instance()
	for leaf := range in.Leaves {
		paths = append(paths, in.Tree.PathOf(leaf))
	}
	return paths
}

// OnChange has f called after each change of path, with the leaves before and after it. That includes the first entry
// and the end, where one of them is zero. With regions, f is called for each path that has changed, the outermost first.
// It is called before any task gets Completed, and may do what a node may. Nil removes it.
//
// It is for the tree's owner, and lasts from one run to the next.
func OnChange(m Machine, f func(from, to StateID)) {
	core := engine.Ref(m.Stgen()).Instance().Core
	if f == nil {
		core.OnChange(nil)
		return
	}
	core.OnChange(func(from, to engine.StateID) { f(StateID(from), StateID(to)) })
}

// Force moves the tree at once, so that the given states are its leaves. It tests no condition, runs no Do, brings no
// event and waits for no way out. Nodes exit and enter as usual, and completions are followed in the next tick. A
// state that is active already is not selected again, and an active region in which no state is named stays as it is.
//
// It changes nothing if it returns an error: ErrNotRunning, ErrUnknownState, or ErrNoState if two of the states
// exclude each other, one is Disabled or FollowTransitions, or none is named in a region that would enter. Like Tick,
// it is for the tree's owner, and panics if it is called from one of the tree's own nodes.
func Force(m Machine, leaves ...StateID) error {
	var few [8]engine.StateID
	ids := few[:0]
	for _, leaf := range leaves {
		ids = append(ids, engine.StateID(leaf))
	}
	return engine.Force(engine.Ref(m.Stgen()).Instance().Twin, ids)
}

// SetFollower makes a tree a follower, or ends that. A follower takes no transition of its own: it mirrors another
// tree, such as one on a server, and is moved with [Force]. Its nodes still tick, and are given Completed. It drops
// events, requests and the broadcasts that would trigger a transition. Its timers and completions wait until it stops
// following, and do not keep it awake.
//
// It is for the tree's owner, and lasts from one run to the next.
func SetFollower(m Machine, on bool) { engine.SetFollower(engine.Ref(m.Stgen()).Instance().Twin, on) }
