package check

import (
	"iter"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

// spot is a state of a definition, or of one that it links to, with the transition that is of interest there, if any.
type spot struct {
	*def.State
	in         *flow      // of the definition that declares the state
	own        *def.State // the state itself, or else the linking state that leads to it
	transition *def.Transition
	apart      bool // behind the link, it lies in a region or a way out
}

func (f *flow) spot(s *def.State, t *def.Transition) spot {
	return spot{State: s, in: f, own: s, transition: t}
}

func (s spot) String() string {
	switch {
	case s.Parent == nil:
		return "the root of " + s.in.def.Title()
	case s.own != s.State:
		return s.Name + " in " + s.in.def.Title()
	}
	return s.Name
}

// finder finds some spots of a definition. It has those of each link to hand, and works out each definition only once.
type finder struct {
	find  func(f *flow, linked func(*def.State) []spot) []spot
	found map[*flow][]spot
}

func (r *finder) in(f *flow) []spot {
	if known, ok := r.found[f]; ok {
		return known
	}
	if r.found == nil {
		r.found = map[*flow][]spot{}
	}
	r.found[f] = r.find(f, func(s *def.State) []spot { return r.behind(f, s) })
	return r.found[f]
}

// behind returns the spots that a state links to, each once however many ways lead to it.
func (r *finder) behind(f *flow, s *def.State) (all []spot) {
	if s.Link == nil {
		return nil
	}
	seen := map[spot]bool{}
	for _, inner := range r.in(f.flowOf(s.Link.To)) {
		if inner.own, inner.apart = s, inner.apart || isApart(inner.own); !seen[inner] {
			seen[inner], all = true, append(all, inner)
		}
	}
	return all
}

// isApart says whether a state lies in a region or a way out, where the transitions above it count for less.
func isApart(s *def.State) bool { return s.Lane() != nil || isInWayOut(s) }

// enabled yields the states from s down that are not Disabled, nor below one that is.
func enabled(s *def.State) iter.Seq[*def.State] {
	return func(yield func(*def.State) bool) { yieldEnabled(s, yield) }
}

func yieldEnabled(s *def.State, yield func(*def.State) bool) bool {
	if s.Disabled {
		return true
	}
	more := yield(s)
	for i := 0; more && i < len(s.Children); i++ {
		more = yieldEnabled(s.Children[i], yield)
	}
	return more
}

// warnOnce warns of a spot's transition, unless that has had this warning. One in another package is blamed at the
// link, since it is sound by itself.
func (p *pass) warnOnce(code diag.Code, s spot, format string, args ...any) {
	at := s.transition.Call
	if s.in.def.Package != p.pkg {
		at = s.own.Link.Call
	}
	if key := (warned{code, at}); !p.warned[key] {
		p.warned[key] = true
		p.found.Warnf(code, at, format, args...)
	}
}

type warned struct {
	code diag.Code
	at   diag.Span
}

// warnIn warns of something in any package, unless its line says not to, or the user cannot edit it.
func (p *pass) warnIn(pkg *load.Package, code diag.Code, at diag.Span, format string, args ...any) {
	var one diag.List
	warning := one.Warnf(code, at, format, args...)
	if file := pkg.FileOf(at.Pos()); file != nil && !pkg.Output.ReadOnly && !diag.Silenced(pkg.Fset, file.Syntax, warning) {
		p.add(one)
	}
}
