package trace_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/internal/testtrees/traced"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

func (p *tape) explains(t *testing.T, state, want string) {
	t.Helper()
	got, err := trace.Explain(p.records, state)
	must(t, err)
	expectText(t, got, want)
}

func TestExplainEntryAndExit(t *testing.T) {
	p := new(tape)
	openDoor(p)
	p.explains(t, "Open", `
		Open is active.
		Open was entered in tick 3 at 2s:
		  finished  Opening Swing Succeeded
		  completed Opening Succeeded
		  selected  Open
		  taken     Opening OnSucceeded.Next -> Open
		  entered   Open`)
	p.explains(t, "Shut", `
		Shut is not active; the tree is in Open.
		It was left in tick 2 at 0s:
		  received  event 1 door.Push{Force: 3}
		  selected  Opening
		  taken     Shut OnEvent[door.Push].If(p.Force > 2).Goto(Opening) on event 1 -> Opening
		  exited    Shut
		Transitions that lead to it:
		  Open OnTimeout.Goto(Shut): its timer was set in tick 3 at 2s, for 1h0m0s`)
}

func TestExplainRefusals(t *testing.T) {
	tree := traced.NewPicky(new(traced.World))
	p := record(tree)
	tree.Start()
	p.explains(t, "Needs", `
		Needs is not active; the tree is in Last.
		A selection last passed it over in tick 1 at 0s:
		  scored    Needs.Eat: utility 0
		  refused   Needs.Eat: its utility is 0
		  refused   Needs: none of its children can be selected
		No transition has it as its target.`)
	p.explains(t, "Inside", `
		Closed.Inside is not active; the tree is in Last.
		A selection last passed it over in tick 1 at 0s:
		  refused   Closed: it is unselectable
		Transitions that lead to it:
		  Junction OnTick.If(w.C).Goto(Closed.Inside): declined in tick 1 at 0s: 'w.C' is false`)
}

func TestExplainALostContest(t *testing.T) {
	tree := traced.NewMoody(&traced.World{Hunger: 0.2, Fear: 0.9})
	p := record(tree)
	tree.Start()
	p.explains(t, "Eat", `
		Eat is not active; the tree is in Hide.
		A selection last passed it over in tick 1 at 0s:
		  scored    Eat: utility 0.2
		  scored    Hide: utility 0.9
		  selected  Hide
		No transition has it as its target.`)
}

func TestExplainAStateThatWasNeverTried(t *testing.T) {
	tree := traced.NewMail(new(traced.World))
	p := record(tree)
	tree.Start()
	must(t, runtime.Send(tree, traced.Ping{}))
	tree.Tick(time.Millisecond)
	p.explains(t, "Alert", `
		Alert is not active; the tree is in Idle.
		No selection in the records has tried it.
		Root, whose selection is InOrder, has Idle active instead.
		Idle was entered in tick 1 at 0s:
		  started   at Root
		  selected  Idle
		  entered   Idle
		Transitions that lead to it:
		  Root OnTag("urgent").Priority(10).Goto(Alert): no record shows it triggering
		  Idle OnEvent[traced.Ping].After.Goto(Alert): its timer was set in tick 2 at 1ms, for 1s
		  Idle OnTick.If(w.A).For.Goto(Alert): declined in tick 2 at 1ms: 'w.A' is false`)
}

func TestExplainAnEndedTree(t *testing.T) {
	tree := door.NewDoor(&door.Frame{Jammed: true})
	p := record(tree)
	tree.StartAt(door.DoorStateOpening)
	tree.Tick(time.Second)
	p.explains(t, "Open", `
		Open is not active, because the tree is not running.
		No selection in the records has tried it.
		The tree ended in tick 2 at 1s: Failed: the hinge is jammed
		Transitions that lead to it:
		  Opening OnSucceeded.Next: Opening is not active`)
}

func TestExplainWhatTheRecordsDoNotShow(t *testing.T) {
	tree := door.NewDoor(new(door.Frame))
	tree.Start()
	p := record(tree)
	tree.Tick(0)
	p.explains(t, "Shut", "Shut is active.\nThe records do not reach back to the entry of Shut.")

	for want, records := range map[string][]trace.Record{"no records": nil, "which state is active": p.records[1:]} {
		if _, err := trace.Explain(records, "Shut"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := trace.Explain(p.records, "Ajar"); err == nil || !strings.Contains(err.Error(), `no state "Ajar"`) {
		t.Errorf("got %v", err)
	}
}

func TestExplainKnowsWhereNextSelectableLeads(t *testing.T) {
	tree := traced.NewBusy(new(traced.World))
	p := record(tree)
	tree.Start()
	tree.Tick(0)
	got, err := trace.Explain(p.records, "Two")
	if err != nil || !strings.Contains(got, "For.NextSelectable: declined in tick 2") {
		t.Errorf("got %v and\n%s", err, got)
	}
}
