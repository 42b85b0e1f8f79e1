package check

import (
	"go/ast"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
)

// handlers are the completion transitions of a state and of those above it.
type handlers struct {
	some, success bool
	failure       bool         // one has no condition, or their conditions may cover every case
	failureIf     [][]ast.Expr // the conditions of those that fit a failure
}

// open returns the plain outcomes that may find none of them.
func (h handlers) open() (all outcomes) {
	if !h.success {
		all |= succeeded
	}
	if !h.failure {
		all |= failed
	}
	return all
}

func (f *flow) handlersOf(s *def.State, h handlers) handlers {
	for _, t := range s.Transitions {
		caught := caughtBy[t.Trigger]
		h.some, h.success = h.some || caught != 0, h.success || caught&succeeded != 0
		if caught&failed != 0 && !h.failure {
			conditions := f.conditionsOf(t)
			h.failureIf = append(slices.Clip(h.failureIf), conditions)
			h.failure = len(conditions) == 0 || f.mayCoverAll(h.failureIf)
		}
	}
	return h
}

// eachUnhandled calls visit for each state, from s down, for which a success or a failure may find no transition.
// In a region or a way out, that is how it is meant to end.
func (f *flow) eachUnhandled(s *def.State, above handlers, visit func(*def.State, handlers)) {
	h := f.handlersOf(s, above)
	if s.Disabled || h.success && h.failure {
		return
	}
	visit(s, h)
	for _, child := range s.Children {
		if !child.Region && !child.IsWayOut() {
			f.eachUnhandled(child, h, visit)
		}
	}
}

// plainlyEscapes returns the plain outcomes that find no transition on their way up to a root or a region.
func (f *flow) plainlyEscapes(top *def.State) (all outcomes) {
	f.eachUnhandled(top, handlers{}, func(s *def.State, h handlers) {
		escaping, _ := f.unhandled(s, h)
		all |= escaping
	})
	return all
}

// unhandled returns the plain outcomes of a state that no transition is there for, and the task that gives them, if one does.
func (f *flow) unhandled(s *def.State, h handlers) (all outcomes, by *def.Node) {
	open := h.open()
	if s.Link != nil {
		return f.flowOf(s.Link.To).plainlyEnds() & open, nil
	}
	if s.Parallel() {
		all = join(s.Children, f.plainlyEscapes) & open
	}
	for _, n := range s.Tasks() {
		if more := f.finishes(n) & open &^ all; more != 0 && all&failed == 0 {
			all, by = all|more, n
		} else {
			all |= more
		}
	}
	return all, by
}

// plainlyEnds returns how the source shows that the definition can end when it is linked. What ends rules out is
// impossible, but what it allows may be so too.
func (f *flow) plainlyEnds() outcomes {
	if f.plainEndings != nil {
		return *f.plainEndings
	}
	all := f.plainlyEscapes(f.def.Root)
	for s := range enabled(f.def.Root) {
		for _, t := range s.Transitions {
			all |= endedBy[t.Destination]
		}
	}
	for _, n := range f.def.Uses {
		if n.Global {
			all |= f.finishes(n)
		}
	}
	f.plainEndings = &all
	return all
}

// warnUnhandled warns of the states whose completion would send the tree back to its root.
func (p *pass) warnUnhandled(f *flow) {
	const meant = `, which is Goto("Root") if that is what you want`
	tree := f.def.Title()
	f.eachUnhandled(f.def.Root, handlers{}, func(s *def.State, h handlers) {
		p.warnRefusedAfterWayOut(f, s, h)
		escaping, by := f.unhandled(s, h)
		if !h.some {
			if f.completes(s)&(succeeded|failed) != 0 && (escaping != 0 || !s.Parallel()) {
				p.found.Warnf(diag.UnhandledCompletion, s.At, "state %s can complete, but has no completion transition on it or above it, so %s would start over "+
					"from its root; add OnCompleted() with a destination"+meant, s.Name, tree)
			}
			return
		}
		if escaping == 0 {
			return
		}
		cause := "its link"
		if by != nil {
			cause = p.typeName(by.Written)
		} else if s.Parallel() {
			cause = "one of its regions"
		}
		switch {
		case escaping&failed == 0:
			p.found.Warnf(diag.UnhandledCompletion, s.At, "state %s can succeed, but no transition on it or above it takes a success, so %s would start over "+
				"from its root; add OnSucceeded() with a destination"+meant, s.Name, tree)
		case len(h.failureIf) > 0:
			p.found.Warnf(diag.UnhandledFailure, s.At, "state %s fails if %s does, but each transition that takes a failure has a condition; if none holds, %s would "+
				"start over from its root, and repeat what it has done; add a last OnFailed() without If", s.Name, cause, tree)
		default:
			p.found.Warnf(diag.UnhandledFailure, s.At, "state %s fails if %s does, but no transition on it or above it takes a failure, so %s would start over "+
				"from its root, and repeat what it has done; add OnFailed() with a destination, such as FailTree()", s.Name, cause, tree)
		}
	})
}
