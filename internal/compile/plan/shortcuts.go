package plan

import (
	"slices"

	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/engine"
)

// What is here finds where a generated tick may do less than the engine would. Each finding lists the operations that
// it knows to be harmless, so an operation that is new to it rules the shortcut out.

// HasOp says whether a list has an operation with one of the codes.
func HasOp(list []engine.Op, codes ...engine.Opcode) bool {
	return slices.ContainsFunc(list, func(op engine.Op) bool { return slices.Contains(codes, op.Code) })
}

// OnlyOps says whether every operation of a list has one of the codes.
func OnlyOps(list []engine.Op, codes ...engine.Opcode) bool {
	return !slices.ContainsFunc(list, func(op engine.Op) bool { return !slices.Contains(codes, op.Code) })
}

func (p *Program) findShortcuts() {
	p.ScansAsItTicks = true
	for _, s := range p.States {
		s.Completer, s.Timeout, s.RunsRegions = p.completer(s), p.timeout(s), p.runsRegions(s)
		s.polls = HasOp(s.Order.Scan, engine.OpTryTick) || s.Above != nil && s.Above.polls
		p.ScansAsItTicks = p.ScansAsItTicks && len(s.Order.Trigger) == 0 && OnlyOps(s.Order.Scan, engine.OpTryTick) &&
			OnlyOps(s.Order.Tick, engine.OpTick, engine.OpHeedHandle, engine.OpHaltIfPending, engine.OpWatchTimer)
	}
	for _, s := range slices.Backward(p.States[1:]) {
		s.Above.polls = s.Above.polls || s.polls
	}
}

// MayPoll says whether an OnTick transition can be tried while the state is active.
func (s *State) MayPoll() bool { return s.polls }

// completer returns the last ticked task of a leaf, or else its last task, if its finishing completes the state and no
// node must be told.
func (p *Program) completer(s *State) *Step {
	turns := withoutLast(s.Order.Tick, engine.OpWatchTimer)
	if ticked := withoutLast(turns, engine.OpHeedHandle); HasOp(ticked, engine.OpTick) {
		turns = ticked
	}
	if len(s.Below) > 0 || len(turns) == 0 || !OnlyOps(turns[len(turns)-1:], engine.OpTick, engine.OpHeedHandle) {
		return nil
	}
	last := p.StepOf(turns[len(turns)-1])
	others := slices.ContainsFunc(s.Steps, func(other *Step) bool { return other != last && other.Kind == Task && other.Node.Counted() })
	if last.Global || !last.Node.Counted() || last.Ticks() && !last.Node.Type.Returns.Has(node.Tick) || s.Def.WaitForAll && others {
		return nil
	}
	for above := s; above != nil; above = above.Above {
		// A region's completion is not described to its nodes until its turn.
		if len(above.Order.Announce) > 0 || s.LaneRoot.Above != nil && above.LaneRoot == s.LaneRoot && len(above.Order.Trigger) > 0 {
			return nil
		}
	}
	return last
}

func withoutLast(list []engine.Op, code engine.Opcode) []engine.Op {
	for len(list) > 0 && list[len(list)-1].Code == code {
		list = list[:len(list)-1]
	}
	return list
}

// timeout returns a leaf's only timer, if that is an OnTimeout which a scan tries after all else on the path.
func (p *Program) timeout(s *State) *Transition {
	if len(s.Below) > 0 || len(s.Order.Timers) != 1 || p.TransitionOf(s.Order.Timers[0]).Timeout == nil {
		return nil
	}
	timer := p.TransitionOf(s.Order.Timers[0])
	if !OnlyOps(timer.Order.Expire, engine.OpTest, engine.OpSelect) {
		return nil
	}
	for above := s; above != nil; above = above.Above {
		if slices.ContainsFunc(above.Order.Scan, func(op engine.Op) bool { return p.TransitionOf(op).Priority < timer.Priority }) {
			return nil
		}
	}
	return timer
}

// runsRegions says whether a state is parallel and in the outermost lane, and the scan above its regions has nothing to
// remember while they have their turns.
func (p *Program) runsRegions(s *State) bool {
	if !s.Parallel() || s.LaneRoot.Above != nil {
		return false
	}
	for above := s; above != nil; above = above.Above {
		if slices.ContainsFunc(above.Transitions, func(t *Transition) bool { return t.Priority > 0 && HasOp(t.Order.Hold, engine.OpNotThere) }) {
			return false
		}
	}
	return true
}

// MayHaveRegions says whether regions can be active below a state.
func (p *Program) MayHaveRegions(s *State) bool {
	return slices.ContainsFunc(p.States[s.ID-1:s.Last], func(s *State) bool { return s.Parallel() })
}

// ScanAt lists what a scan of one priority tries in a state.
func (p *Program) ScanAt(s *State, priority int8) []engine.Op {
	return slices.DeleteFunc(slices.Clone(s.Order.Scan), func(op engine.Op) bool { return p.TransitionOf(op).Priority != priority })
}

// Skips lists the OnTick transitions that a scan skips if the given one is already there.
func (p *Program) Skips(t *Transition) (skipped []*Transition) {
	for _, op := range t.From.Order.Scan {
		other := p.TransitionOf(op)
		if HasOp(other.Order.Hold, engine.OpNotSkipped) && (other.Priority < t.Priority || other.Priority == t.Priority && other.ID > t.ID) {
			skipped = append(skipped, other)
		}
	}
	return skipped
}
