package check

import (
	"iter"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/runtime"
)

// checkWaysOut refuses a way out for which a transition would wait for ever.
func (p *pass) checkWaysOut(d *def.Definition) {
	for _, s := range d.States {
		if s.WayOut != nil && p.isIntact(d) && !p.flowOf(d).mayComplete(s.WayOut) {
			p.found.Errorf(diag.BadWayOut, s.LeaveViaCall.Args[0], "the way out %s never completes, so %s could never be left; "+
				"give it a task that finishes, such as nodes.Delay", s.WayOut.Name, s.Name)
		}
	}
}

// warnRefusedAfterWayOut warns of a state whose way out would send the tree back to its root, if the transition that has
// waited for it can no longer be taken.
func (p *pass) warnRefusedAfterWayOut(f *flow, s *def.State, h handlers) {
	if s.WayOut == nil {
		return
	}
	escaping := f.escapes(s.WayOut)
	if h.some { // the author has thought of completions, so only an outcome that the source shows is worth a warning
		escaping = f.plainlyEscapes(s.WayOut)
	}
	if escaping&h.open() == 0 {
		return
	}
	r := refusals{flow: f, from: s, again: true, known: map[*def.State]string{}}
	for t := range f.heldAt(s) {
		if why := r.ofDestination(t); why != "" {
			p.found.Warnf(diag.UnhandledCompletion, s.LeaveViaCall, "a transition that has waited for %s selects its destination again, and %s; "+
				"nothing would then take the completion of %[1]s, so %[3]s would start over from its root; add OnCompleted() with a destination to %s",
				s.WayOut.Name, why, f.def.Title(), s.Name)
			return
		}
	}
}

// heldAt yields the transitions that plainly wait for the way out of a state.
func (f *flow) heldAt(s *def.State) iter.Seq[*def.Transition] {
	return func(yield func(*def.Transition) bool) {
		for from := range enabled(f.def.Root) {
			if !from.Contains(s) && !s.Contains(from) || s.WayOut.Contains(from) || from.Select == def.FollowTransitions {
				continue
			}
			for _, t := range from.Transitions {
				leaves := t.Target != nil && !s.Contains(t.Target) && !t.Target.Contains(s)
				if leaves && runtime.Priority(t.Priority) < runtime.Critical && !yield(t) {
					return
				}
			}
		}
	}
}
