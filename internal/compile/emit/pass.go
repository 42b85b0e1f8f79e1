package emit

import (
	"cmp"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/plan"
)

// Go stops inlining node methods into a function that has grown past about this many operations.
const functionBudget = 60

// pass is one trip down the active path and back, as nested switches on the leaf. Each state's code stands once, so
// the output grows only as the tree does.
type pass struct {
	*tree
	root *plan.State // of the lane that it keeps to; nil to go through all, to whichever the leaf is in
	leaf *local
	verb string // begins the names of the methods that it is split into

	parameters []parameter // the locals that those methods take
	result     jen.Code    // the type that they return, whose zero says to go on

	count    func(*plan.State) int // the operations that the pass prints in one state
	down, up func(reader) []jen.Code
	weights  map[*plan.State]int // the counts of whole subtrees
	returns  bool                // whatever state is active, so that nothing can follow it
}

// local is a variable that Go refuses to have declared unless it is used.
type local struct {
	name string
	used bool
}

func (l *local) use() *jen.Statement {
	l.used = true
	return jen.Id(l.name)
}

// declare puts the variable's declaration before some code, if that uses it.
func (l *local) declare(value jen.Code, code []jen.Code) []jen.Code {
	if !l.used {
		return code
	}
	return slices.Insert(code, 0, jen.Code(jen.Id(l.name).Op(":=").Add(value)))
}

type parameter struct {
	*local
	of jen.Code
}

func (t *tree) newPass(verb string, root *plan.State, leaf *local, result jen.Code, others ...parameter) *pass {
	none := func(reader) []jen.Code { return nil }
	return &pass{
		tree: t, verb: verb, root: root, leaf: leaf, parameters: slices.Insert(others, 0, parameter{leaf, jen.Id(t.stateType)}), result: result,
		count: func(*plan.State) int { return 0 }, down: none, up: none,
	}
}

func (p *pass) signature() *jen.Statement {
	return jen.ParamsFunc(func(g *jen.Group) {
		for _, one := range p.parameters {
			g.Id(one.name).Add(one.of)
		}
	}).Add(p.result)
}

func (p *pass) run(b *block) []jen.Code {
	p.weights = map[*plan.State]int{}
	for _, s := range slices.Backward(p.program.States) {
		if p.root != nil && s.LaneRoot != p.root {
			continue
		}
		if p.weights[s] += p.count(s); s != p.top() {
			p.weights[s.Above] += p.weights[s]
		}
	}
	return p.state(p.top(), b)
}

func (p *pass) top() *plan.State { return cmp.Or(p.root, p.program.States[0]) }

func (p *pass) state(s *plan.State, b *block) []jen.Code {
	if p.count(s) == 0 {
		return p.siblings(p.nextBelow(s), s.Last, b)
	}
	r := p.reader(s, b)
	return slices.Concat(p.down(r), p.siblings(p.nextBelow(s), s.Last, b), p.up(r))
}

// returnsAt notes that the code of a state ends with a return.
func (p *pass) returnsAt(s *plan.State) { p.returns = p.returns || s == p.top() }

// nextBelow lists the highest states below s that have code in the pass. Those between need no test.
func (p *pass) nextBelow(s *plan.State) (states []*plan.State) {
	for _, child := range s.Below {
		switch {
		case p.weights[child] == 0:
		case p.count(child) > 0:
			states = append(states, child)
		default:
			states = append(states, p.nextBelow(child)...)
		}
	}
	return states
}

func (p *pass) weightOf(states []*plan.State) (total int) {
	for _, s := range states {
		total += p.weights[s]
	}
	return total
}

// siblings runs the code of whichever of the states is active. The leaf is known to be at most highest.
// Cases go from the last state back, since then one comparison each will mostly do.
func (p *pass) siblings(states []*plan.State, highest int, b *block) []jen.Code {
	switch {
	case len(states) == 0:
		return nil
	case len(states) == 1:
		return []jen.Code{jen.If(p.reaches(states[0], highest)).Block(p.state(states[0], b.inner())...)}
	case p.weightOf(states) > functionBudget:
		return []jen.Code{p.search(p.groups(states), b)}
	}
	listed := isWorthListing(states)
	var cases []jen.Code
	for _, s := range slices.Backward(states) {
		labels := []jen.Code{p.reaches(s, highest)}
		if listed {
			labels = nil
			for _, leaf := range p.program.States[s.ID-1 : s.Last] {
				labels = append(labels, stateName(leaf))
			}
		}
		if cases = append(cases, jen.Case(labels...).Block(p.state(s, b.inner())...)); s.Last == highest {
			highest = s.ID - 1
		}
	}
	if listed {
		return []jen.Code{jen.Switch(p.leaf.use()).Block(cases...)}
	}
	return []jen.Code{jen.Switch().Block(cases...)}
}

// isWorthListing says whether to name every leaf in a case: if each state is one, or if Go will make a jump table.
func isWorthListing(states []*plan.State) bool {
	const jumpTable, longestList = 8, 5
	longest := 0
	for _, s := range states {
		longest = max(longest, s.Last-s.ID+1)
	}
	return longest == 1 || len(states) >= jumpTable && longest <= longestList
}

// reaches tests that a state is active, given that the leaf is at most highest.
func (p *pass) reaches(s *plan.State, highest int) jen.Code {
	if s.Last == highest && len(s.Below) > 0 {
		return p.leaf.use().Op(">=").Id(s.Const)
	}
	return p.holds(p.leaf.use(), s)
}

// groups shares out siblings, so that each group fits a function or is a single state.
func (p *pass) groups(states []*plan.State) (groups [][]*plan.State) {
	for len(states) > 0 {
		n, weight := 1, p.weights[states[0]]
		for ; n < len(states) && weight+p.weights[states[n]] <= functionBudget; n++ {
			weight += p.weights[states[n]]
		}
		groups, states = append(groups, states[:n]), states[n:]
	}
	return groups
}

// search halves groups until one is left, and calls a method for that one.
func (p *pass) search(groups [][]*plan.State, b *block) jen.Code {
	if half := len(groups) / 2; half > 0 {
		return jen.If(p.leaf.use().Op("<").Id(groups[half][0].Const)).Block(p.search(groups[:half], b)).Else().Block(p.search(groups[half:], b))
	}
	first, last := groups[0][0], groups[0][len(groups[0])-1]
	inner := p.newBlock()
	var arguments []jen.Code
	for _, one := range p.parameters {
		inner.names.reserve(one.name)
		arguments = append(arguments, one.use())
	}
	body := append(p.siblings(groups[0], len(p.program.States), inner), jen.Return(jen.Lit(0)))
	method := p.helper(p.verb+pathName(first), oneLine("is the part for the states from "+first.Path+" to "+last.Path+"."), p.signature(), body...)
	return ifNonZero(b.inner().local("result"), method.Call(arguments...), returning)
}
