package def

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/load"
)

// A subtree that is passed subtrees is read again for each set of them, so that every link leads to one definition.
// As it is written, with none passed, a link to a parameter leads to a stand-in.

// Demand is a set of things that a definition asks of an argument.
type Demand uint8

// The demands.
const (
	ASubtree   Demand = 1 << iota // it links to it
	AValue                        // it evaluates it, though it is a subtree
	ATarget                       // it gives it to GotoTarget
	AFixedTime                    // an OnTime reads it
)

// subtreeNamed returns the definition that an argument names or passes on, or nil.
func (b *body) subtreeNamed(e ast.Expr) *Definition {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return b.reader.definitionOf(b.info.Uses[e.Sel])
	case *ast.Ident:
		if passed := b.def.passedFor(b.def.ParamNamed(e)); passed != nil {
			return passed
		}
		return b.reader.definitionOf(b.info.Uses[e])
	}
	return nil
}

func (d *Definition) passedFor(param *types.Var) *Definition {
	if i := slices.Index(d.Params, param); i >= 0 && d.passed != nil {
		return d.passed[i]
	}
	return nil
}

// linkedParam returns what it links to if a call of e is a statement, or nil if e is no parameter that can be linked.
func (b *body) linkedParam(e ast.Expr) *Definition {
	param := b.def.ParamNamed(e)
	if param == nil {
		return nil
	}
	signature, ok := param.Type().Underlying().(*types.Signature)
	if !ok || signature.Results().Len() > 0 {
		return nil
	}
	b.def.demands[param] |= ASubtree
	if passed := b.def.passedFor(param); passed != nil {
		return passed
	}
	standIn := newDefinition(b.pkg, load.Directive{Kind: load.Subtree, Name: param.Name()}, types.NewFunc(param.Pos(), param.Pkg(), param.Name(), signature))
	standIn.StandIn, standIn.Root = true, &State{Name: rootName, At: e}
	standIn.States = []*State{standIn.Root}
	return standIn
}

// variant returns a subtree as it is with some subtrees passed to it.
func (r *Reader) variant(d *Definition, passed []*Definition) *Definition {
	if d.StandIn || !slices.ContainsFunc(passed, func(p *Definition) bool { return p != nil }) {
		return d
	}
	if i := slices.IndexFunc(d.variants, func(v *Definition) bool { return slices.Equal(v.passed, passed) }); i >= 0 {
		return d.variants[i]
	}
	v := newDefinition(d.Package, d.Directive, d.Func)
	v.Origin, v.passed, d.variants = d, passed, append(d.variants, v)
	r.read(v)
	return v
}

// Counterpart returns what a state of the definition's Origin is in this reading. It leaves any other state as it is.
func (d *Definition) Counterpart(written *State) *State {
	if d.Origin != d {
		if i := slices.Index(d.Origin.States, written); i >= 0 {
			return d.States[i]
		}
	}
	return written
}

// Named returns the definitions that a link names, as they are written: the one that it calls, and those that it passes.
func (l *Link) Named() []*Definition {
	return slices.DeleteFunc(append([]*Definition{l.To.Origin}, l.Passed...), func(d *Definition) bool { return d == nil || d.StandIn })
}

// DemandOn returns what is asked of the link's i'th argument, by what it leads to and by the links there.
func (l *Link) DemandOn(i int) Demand { return l.To.demandOn(l.To.Params[i], map[paramOf]Demand{}) }

type paramOf struct {
	def   *Definition
	param *types.Var
}

func (d *Definition) demandOn(param *types.Var, known map[paramOf]Demand) Demand {
	key := paramOf{d, param}
	if all, ok := known[key]; ok {
		return all
	}
	known[key] = d.demands[param]
	for _, l := range d.Links {
		for i, argument := range l.Args {
			if d.ParamNamed(argument) == param {
				known[key] |= l.To.demandOn(l.To.Params[i], known)
			} else if slices.Contains(l.needs[i].params, param) {
				known[key] |= l.To.demandOn(l.To.Params[i], known) & AFixedTime
			}
		}
	}
	return known[key]
}
