package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/plan"
)

// Go stops inlining node methods into a function that has grown past about this many nodes and transitions.
const functionBudget = 60

// pass is one trip down the active path and back, as nested switches on the leaf. Each state's code stands once, so
// the output grows only as the tree does.
type pass struct {
	*tree
	leaf string // the local that holds it
	verb string // begins the names of the methods that it is split into

	parameters []parameter // the locals that those methods take

	count    func(*plan.State) int // the nodes and transitions that the pass handles in one state
	down, up func(reader) []jen.Code
	weights  map[*plan.State]int // the counts of whole subtrees
	returns  bool                // whatever state is active, so that nothing can follow it
}

type parameter struct{ name, of string }

func (t *tree) newPass(verb, leaf string, others ...parameter) *pass {
	none := func(reader) []jen.Code { return nil }
	return &pass{tree: t, verb: verb, leaf: leaf, parameters: append(others, parameter{leaf, t.stateType}), down: none, up: none}
}

func declare(parameters []parameter) (list *jen.Statement, names []string) {
	list = jen.ParamsFunc(func(g *jen.Group) {
		for i, p := range parameters {
			if declared := g.Id(p.name); i+1 == len(parameters) || parameters[i+1].of != p.of {
				declared.Id(p.of)
			}
			names = append(names, p.name)
		}
	})
	return list, names
}

func (p *pass) run(b *block) []jen.Code {
	p.weights = map[*plan.State]int{}
	states := p.program.States
	for i := len(states) - 1; i >= 0; i-- {
		s := states[i]
		if p.weights[s] += p.count(s); s.Above != nil {
			p.weights[s.Above] += p.weights[s]
		}
	}
	return p.state(states[0], b)
}

func (p *pass) state(s *plan.State, b *block) []jen.Code {
	if p.count(s) == 0 {
		return p.siblings(p.nextBelow(s), s.Last, b)
	}
	r := p.reader(s, b)
	return slices.Concat(p.down(r), p.siblings(p.nextBelow(s), s.Last, b), p.up(r))
}

// returnsAt notes that the code of a state ends with a return.
func (p *pass) returnsAt(s *plan.State) { p.returns = p.returns || s.Above == nil }

// nextBelow lists the highest states below s that have code in the pass. Those between need no test.
func (p *pass) nextBelow(s *plan.State) (states []*plan.State) {
	for _, child := range s.Below {
		if p.count(child) > 0 {
			states = append(states, child)
		} else if p.weights[child] > 0 {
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
func (p *pass) siblings(states []*plan.State, highest int, b *block) []jen.Code {
	switch {
	case len(states) == 0:
		return nil
	case len(states) == 1:
		return []jen.Code{when(p.reaches(states[0], highest)).Block(p.state(states[0], b.inner())...)}
	case p.weightOf(states) > functionBudget:
		return []jen.Code{p.search(p.groups(states), b)}
	}
	var cases []jen.Code
	if isWorthListing(states) {
		for _, s := range states {
			var labels []jen.Code
			for _, leaf := range p.program.States[s.ID-1 : s.Last] {
				labels = append(labels, jen.Id(leaf.Const))
			}
			cases = append(cases, jen.Case(labels...).Block(p.state(s, b.inner())...))
		}
		return []jen.Code{jen.Switch(jen.Id(p.leaf)).Block(cases...)}
	}
	// From the last state back, one comparison each will mostly do.
	for _, s := range slices.Backward(states) {
		cases = append(cases, jen.Case(jen.Id(p.reaches(s, highest))).Block(p.state(s, b.inner())...))
		if s.Last == highest {
			highest = s.ID - 1
		}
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

// reaches spells a test that a state is active, given that the leaf is at most highest.
func (p *pass) reaches(s *plan.State, highest int) string {
	if s.Last == highest && len(s.Below) > 0 {
		return p.leaf + " >= " + s.Const
	}
	return p.within(s)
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

// search halves groups until one is left, and calls a method for that one, which returns Unset if the tick is to go on.
func (p *pass) search(groups [][]*plan.State, b *block) jen.Code {
	if half := len(groups) / 2; half > 0 {
		return when(p.leaf + " < " + groups[half][0].Const).Block(p.search(groups[:half], b)).Else().Block(p.search(groups[half:], b))
	}
	first, last := groups[0][0], groups[0][len(groups[0])-1]
	inner, status := p.newBlock(), b.inner().local("status")
	signature, arguments := declare(p.parameters)
	inner.names.reserve(arguments...)
	body := append(p.siblings(groups[0], len(p.program.States), inner), jen.Return(jen.Id(p.runtime("Unset"))))
	method := p.helper(p.verb+load.Raise(first.Name), oneLine("is the part for the states from "+first.Path+" to "+last.Path+"."),
		signature.Id(p.runtime("Status")), body...)
	return jen.If(jen.Id(status).Op(":=").Id(call(method, arguments...)), jen.Id(status+" != "+p.runtime("Unset"))).Block(jen.Return(jen.Id(status)))
}

// within spells a test that a state is active.
func (p *pass) within(s *plan.State) string { return p.holds(p.leaf, s) }

// holds spells a test that a variable names the given state or one below it.
func (t *tree) holds(variable string, s *plan.State) string {
	if len(s.Below) == 0 {
		return variable + " == " + s.Const
	}
	return s.Const + " <= " + variable + " && " + variable + " <= " + t.program.States[s.Last-1].Const
}
