package plan

import (
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/engine"
)

// lower makes the engine's tables, less their texts and types, and has the engine turn them into operations.
func (p *Program) lower() {
	tables := new(engine.Tree)
	for _, s := range p.States {
		tables.States = append(tables.States, s.Row())
	}
	p.Order = engine.OrderOf(tables)
	for _, s := range p.States {
		s.Order = &p.Order.States[s.ID]
	}
	for _, t := range p.Transitions {
		t.Order = &p.Order.Transitions[t.ID]
	}
}

func bit[T ~uint32](so bool, value T) T {
	if so {
		return value
	}
	return 0
}

func rows[From, To any](list []From, row func(From) To) (made []To) {
	for _, item := range list {
		made = append(made, row(item))
	}
	return made
}

// someEvent stands in for every payload type.
type someEvent = engine.TypeOf[any]

// Row is the state as the tables have it.
func (s *State) Row() engine.State {
	row := engine.State{
		Select: engine.Selection(s.Def.Select), Is: s.Traits(),
		EnterIf: rows(s.EnterIf, (*Condition).row), Globals: rows(s.Globals, (*Step).Row), Steps: rows(s.Steps, (*Step).Row),
		Transitions: rows(s.Transitions, (*Transition).Row),
	}
	if s.Above != nil {
		row.Parent = engine.StateID(s.Above.ID)
	}
	if s.Def.EnterOn != nil {
		row.EnterOn = someEvent{}
	}
	return row
}

// Traits are the state's options.
func (s *State) Traits() engine.Traits {
	d, linked := s.Def, s.IsRoot() && s.Above != nil
	return bit(d.Group, engine.Group) |
		bit(linked && s.Scope.Def.Kind == load.Subtree, engine.SubtreeRoot) |
		bit(linked && s.Scope.Def.Kind == load.Tree, engine.LinkedRoot) |
		bit(d.WaitForAll, engine.WaitsForAll) |
		bit(d.SkipChecks, engine.SkipsChecks) |
		bit(d.Disabled, engine.Disabled) |
		bit(s.KeepsTime, engine.KeepsTime) |
		bit(d.Cooldown != nil, engine.HasCooldown) |
		bit(d.Score != nil, engine.HasUtility) |
		bit(d.TickEvery != nil, engine.HasTickEvery) |
		bit(s.HasExternals(), engine.HasExternals) |
		bit(d.Region, engine.Region) |
		bit(s.IsWayOut(), engine.WayOut) |
		bit(s.Remembers, engine.Remembers)
}

func (c *Condition) row() engine.Condition { return engine.Condition{ID: c.ID} }

// Row is the step as the tables have it.
func (s *Step) Row() engine.Step {
	row := engine.Step{ID: s.ID, Kind: s.Kind, Slot: s.Progress, Has: bit(s.Lasts, engine.Lasts)}
	if n := s.Node; n != nil {
		row.Has = bit(s.Has(node.Enter|node.Start), engine.Enters) |
			bit(s.Ticks(), engine.Ticks) |
			bit(s.Has(node.Exit|node.Stop), engine.Exits) |
			bit(s.Has(node.Completed), engine.HearsCompleted) |
			bit(s.Has(node.TriggerTransitions), engine.Triggers) |
			bit(s.Has(node.NextTick), engine.Sleeps) |
			bit(s.Has(node.Persist), engine.Persists) |
			bit(n.Counted(), engine.Counted) |
			bit(n.Options.KeepOnReselect, engine.KeepOnReselect) |
			bit(n.Options.RestartOnChildChange, engine.RestartOnChildChange) |
			bit(n.Options.OnlyOnEvents, engine.OnlyOnEvents)
	}
	return row
}

var triggers = map[def.Trigger]engine.Trigger{
	def.OnTick: engine.OnTick, def.OnCompleted: engine.OnCompleted, def.OnSucceeded: engine.OnSucceeded, def.OnFailed: engine.OnFailed,
	def.OnTimeout: engine.OnTimeout, def.OnEvent: engine.OnEvent, def.OnTag: engine.OnEvent, def.OnDelegate: engine.OnDelegate,
	def.OnTime: engine.OnTime, def.OnEvery: engine.OnEvery,
}

var destinations = map[def.Destination]engine.Destination{
	def.Goto: engine.Goto, def.Next: engine.Next, def.NextSelectable: engine.NextSelectable, def.Back: engine.Back,
	def.SucceedTree: engine.SucceedTree, def.FailTree: engine.FailTree, def.Stay: engine.Stay, def.Defer: engine.Defer,
	def.GotoHistory: engine.GotoHistory, def.GotoShallowHistory: engine.GotoShallowHistory, def.BackAndResume: engine.BackAndResume,
}

// Row is the transition as the tables have it.
func (t *Transition) Row() engine.Transition {
	row := engine.Transition{
		ID: t.ID, On: triggers[t.Trigger], To: destinations[t.Destination], Priority: t.Priority, If: rows(t.If, (*Condition).row),
		With: bit(t.Do != nil, engine.Do) | bit(t.After != nil, engine.After) | bit(t.For != nil, engine.For) |
			bit(t.Share, engine.Share) | bit(t.Cause != nil, engine.Cause),
	}
	if t.To != nil {
		row.Target = engine.StateID(t.To.ID)
	}
	return row
}
