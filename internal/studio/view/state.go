package view

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/scope"
)

// reader describes the states of one definition.
type reader struct {
	*describer
	*def.Definition
	ids map[*def.State]string
}

func (r *reader) lines(n ast.Node) [2]int { return [2]int{r.line(n.Pos()), r.line(n.End())} }

func (r *reader) typeName(t types.Type) string {
	if node.IsInvalid(t) {
		return ""
	}
	return diag.TypeName(r.Package.Types, t)
}

func (r *reader) state(s *def.State, parent int) *State {
	out := &State{ID: r.ids[s], Name: s.Name, Parent: parent, Word: string(body.State), Select: s.Select.String(), Lines: r.lines(r.Decl), Items: []Item{}}
	if s.Call != nil {
		out.Word, out.Lines = def.Word(r.Package.Info, s.Call), r.lines(s.Call)
	}
	counts := map[body.Kind]int{}
	for _, item := range body.Items(r.Definition, s) {
		if item.Kind != body.State && item.Kind != body.Blank {
			out.Items = append(out.Items, r.item(s, item, counts[item.Kind]))
			counts[item.Kind]++
		}
	}
	return out
}

func (r *reader) item(s *def.State, item body.Item, index int) Item {
	out := Item{Kind: item.Kind, Index: index, Lines: r.lines(item.Stmt), Calls: []Call{}}
	var names []string
	for _, name := range item.Names {
		names = append(names, name.Name)
	}
	out.Name = strings.Join(names, ", ")
	for _, n := range item.Nodes {
		out.Nodes = append(out.Nodes, r.node(n))
	}
	for n := range ast.Preorder(item.Stmt) {
		if id := r.targetOf(n); id != "" {
			out.Mentions = append(out.Mentions, id)
		}
	}
	switch item.Kind {
	case body.Task, body.GlobalTask, body.Evaluator:
		return out
	case body.Other:
		out.Text = body.Text(r.File, item.Stmt)
	}
	for _, call := range item.Calls {
		out.Calls = append(out.Calls, r.call(call))
	}
	switch item.Kind {
	case body.Link:
		r.link(s.Link, &out)
	case body.Transition:
		r.transition(item.Transition, &out)
	case body.LeaveVia:
		out.Names.State = r.ids[s.WayOut]
	}
	return out
}

func (r *reader) call(call body.Call) Call {
	out := Call{Word: call.Word, Args: []Value{}}
	for i, arg := range call.Args {
		value := Value{Text: body.Text(r.File, arg), Reads: r.reads(arg)}
		if param := body.Param(r.Definition, call, i); param != nil {
			value.Name, value.Type = param.Name(), r.typeName(param.Type())
		} else if !call.TakesType() {
			value.Type = r.typeName(r.Package.Info.TypeOf(arg))
		}
		out.Args = append(out.Args, value)
	}
	return out
}

func (r *reader) node(n *def.Node) Node {
	out := Node{Type: r.typeName(n.Written), At: r.declaration(n.Type.Go.(*types.Named).Obj()), Options: body.Options(n), Fields: []Value{}}
	for i, f := range n.Type.Fields {
		value := Value{Name: body.FieldName(f), Type: r.typeName(f.Var().Type()), Required: f.Role == node.Input && !f.Optional}
		if f.Role != 0 {
			value.Role = f.Role.String()
		}
		if f.Default != nil {
			value.Fallback = f.Default.Text
		}
		if set := n.Set[f]; set != nil {
			value.Text, value.Reads = body.Text(r.File, set), r.reads(set)
		} else if bindings := r.bindings[n.Call]; i < len(bindings) {
			value.Reads = r.supplied(bindings[i])
		}
		if len(value.Reads) > 0 && value.Text == "" {
			value.Fallback = value.Reads[0].Text
		}
		out.Fields = append(out.Fields, value)
	}
	return out
}

// supplied says what the context gives to a field.
func (r *reader) supplied(b link.Binding) []Read {
	context := "context"
	if len(r.Params) > 0 && scope.VariableOrigin(r.Definition, r.Params[0]) == context {
		context = cmp.Or(strings.TrimPrefix(r.Params[0].Name(), "_"), context)
	}
	switch {
	case b.WholeContext:
		return []Read{{Text: context, Origin: "the context itself"}}
	case b.ContextField != nil:
		return []Read{{Text: context + "." + b.ContextField.Name(), Origin: "field of the context", At: r.declaration(b.ContextField)}}
	case b.External != nil:
		return []Read{{Text: context + "." + b.External.Method.Name() + "()", Origin: "method of the context, called at Start", At: r.declaration(b.External.Method)}}
	}
	return nil
}

// reads lists the sources of an expression, each once. What stands in a Test or Score belongs to that node's fields.
func (r *reader) reads(e ast.Expr) []Read {
	var reads []Read
	ast.Inspect(e, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok && r.Probes[call] != nil {
			return false
		}
		read, ok := r.read(n)
		if ok && !slices.ContainsFunc(reads, func(other Read) bool { return other.Text == read.Text }) {
			reads = append(reads, read)
		}
		return !ok
	})
	return reads
}

// read describes a name, or a chain of selectors that starts at one.
func (r *reader) read(n ast.Node) (Read, bool) {
	var first *ast.SelectorExpr
	root := n
	for selector, ok := root.(*ast.SelectorExpr); ok; selector, ok = root.(*ast.SelectorExpr) {
		first, root = selector, selector.X
	}
	name, _ := root.(*ast.Ident)
	o, origin := r.Package.Info.Uses[name], ""
	switch v := o.(type) {
	case *types.Const:
		if v.Pkg() == r.Package.Types {
			origin = "constant " + v.Val().String()
		}
	case *types.Var:
		if origin = scope.VariableOrigin(r.Definition, v); v.Kind() == types.PackageVar {
			origin = "package variable"
		} else if use := r.Nodes[v]; use != nil && first != nil {
			origin = r.memberOrigin(use, first)
		}
	}
	if origin == "" {
		return Read{}, false
	}
	return Read{Text: types.ExprString(n.(ast.Expr)), Origin: origin, At: r.declaration(o)}, true
}

func (r *reader) memberOrigin(use *def.Node, selector *ast.SelectorExpr) string {
	if selection := r.Package.Info.Selections[selector]; selection != nil && selection.Kind() == types.FieldVal {
		if f := use.Type.FieldAt(node.PathOf(selection.Recv(), selection.Index())); f != nil && f.Role != 0 {
			return scope.FieldOrigin(use, f)
		}
	}
	return scope.NodeTitle(use)
}
