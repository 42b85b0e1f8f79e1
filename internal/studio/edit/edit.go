// Package edit turns what a user does in the studio into small changes to Go files.
package edit

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"maps"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/scope"
)

// Op is one thing that a user does to a definition. Each action says which of the other fields it reads.
type Op struct {
	body.Place
	Action string `json:"action"`
	Text   string `json:"text,omitempty"`
	Target string `json:"target,omitempty"` // a state, or the parameter that names one
	To     int    `json:"to,omitempty"`     // a position among siblings, or among items of one kind
	On     bool   `json:"on,omitempty"`

	Args []string `json:"args,omitempty"` // of a call that asks for them
}

// editor makes one edit.
type editor struct {
	patch
	*scope.Definition
	op    Op
	state *def.State
	named map[*ast.CallExpr]bool

	elsewhere map[string]*patch    // to the package's other files, by path
	renamings map[string]*renaming // by import path
}

var actions = map[string]func(*editor) error{
	"addState":     (*editor).addState,
	"renameState":  (*editor).renameState,
	"moveState":    (*editor).moveState,
	"deleteState":  (*editor).deleteState,
	"setContainer": (*editor).setContainer,
	"setSelect":    (*editor).setSelect,
	"add":          (*editor).addItem,
	"remove":       (*editor).removeItem,
	"move":         (*editor).moveItem,
	"name":         (*editor).nameItem,
	"set":          (*editor).setValue,
	"setOption":    (*editor).setOption,
	"setWrapper":   (*editor).setWrapper,
	"addCall":      (*editor).addCall,
	"removeCall":   (*editor).removeCall,
}

// Apply returns what an op does to the definition's file, and then to any others that have to follow.
func Apply(d *scope.Definition, op Op) ([]Change, error) {
	action := actions[op.Action]
	if action == nil {
		return nil, fmt.Errorf("unknown action %q", op.Action)
	}
	e, err := newEditor(d, op)
	if err != nil {
		return nil, err
	}
	if err := action(e); err != nil {
		return nil, err
	}
	after, err := tidy(&e.patch, d.Package, d.Names, d.Decl.Name.Name)
	if err != nil {
		return nil, err
	}
	changes := []Change{{Path: d.File.Path, Before: d.File.Source, After: after}}
	for _, path := range slices.Sorted(maps.Keys(e.elsewhere)) {
		p := e.elsewhere[path]
		if after, err = p.result(); err != nil {
			return nil, err
		}
		changes = append(changes, Change{Path: path, Before: p.source, After: formatNewLines(p.source, after)})
	}
	return e.followConstants(changes)
}

func newEditor(d *scope.Definition, op Op) (*editor, error) {
	state, err := body.StateByID(d.Definition, op.State)
	op.Text = strings.TrimSpace(strings.ReplaceAll(op.Text, "\r\n", "\n"))
	return &editor{
		patch: patch{source: d.File.Source, syntax: d.File.Syntax}, Definition: d, op: op, state: state,
		named: map[*ast.CallExpr]bool{}, elsewhere: map[string]*patch{}, renamings: map[string]*renaming{},
	}, err
}

// parseExpression makes sure that text is one expression, so that it cannot change what stands around it.
func parseExpression(text string) (ast.Expr, error) {
	if text == "" {
		return nil, errors.New("this needs a value")
	}
	parsed, err := parser.ParseExpr(text)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, fmt.Errorf("this is not a Go expression: %s", list[0].Msg)
	}
	// A comment at its end would swallow whatever follows on the line.
	if _, err := parser.ParseExpr("(" + text + ")"); err != nil {
		return nil, errors.New("an expression here cannot end in a // comment or a semicolon")
	}
	return parsed, nil
}

// accept checks an expression, and names each node or payload that it reads and that has no name yet.
func (e *editor) accept(text string) error {
	parsed, err := parseExpression(text)
	if err != nil {
		return err
	}
	for _, name := range freeNames(parsed) {
		call := e.Unnamed(name.Name)
		if call == nil || e.named[call] {
			continue
		}
		e.named[call] = true
		for s := e.state; s != nil; s = s.Parent {
			for _, item := range e.items(s) {
				if len(item.Calls) > 0 && item.Calls[0].Syntax == call {
					e.declare(item, name.Name)
				}
			}
		}
	}
	return nil
}

// freeNames returns the names in an expression that are not selected, a key, or a function literal's parameter.
func freeNames(root ast.Expr) []*ast.Ident {
	var names []*ast.Ident
	bound, params := map[ast.Node]bool{}, map[string]bool{}
	for n := range ast.Preorder(root) {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			bound[n.Sel] = true
		case *ast.KeyValueExpr:
			bound[n.Key] = true
		case *ast.Field:
			for _, name := range n.Names {
				params[name.Name] = true
			}
		case *ast.Ident:
			if !bound[n] && !params[n.Name] {
				names = append(names, n)
			}
		}
	}
	return names
}

// declare gives a name to a node or payload that has none.
func (e *editor) declare(item body.Item, name string) {
	e.splice(e.offset(item.Stmt.Pos()), e.offset(unnamedPart(item.Stmt).Pos()), name+" := ")
}

// unnamedPart returns the right side of a declaration, or the whole of any other statement.
func unnamedPart(stmt ast.Stmt) ast.Node {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		return stmt.Rhs[0]
	case *ast.DeclStmt:
		return stmt.Decl.(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values[0]
	}
	return stmt
}

// qualifiers returns each x of an x.y.
func qualifiers(root ast.Node) []*ast.Ident {
	var names []*ast.Ident
	for n := range ast.Preorder(root) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok {
				names = append(names, name)
			}
		}
	}
	return names
}

func (e *editor) items(s *def.State) []body.Item { return body.Items(e.Definition.Definition, s) }

func (e *editor) item() (body.Item, error) { return e.op.Item(e.Definition.Definition, e.state) }

// put adds lines to a state's body, after a statement or, if that is nil, before them all.
func (e *editor) put(s *def.State, after ast.Stmt, l lines) error {
	if s.Body != nil {
		e.putIn(s.Body, after, l)
		return nil
	}
	if s.Partial {
		return fmt.Errorf("the body of %s is not a function literal; mend that first", s.Name)
	}
	from := e.offset(s.Call.Args[1].Pos())
	outer := e.indent(from)
	e.splice(from, e.offset(s.Call.Args[1].End()), "func() {"+e.placed(l, outer+"\t")+e.newline()+outer+"}")
	return nil
}
