package check

import (
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

// aboutValues holds the errors that leave a definition's states, transitions and tasks as their author meant them.
var aboutValues = []diag.Code{
	diag.BadTag, diag.BadDefault, diag.MisplacedDefault, diag.EmbeddedPointer, diag.MissingInput, diag.NotSettable,
	diag.PrivateField, diag.WholeNode, diag.OnceAssigns, diag.ArgumentWritten, diag.GlobalOption, diag.GlobalReadsState,
	diag.GeneratedName, diag.CallInLiteral, diag.NilAction,
}

// isIntact says whether a definition, and all that it links to, was read well enough to reason about how it runs.
func (c *checker) isIntact(d *def.Definition) bool {
	intact, known := c.intact[d]
	if !known {
		intact = c.linker.Fits(d) && len(d.Unlinked) == 0 &&
			!slices.ContainsFunc(d.Diagnostics, func(e *diag.Diagnostic) bool { return !e.Warning && !slices.Contains(aboutValues, e.Code) }) &&
			!slices.ContainsFunc(d.Links, func(l *def.Link) bool { return !c.isIntact(l.To) })
		c.intact[d] = intact
	}
	return intact
}

func (p *pass) warn(definitions []*def.Definition) {
	linked := map[*def.Definition]bool{}
	for _, d := range definitions {
		for _, l := range d.Links {
			for _, named := range l.Named() {
				linked[named] = true
			}
		}
	}
	for _, d := range definitions {
		p.warnBuilds(d)
		p.warnGlobals(d)
		p.warnUnscored(d)
		p.warnIgnoredUtilities(d)
		p.warnUnitless(d)
		p.warnLostFails(d)
		if p.isIntact(d) {
			p.warnFlow(p.flowOf(d), d.Kind == load.Subtree || linked[d])
		}
	}
	p.warnMisspelt(definitions)
}

func (p *pass) warnFlow(f *flow, linked bool) {
	p.warnUnreachable(f, linked)
	p.warnIdleCompletions(f, f.def.Root)
	if !linked {
		p.warnUnhandled(f)
		p.warnDeadEnds(f)
	}
	for _, s := range f.def.States {
		p.warnHidden(f, s)
		for _, t := range s.Transitions {
			p.warnLateAction(f, t)
		}
	}
	p.warnHiddenFromAbove(f, f.def.Root, nil)
	p.warnHiddenFromBelow(f)
	p.warnBacks(f)
	p.warnSharedWrites(f)
}

func (p *pass) warnGlobals(d *def.Definition) {
	for _, step := range d.Globals {
		n, ok := step.(*def.Node)
		if !ok || !endsTree(n) || n.Partial {
			continue
		}
		warning := p.found.Warnf(diag.GlobalEndsTree, n.Call, "the global task %s can finish, and %s ends when it does; if it should go on, add the option Background",
			p.typeName(n.Written), d.Title())
		end := n.Call.Args[len(n.Call.Args)-1].End()
		warning.Replace("Add Background", diag.Between(end, end), ", "+def.Qualifier(n.Call)+"Background")
	}
}

func (p *pass) warnUnscored(d *def.Definition) {
	consequences := map[def.Selection]string{def.HighestUtility: "it is tried last", def.WeightedRandom: "it is never drawn"}
	for _, s := range d.States[1:] {
		consequence, scored := consequences[s.Parent.Select]
		if scored && s.Score == nil && !s.Partial && !s.Disabled && !s.IsWayOut() && s.Select != def.Unselectable {
			p.found.Warnf(diag.NoUtility, s.At, "state %s has no Utility, and %s selects by %s, so %s; add Utility(weight, score)",
				s.Name, s.Parent.Name, s.Parent.Select, consequence)
		}
	}
}

func (p *pass) warnIgnoredUtilities(d *def.Definition) {
	for s := range enabled(d.Root) {
		switch {
		case s.Score == nil || s.Region:
		case s.Parent == nil:
			p.found.Warnf(diag.IgnoredUtility, s.UtilityCall, "nothing reads the Utility of the root of %s; put it in the state that links to it, or remove it", d.Title())
		case !selectsByUtility(s.Parent) && !s.Parent.Partial:
			p.found.Warnf(diag.IgnoredUtility, s.UtilityCall, "the Utility of %s does nothing, because %s selects %s; give %[2]s Select(HighestUtility) or "+
				"Select(WeightedRandom), or remove the Utility", s.Name, s.Parent.Name, s.Parent.Select)
		}
	}
}

// warnMisspelt leaves out the methods that are called after all: as listeners, or because the type is also another
// kind of node.
func (p *pass) warnMisspelt(definitions []*def.Definition) {
	called := map[*types.Func]bool{}
	for _, d := range definitions {
		for _, n := range d.Uses {
			for _, method := range n.Type.Declared {
				called[method.Origin()] = true
			}
		}
		for _, s := range d.States {
			for _, listener := range s.Listeners {
				called[listener.Func.Origin()] = true
			}
		}
	}
	for _, d := range definitions {
		for _, n := range d.Uses {
			for _, suspect := range n.Type.Misspelt {
				if !called[suspect.Method.Origin()] {
					p.found = append(p.found, suspect.Warning)
				}
			}
		}
	}
}
