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
}

// pool holds slots that can stand in for each other.
type pool struct {
	slots []*Slot
	taken int // by the path being laid out
}

func (p *Program) layOut() {
	// Cooldowns and Back outlive their state's exit, so their stamps are not shared.
	for _, s := range p.States {
		if s.Def.Cooldown != nil {
			s.Exited = next(&p.Stamps)
		}
		if s.GoesBack {
			s.Before = next(&p.Stamps)
		}
	}
	p.layOutEntryTimes(p.States[0], p.Stamps)
	l := &layout{Program: p, variablePools: map[string]*typeutil.Map{}}
	l.state(p.States[0], 0, p.Stamps)
}

// layOutEntryTimes shares those stamps, and periods, only with each other: no exit clears them, so a timer would find itself set.
func (p *Program) layOutEntryTimes(s *State, stamps int) {
	if s.KeepsTime {
		s.Entered = next(&stamps)
	}
	for _, t := range s.Transitions {
		if t.Trigger == def.OnEvery {
			t.PeriodStamp = next(&stamps)
		}
	}
	p.Stamps = max(p.Stamps, stamps)
	for _, child := range s.Below {
		p.layOutEntryTimes(child, stamps)
	}
}

func next(counter *int) int {
	*counter++
	return *counter - 1
}

func (l *layout) state(s *State, progress, stamps int) {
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
	for _, t := range s.Transitions {
		if t.HasTimer() || t.For != nil {
			t.Stamp = next(&stamps)
		}
		if t.Trigger == def.OnDelegate {
			t.Mark = next(&progress)
		}
	}
	l.Progress, l.Stamps = max(l.Progress, progress), max(l.Stamps, stamps)
	for _, child := range s.Below {
		l.state(child, progress, stamps)
	}
	for _, from := range borrowed {
		from.taken--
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
		if v.Escapes { // a late write must not reach another state's variable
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
	if from.taken == len(from.slots) {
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
