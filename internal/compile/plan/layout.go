package plan

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/stgen/stgen/internal/compile/def"
)

// layout hands out slots along each path, so that states that exclude each other get the same ones.
type layout struct {
	*Program
	nodePools     typeutil.Map // by shape
	variablePools map[string]*typeutil.Map
	pools         []*pool
}

// pool holds slots that can stand in for each other.
type pool struct {
	slots []*Slot
	taken int // by the path being laid out
	peak  int // the most that have been, since inTurn last looked
}

func (p *Program) layOut() {
	// Cooldowns, Back and history outlive their state's exit, so their stamps are not shared.
	for _, s := range p.States {
		if s.Def.Cooldown != nil {
			s.Exited = next(&p.Stamps)
		}
		if s.GoesBack {
			s.Before = next(&p.Stamps)
		}
		if s.Remembers {
			s.LastLeaf = next(&p.Stamps)
		}
		if s.IsWayOut() {
			s.Replaced = next(&p.Stamps)
		}
	}
	p.Stamps = layOutEntryTimes(p.States[0], p.Stamps)
	l := &layout{Program: p, variablePools: map[string]*typeutil.Map{}}
	p.Progress, p.Stamps = l.state(p.States[0], 0, p.Stamps)
}

// layOutEntryTimes shares those stamps, and periods, only with each other: no exit clears them, so a timer would find itself set.
// It returns how many are then in use.
func layOutEntryTimes(s *State, stamps int) int {
	if s.KeepsTime {
		s.Entered = next(&stamps)
	}
	for _, t := range s.Transitions {
		if t.Trigger == def.OnEvery {
			t.PeriodStamp = next(&stamps)
		}
	}
	most := stamps
	for _, child := range s.Below {
		if most = max(most, layOutEntryTimes(child, stamps)); s.Parallel() {
			stamps = most
		}
	}
	return most
}

func next(counter *int) int {
	*counter++
	return *counter - 1
}

// state lays out a state and all below it, from the given slots on, and returns how many are then in use.
func (l *layout) state(s *State, progress, stamps int) (int, int) {
	var borrowed []*pool
	for _, step := range slices.Concat(s.Globals, s.Steps) {
		if step.Node != nil {
			step.Progress = next(&progress)
		}
		borrowed = append(borrowed, l.keep(step)...)
	}
	if s.Completes {
		s.Completion = next(&progress)
	}
	if s.Parallel() {
		s.Join = next(&progress)
	}
	if s.IsWayOut() {
		s.Finished = next(&progress)
	}
	for _, t := range s.Transitions {
		if t.HasTimer() || t.For != nil {
			t.Stamp = next(&stamps)
		}
		if t.Trigger == def.OnDelegate {
			t.Mark = next(&progress)
		}
	}
	mostProgress, mostStamps := progress, stamps
	l.inTurn(groupsOf(s), func(child *State) {
		usedProgress, usedStamps := l.state(child, progress, stamps)
		if mostProgress, mostStamps = max(mostProgress, usedProgress), max(mostStamps, usedStamps); s.Parallel() {
			progress, stamps = mostProgress, mostStamps
		}
	})
	for _, from := range borrowed {
		from.taken--
	}
	return mostProgress, mostStamps
}

// groupsOf sorts a state's children into those that may share data. Regions are active together, and a transition that
// is held may still read what the way out has replaced.
func groupsOf(s *State) [][]*State {
	switch i := slices.IndexFunc(s.Below, (*State).IsWayOut); {
	case s.Parallel():
		return slices.Collect(slices.Chunk(s.Below, 1))
	case i >= 0:
		return [][]*State{s.Selectable(), {s.Below[i]}}
	}
	return [][]*State{s.Below}
}

// inTurn lays out groups of states, so that none gets a slot of data that an earlier group has.
func (l *layout) inTurn(groups [][]*State, layOut func(*State)) {
	if len(groups) == 1 {
		for _, s := range groups[0] {
			layOut(s)
		}
		return
	}
	before := map[*pool]pool{}
	for _, from := range l.pools {
		before[from], from.peak = *from, from.taken
	}
	for _, group := range groups {
		l.inTurn([][]*State{group}, layOut)
		for _, from := range l.pools {
			from.taken = from.peak
		}
	}
	for _, from := range l.pools {
		from.taken, from.peak = before[from].taken, max(before[from].peak, from.peak)
	}
}

// keep finds slots for a step's data, and returns the pools that they came from.
func (l *layout) keep(step *Step) (borrowed []*pool) {
	if step.Kind == Task || step.Kind == Evaluator {
		from := poolOf(&l.nodePools, l.shapeOf(step.Node.Type.Go))
		step.Slot = l.take(from, Slot{Type: step.Node.Written})
		step.Slot.Nodes = append(step.Slot.Nodes, step.Node)
		return []*pool{from}
	}
	for _, v := range step.Variables {
		name := v.Var.Name()
		spelt := name + " " + v.Var.Type().String() // an alias may stand for another type in another build
		if l.variablePools[spelt] == nil {
			l.variablePools[spelt] = new(typeutil.Map)
		}
		from := poolOf(l.variablePools[spelt], v.Var.Type())
		if v.Escapes || step.Lasts { // a late write must not reach another state's variable, nor one that lasts be overwritten
			from = new(pool)
		}
		l.variables[scoped[*def.Variable]{step.State.Scope, v}] = l.take(from, Slot{Type: v.Var.Type(), Variable: name})
		borrowed = append(borrowed, from)
	}
	return borrowed
}

func poolOf(pools *typeutil.Map, t types.Type) *pool {
	if pools.At(t) == nil {
		pools.Set(t, new(pool))
	}
	return pools.At(t).(*pool)
}

// take returns the pool's first free slot, and adds the given one if there is none.
func (l *layout) take(from *pool, fresh Slot) *Slot {
	if len(from.slots) == 0 {
		l.pools = append(l.pools, from)
	}
	if from.peak = max(from.peak, from.taken+1); from.taken == len(from.slots) {
		from.slots, l.Slots = append(from.slots, &fresh), append(l.Slots, &fresh)
	}
	return from.slots[next(&from.taken)]
}

// shapeOf is the same for node types that differ only in their names, tags and methods: Go converts between pointers
// to those. A type with embedded fields keeps to itself, since its methods can hide the fields that they promote.
// So does one from another package, which may gain a field in a new version while the output stays as it is.
func (l *layout) shapeOf(t types.Type) types.Type {
	fields := slices.Collect(t.Underlying().(*types.Struct).Fields())
	if t.(*types.Named).Obj().Pkg() != l.Tree.Def.Package.Types || len(fields) == 0 || slices.ContainsFunc(fields, (*types.Var).Embedded) {
		return t
	}
	return types.NewStruct(fields, nil)
}
