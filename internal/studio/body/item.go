// Package body presents a state's body as a list of items, one for each statement, which the studio shows and edits.
package body

import (
	"go/ast"
	"go/token"
	"slices"
	"sort"

	"github.com/stgen/stgen/internal/compile/def"
)

// Kind says what a statement is. For a lone call from annotations it is the function's name, such as EnterIf.
type Kind string

// The kinds that the studio treats specially.
const (
	State      Kind = "State" // a Group too
	Task       Kind = "Task"
	GlobalTask Kind = "GlobalTask"
	Evaluator  Kind = "Evaluator"
	EnterOn    Kind = "EnterOn"
	EnterIf    Kind = "EnterIf"
	Utility    Kind = "Utility"
	Select     Kind = "Select"
	Listen     Kind = "Listen"
	LeaveVia   Kind = "LeaveVia"
	Transition Kind = "Transition"
	Link       Kind = "Link"
	Variable   Kind = "Variable"
	Blank      Kind = "Blank" // _ = x
	Other      Kind = "Other" // constants, and whatever stgen refuses
)

// IsNode says whether items of the kind declare a node.
func (k Kind) IsNode() bool { return k == Task || k == GlobalTask || k == Evaluator }

// Item is one statement of a body.
type Item struct {
	Kind  Kind
	Stmt  ast.Stmt
	Names []*ast.Ident // that it declares
	Calls []Call       // a transition's chain; for most other kinds just one
	Nodes []*def.Node  // in the order written, those in Test and Score too

	Child      *def.State
	Transition *def.Transition
}

// Call is one call of an item, or the right side of a declaration.
type Call struct {
	Word   string
	Syntax *ast.CallExpr // nil for a declaration
	Args   []ast.Expr    // the type argument, if TakesType
}

// TakesType says whether the call's one argument is a type in brackets.
func (c Call) TakesType() bool { return c.Word == "OnEvent" || c.Word == string(EnterOn) }

// Items returns the statements of a state's body.
func Items(d *def.Definition, s *def.State) []Item {
	if s.Body == nil {
		return nil
	}
	known := map[*ast.CallExpr]Item{}
	for _, child := range s.Children {
		known[child.Call] = Item{Kind: State, Child: child}
	}
	for _, t := range slices.Concat(s.Transitions, s.Lent) {
		known[t.Call] = Item{Kind: Transition, Transition: t, Calls: chain(d, t.Call)}
	}
	if s.Link != nil {
		known[s.Link.Call] = Item{Kind: Link, Calls: []Call{{Syntax: s.Link.Call, Args: s.Link.Call.Args}}}
	}
	items := make([]Item, 0, len(s.Body.List))
	for _, stmt := range s.Body.List {
		if _, empty := stmt.(*ast.EmptyStmt); empty {
			continue
		}
		item := classify(d, stmt, known)
		if item.Stmt = stmt; item.Kind != State {
			item.Nodes = nodesIn(d, stmt)
		}
		if item.Kind.IsNode() && (len(item.Nodes) == 0 || item.Nodes[0].Call != item.Calls[0].Syntax) {
			item.Kind, item.Calls = Other, nil
		}
		items = append(items, item)
	}
	return items
}

// OfKind returns the items of one kind.
func OfKind(items []Item, kind Kind) []Item {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return item.Kind != kind })
}

func classify(d *def.Definition, stmt ast.Stmt, known map[*ast.CallExpr]Item) Item {
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		call, _ := ast.Unparen(stmt.X).(*ast.CallExpr)
		if item, ok := known[call]; ok {
			return item
		}
		if c := callOf(d, stmt.X); Rank(Kind(c.Word)) > 0 && Kind(c.Word) != State {
			return Item{Kind: Kind(c.Word), Calls: []Call{c}}
		}
	case *ast.AssignStmt:
		var names []*ast.Ident
		for _, left := range stmt.Lhs {
			if name, ok := left.(*ast.Ident); ok && (name.Name == "_" || stmt.Tok == token.DEFINE) {
				names = append(names, name)
			}
		}
		if len(names) == len(stmt.Lhs) {
			return declaration(d, names, stmt.Rhs)
		}
	case *ast.DeclStmt:
		if decl := stmt.Decl.(*ast.GenDecl); decl.Tok == token.VAR && len(decl.Specs) == 1 {
			spec := decl.Specs[0].(*ast.ValueSpec)
			return declaration(d, spec.Names, spec.Values)
		}
	}
	return Item{Kind: Other}
}

func declaration(d *def.Definition, names []*ast.Ident, values []ast.Expr) Item {
	names = slices.DeleteFunc(slices.Clone(names), func(name *ast.Ident) bool { return name.Name == "_" })
	if len(values) == 1 {
		if c := callOf(d, values[0]); Kind(c.Word).IsNode() || Kind(c.Word) == EnterOn {
			return Item{Kind: Kind(c.Word), Names: names, Calls: []Call{c}}
		} else if WordNamed(c.Word).Role == Wrapper && len(names) > 0 {
			return Item{Kind: Variable, Names: names, Calls: []Call{c}}
		}
	}
	item := Item{Kind: Variable, Names: names, Calls: []Call{{Args: values}}}
	if len(names) == 0 {
		item.Kind = Blank
	}
	return item
}

func callOf(d *def.Definition, e ast.Expr) Call {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok {
		return Call{}
	}
	c := Call{Word: def.Word(d.Package.Info, call), Syntax: call, Args: call.Args}
	if index, ok := ast.Unparen(call.Fun).(*ast.IndexExpr); ok && c.TakesType() {
		c.Args = []ast.Expr{index.Index}
	}
	return c
}

// chain returns the calls of a transition, from its trigger on.
func chain(d *def.Definition, last ast.Expr) []Call {
	var calls []Call
	for c := callOf(d, last); c.Word != ""; c = callOf(d, last) {
		calls = append(calls, c)
		for last = ast.Unparen(c.Syntax.Fun); ; {
			selector, ok := last.(*ast.SelectorExpr)
			if !ok {
				break
			}
			last = ast.Unparen(selector.X)
		}
	}
	slices.Reverse(calls)
	return calls
}

func nodesIn(d *def.Definition, stmt ast.Stmt) []*def.Node {
	from := func(pos token.Pos) int {
		return sort.Search(len(d.Uses), func(i int) bool { return d.Uses[i].Call.Pos() >= pos })
	}
	return d.Uses[from(stmt.Pos()):from(stmt.End())]
}

// Options lists the task options that a node has.
func Options(n *def.Node) []string {
	var set []string
	o := n.Options
	for i, on := range []bool{o.Background, o.KeepOnReselect, o.RestartOnChildChange, o.NoTick, o.OnlyOnEvents} {
		if on {
			set = append(set, Names(Option)[i])
		}
	}
	return set
}
