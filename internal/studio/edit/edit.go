// Package edit turns what a user does in the studio into a small change to one Go file.
package edit

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/scope"
)

// Op is one thing that a user does to a definition. Each action says which of the other fields it reads.
type Op struct {
	body.Place
	Action string `json:"action"`
	Text   string `json:"text"`
	Target string `json:"target"` // a state
	To     int    `json:"to"`     // a position among siblings, or among items of one kind
	On     bool   `json:"on"`
}

// editor makes one edit.
type editor struct {
	patch
	*scope.Definition
	op    Op
	state *def.State
	named map[*def.Node]bool
}

var actions = map[string]func(*editor) error{
	"addState":    (*editor).addState,
	"renameState": (*editor).renameState,
	"moveState":   (*editor).moveState,
	"deleteState": (*editor).deleteState,
	"setGroup":    (*editor).setGroup,
	"setSelect":   (*editor).setSelect,
	"add":         (*editor).addItem,
	"remove":      (*editor).removeItem,
	"move":        (*editor).moveItem,
	"name":        (*editor).nameItem,
	"set":         (*editor).setValue,
	"setOption":   (*editor).setOption,
	"addCall":     (*editor).addCall,
	"removeCall":  (*editor).removeCall,
}

// Apply returns the definition's file as an op leaves it.
func Apply(d *scope.Definition, op Op) ([]byte, error) {
	action := actions[op.Action]
	if action == nil {
		return nil, fmt.Errorf("unknown action %q", op.Action)
	}
	state, err := body.StateByID(d.Definition, op.State)
	if err != nil {
		return nil, err
	}
	op.Text = strings.TrimSpace(strings.ReplaceAll(op.Text, "\r\n", "\n"))
	e := &editor{patch: patch{source: d.File.Source, syntax: d.File.Syntax}, Definition: d, op: op, state: state, named: map[*def.Node]bool{}}
	if err := action(e); err != nil {
		return nil, err
	}
	return tidy(&e.patch, d.Package, d.Names, d.Decl.Name.Name)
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

// accept checks an expression, and names each node that it reads and that has no name yet.
func (e *editor) accept(text string) error {
	parsed, err := parseExpression(text)
	if err != nil {
		return err
	}
	for _, name := range qualifiers(parsed) {
		if n := e.Unnamed(name.Name); n != nil && !e.named[n] && n.State.Contains(e.state) {
			e.named[n] = true
			for _, item := range body.Items(e.Definition.Definition, n.State) {
				if item.Kind.IsNode() && item.Nodes[0] == n {
					e.declare(item, name.Name)
				}
			}
		}
	}
	return nil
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
