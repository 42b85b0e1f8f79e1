package link

import (
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/engine"
)

// The limits of an expanded tree, which come from the widths of the engine's tables.
const (
	maxStates    = 65534
	maxDepth     = engine.MaxDepth
	maxPathNodes = 65535
)

// size is what a definition would expand to. It is found without expanding anything.
type size struct {
	states, depth, pathNodes int

	measuring bool
	unfit     bool      // it, or something that it links to, is recursive or past a limit
	faults    diag.List // those that are its own
}

// Fits says whether a definition can be expanded.
func (l *Linker) Fits(d *def.Definition) bool { return !l.measure(d, nil).unfit }

// Faults returns the recursion and the broken limits that are a definition's own, not those of what it links to.
func (l *Linker) Faults(d *def.Definition) diag.List { return l.measure(d, nil).faults }

// measure takes the definitions through which d was reached, to describe a recursion.
func (l *Linker) measure(d *def.Definition, callers []*def.Definition) *size {
	if known := l.sizes[d]; known != nil {
		return known
	}
	z := &size{measuring: true, states: len(d.States)}
	l.sizes[d] = z
	callers = append(callers, d)
	for _, link := range d.Links {
		switch linked := l.measure(link.To, callers); {
		case linked.measuring:
			z.refuse(diag.RecursiveLink, link.Call, "links are expanded in place, so they cannot be recursive, but %s; to start over, use Goto(\"Root\")",
				describeCycle(callers[slices.Index(callers, link.To):]))
		case linked.unfit:
			z.unfit = true
		default:
			z.states = min(z.states+linked.states, 1<<30)
		}
	}
	z.measuring = false
	if z.unfit {
		return z
	}
	l.descend(d, z, d.Root, 1, countNodes(d.Globals))
	if z.states > maxStates {
		z.refuse(diag.TooLarge, d.Decl.Name, "%s has %d states once its links are expanded, and the limit is %d; "+
			"each link is a copy, so go to one linking state rather than linking again", d.Title(), z.states, maxStates)
	}
	return z
}

func (z *size) refuse(code diag.Code, at diag.Span, format string, args ...any) {
	z.unfit = true
	z.faults.Errorf(code, at, format, args...)
}

func describeCycle(cycle []*def.Definition) string {
	if len(cycle) == 1 {
		return cycle[0].Func.Name() + " links to itself"
	}
	var names []string
	for _, d := range cycle {
		names = append(names, d.Func.Name())
	}
	return names[len(names)-1] + " links to " + strings.Join(names, ", which links to ")
}

// descend finds the longest paths, and reports the first place where one passes a limit. It returns the most nodes
// that can be active with the state, given those that are before it.
func (l *Linker) descend(d *def.Definition, z *size, s *def.State, depth, nodes int) (most int) {
	nodes += countNodes(s.Steps) + len(s.Conditions)
	z.reach(d, s.At, "state "+s.Name, depth, nodes)
	most = nodes
	if s.Link != nil {
		linked := l.sizes[s.Link.To]
		most += linked.pathNodes
		z.reach(d, s.Link.Call, "the link to "+s.Link.To.Func.Name(), depth+linked.depth, most)
	}
	for _, child := range s.Children {
		if most = max(most, l.descend(d, z, child, depth+1, nodes)); child.Region {
			nodes = most // it is active beside those that follow
		}
	}
	return most
}

func (z *size) reach(d *def.Definition, at diag.Span, what string, depth, nodes int) {
	if depth > maxDepth && z.depth <= maxDepth {
		z.refuse(diag.TooLarge, at, "%s nests the states of %s %d deep, and the limit is %d, the root being 1; flatten the tree",
			what, d.Title(), depth, maxDepth)
	}
	if nodes > maxPathNodes && z.pathNodes <= maxPathNodes {
		z.refuse(diag.TooLarge, at, "%s puts %d nodes on one path of %s, and the limit is %d; have fewer nodes do more",
			what, nodes, d.Title(), maxPathNodes)
	}
	z.depth, z.pathNodes = max(z.depth, depth), max(z.pathNodes, nodes)
}

func countNodes(steps []def.Step) int {
	count := 0
	for _, step := range steps {
		if _, ok := step.(*def.Node); ok {
			count++
		}
	}
	return count
}
