package abi

import (
	"strconv"

	"github.com/stgen/stgen/runtime"
)

// StateName is a state's path, "" for zero, and for a number that is no state something like GuardState(99).
func StateName(tree *Tree, s StateID) string {
	if int(s) > len(tree.States) {
		return tree.Name + "State(" + strconv.Itoa(int(s)) + ")"
	}
	return tree.PathOf(s)
}

// MarshalState returns a state's path, or nothing for zero.
func MarshalState(tree *Tree, s StateID) ([]byte, error) {
	if int(s) > len(tree.States) {
		return nil, &unknownState{tree.Name, StateName(tree, s)}
	}
	return []byte(tree.PathOf(s)), nil
}

// UnmarshalState sets s to the state with the given path, or to zero for an empty one.
func UnmarshalState[S ~uint16](tree *Tree, s *S, path []byte) error {
	id := tree.Find(string(path))
	if id == 0 && len(path) > 0 {
		return &unknownState{tree.Name, string(path)}
	}
	*s = S(id)
	return nil
}

type unknownState struct{ tree, state string }

func (e *unknownState) Error() string {
	return runtime.ErrUnknownState.Error() + " " + strconv.Quote(e.state) + " in the tree " + e.tree
}

func (e *unknownState) Unwrap() error { return runtime.ErrUnknownState }
