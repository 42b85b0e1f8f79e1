package def

import (
	"go/ast"
	"go/types"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

var optionNames = []string{"Background", "KeepOnReselect", "RestartOnChildChange", "NoTick", "OnlyOnEvents"}

// statefulNode reads a call of Task, GlobalTask or Evaluator.
func (b *body) statefulNode(s *draft, call *ast.CallExpr, word string, v *types.Var) {
	kind, global := node.Task, word != "Task"
	if word == "Evaluator" {
		kind = node.Evaluator
	}
	placed := !global || b.isTopOfTree(s.State)
	if !placed {
		advice := "move it there, or make it a Task of this state"
		if b.def.Kind == load.Subtree {
			advice = "declare it in the tree, and pass the subtree what it needs"
		}
		b.errorf(diag.MisplacedGlobal, call, "%s can stand only at the top level of a tree; %s", word, advice)
	}
	n := b.node(call, kind, &walk{body: b, site: site{state: s.State, global: global && placed}})
	if n == nil {
		s.Partial = true
		return
	}
	n.Var, n.Global = v, global
	if v != nil {
		b.def.Nodes[v] = n
	}
	b.options(n)
	if placed {
		b.addStep(s.State, n, global)
	}
}

func (b *body) options(n *Node) {
	o := &n.Options
	flags := []*bool{&o.Background, &o.KeepOnReselect, &o.RestartOnChildChange, &o.NoTick, &o.OnlyOnEvents}
	for i, e := range n.Call.Args[1:] {
		chosen, ok := b.choice(e, "a task option", 1, optionNames)
		switch {
		case !ok:
			n.Partial = true
		case n.Global && (flags[chosen] == &o.KeepOnReselect || flags[chosen] == &o.RestartOnChildChange):
			b.errorf(diag.GlobalOption, e, "a global task belongs to no state, so it cannot be %s, only Background, NoTick or OnlyOnEvents", optionNames[chosen]).
				Replace("Remove the option", diag.Between(n.Call.Args[i].End(), e.End()), "")
		default:
			*flags[chosen] = true
		}
	}
}

// node reads the literal that is the first argument of a call, walking its values with w. It returns nil if there is none.
func (b *body) node(call *ast.CallExpr, kind node.Kind, w *walk) *Node {
	literal, named := b.nodeLiteral(call, kind)
	if literal == nil {
		return nil
	}
	n := &Node{
		Type:    b.reader.nodes.Read(named, kind, literal.Type),
		Written: b.info.TypeOf(literal),
		Call:    call,
		Literal: literal,
		State:   w.state,
		Set:     map[*node.Field]ast.Expr{},
	}
	b.def.Uses = append(b.def.Uses, n)
	if kind == node.Condition && !w.ignored {
		w.conditions = append(w.conditions, n)
	}
	b.adopt(n)
	if n.Partial = !b.fields(n, literal, nil, w); !n.Partial {
		b.requireInputs(n)
	}
	return n
}

// adopt makes the faults of a node's type those of the definition.
func (b *body) adopt(n *Node) {
	t := n.Type
	if t.Kind >= node.Condition && t.Methods&(node.Test|node.Score) == 0 {
		return // Go has refused the call.
	}
	b.elsewhere = append(b.elsewhere, t.Diagnostics...)
	b.dependOnFields(t.Go, taggedOrEmbedded, n.Literal.Type)
	for _, method := range t.Declared {
		b.dependOnMember(method, n.Literal.Type)
	}
	if t.Inert {
		fault := b.errorf(diag.NoMethods, n.Literal.Type, "%s has none of the methods of %s; give it %s",
			b.typeName(n.Written), article(t.Kind), diag.Enumerate(t.Kind.MethodNames(), "or"))
		if t.Instead != 0 {
			fault.Message += ", or use it as " + article(t.Instead)
		}
	}
}

func article(kind node.Kind) string {
	if kind == node.Evaluator {
		return "an evaluator"
	}
	return "a " + kind.String()
}
