package properties

import (
	"testing"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/testtrees/random/script"
	"github.com/stgen/stgen/runtime"
)

func TestEveryEnterHasOneExit(t *testing.T) {
	eachRun(t, func(t *testing.T, tree script.Tree, seed uint64) { checkPairs(t, play(tree.New(seed))) })
}

// checkPairs checks the log of a tree that has ended.
func checkPairs(t *testing.T, log []script.Call) {
	t.Helper()
	entered, finished, hasEnter := map[int]bool{}, map[int]bool{}, map[int]bool{}
	for _, c := range log {
		hasEnter[c.ID] = hasEnter[c.ID] || c.Method == "Enter"
	}
	for i, c := range log {
		var fault string
		switch c.Method {
		case "Enter":
			if entered[c.ID] {
				fault = "a node entered twice"
			}
			entered[c.ID] = true
			delete(finished, c.ID)
		case "Exit":
			if !entered[c.ID] {
				fault = "a node exited that was not entered"
			}
			delete(entered, c.ID)
		case "Finish":
			finished[c.ID] = true
		case "Tick", "TriggerTransitions":
			if hasEnter[c.ID] && (!entered[c.ID] || finished[c.ID]) {
				fault = "a node was ticked that was not running"
			}
		case "Completed", "Hear":
			if !entered[c.ID] {
				fault = "a node was called that was not entered"
			}
		case "Stale":
			if c.Values != [4]int{1, 1} {
				fault = "a handle was still live, or its context not cancelled, in Exit"
			}
		}
		if c.Status != runtime.Running && (len(entered) > 0 || c.Method == "Exit") {
			fault = "the tree ended before its nodes exited"
		}
		if fault != "" {
			t.Errorf("%s:\n%s", fault, leadUp(log, i))
			return
		}
	}
	if len(entered) > 0 {
		t.Errorf("these nodes never exited: %v\n%s", entered, leadUp(log, len(log)-1))
	}
}

// A tick ends because only events can take it past five transitions in a lane, and none fires a transition twice.
// The script panics at one that does not.
func TestEveryTickEnds(t *testing.T) {
	type firing struct {
		event      int64
		transition int
	}
	eachRun(t, func(t *testing.T, tree script.Tree, seed uint64) {
		r := tree.New(seed)
		streak, fired, counts := 0, map[firing]bool{}, !isComposed(r)
		observe(r.Instance(), func(n engine.Note) {
			switch n.Kind {
			case engine.Settled:
				streak = 0
			case engine.EventHandled:
				f := firing{n.Event.Number(), n.Transition.ID}
				if fired[f] {
					t.Fatalf("seed %d: an event fired transition %d twice:\n%s", seed, f.transition, leadUp(r.Log, len(r.Log)-1))
				}
				streak, fired[f] = 0, true
			case engine.Taken:
				if n.Reason == engine.WasForced {
					break
				}
				if streak == 5 && counts {
					t.Fatalf("seed %d: a sixth transition in a row:\n%s", seed, leadUp(r.Log, len(r.Log)-1))
				}
				if t := n.Transition; t == nil || t.To != engine.SucceedTree && t.To != engine.FailTree {
					streak++
				}
			case engine.LimitReached:
				if streak != 5 && counts {
					t.Errorf("the limit was reached after %d transitions:\n%s", streak, leadUp(r.Log, len(r.Log)-1))
				}
			default:
			}
		})
		play(r)
	})
}
