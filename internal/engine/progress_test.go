package engine

import "testing"

// If a state forgot that its nodes were told, they would hear of one completion twice.
func TestCatchingUpLeavesStatesAndTransitionsAlone(t *testing.T) {
	const state, mark = Progress(Failed) | hadTurn | stands | told, markWaiting | markReady | markStands
	r := run{Instance: Instance{Core: &Core{}, Progress: []Progress{state, mark, Progress(Running) | passedOver}}}
	r.catchUp()
	if got, want := [3]Progress(r.Progress), [3]Progress{state, mark, Progress(Running)}; got != want {
		t.Errorf("the slots are %v, want %v", got, want)
	}
}
