package edit

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/scope"
)

const region = "Region"

var errRoot = errors.New("the root is the function itself, so it cannot be renamed, moved, deleted or made a group")

// addState adds a child named Text at position To. It is a region if Word says so, or if its siblings are.
func (e *editor) addState() error {
	added := &def.State{Name: e.op.Text, Parent: e.state}
	if err := checkChild(added, added.Name, e.state); err != nil {
		return err
	}
	word := string(body.State)
	if siblings := e.state.Children; len(siblings) > 0 && siblings[0].Region || len(siblings) == 0 && e.op.Word == region {
		word = region
	} else if e.op.Word == region {
		return fmt.Errorf("%s has children that are not regions, so it cannot have a region", e.state.Name)
	}
	e.newRenamer().keepMentions(scope.PathsOf(e.Definition.Definition, nil, added))
	return e.putChild(e.state, nil, e.written(fmt.Sprintf("%s(%q, nil)", e.Word(word), added.Name)))
}

// renameState renames a state to Text.
func (e *editor) renameState() error {
	if e.state.Parent == nil {
		return errRoot
	}
	if err := checkChild(e.state, e.op.Text, e.state.Parent); err != nil || e.op.Text == e.state.Name {
		return err
	}
	r, name := e.newRenamer(), e.state.Call.Args[0]
	r.respell(name, e.op.Text, name)
	r.keepMentions(e.pathsWith(e.op.Text, e.state.Parent))
	e.renameConstants(e.op.Text, e.state.Parent)
	return nil
}

// moveState makes a state the child of Target at position To, counted without the state itself.
func (e *editor) moveState() error {
	parent, err := body.StateByID(e.Definition.Definition, e.op.Target)
	switch {
	case err != nil:
		return err
	case e.state.Parent == nil:
		return errRoot
	case e.state.Contains(parent):
		return fmt.Errorf("%s cannot be moved into itself", e.state.Name)
	case parent == e.state.Parent && e.op.To == slices.Index(parent.Children, e.state):
		return nil
	}
	stmt := e.statementOf(e.state)
	if err := checkChild(e.state, e.state.Name, parent); err != nil {
		return err
	}
	if err := e.checkReads(stmt, e.positionAfter(parent, e.childAnchor(parent, e.state))); err != nil {
		return err
	}
	// Mentions inside the state have to change before its text is lifted.
	r := e.newRenamer()
	r.moving, r.inner = stmt, &patch{source: e.source, syntax: e.syntax}
	r.keepMentions(e.pathsWith(e.state.Name, parent))
	e.renameConstants(e.state.Name, parent)
	lifted, start := e.lift(stmt), e.head(e.offset(stmt.Pos()))
	changed, err := r.inner.result()
	if err != nil {
		return err
	}
	lifted.text = string(changed[start : start+len(lifted.text)+len(changed)-len(e.source)])
	return e.putChild(parent, e.state, lifted)
}

// deleteState leaves the transitions that lead to the state, for their diagnostics to point out.
func (e *editor) deleteState() error {
	if e.state.Parent == nil {
		return errRoot
	}
	e.remove(e.statementOf(e.state))
	return nil
}

// setContainer has a state declared by Word, such as Group.
func (e *editor) setContainer() error {
	if e.state.Parent == nil {
		return errRoot
	}
	if body.WordNamed(e.op.Word).Role != body.Container {
		return fmt.Errorf("%q does not declare a state", e.op.Word)
	}
	e.replace(wordOf(e.state.Call), e.op.Word)
	return nil
}

// setSelect sets the selection to Word. The default needs no statement.
func (e *editor) setSelect() error {
	if body.WordNamed(e.op.Word).Role != body.Selection {
		return fmt.Errorf("unknown selection %q", e.op.Word)
	}
	how := def.Selection(slices.Index(body.Names(body.Selection), e.op.Word))
	switch written := body.OfKind(e.items(e.state), body.Select); {
	case how == e.state.Select:
	case len(written) == 0:
		after := e.anchorFor(body.Select)
		return e.put(e.state, after, e.written(e.Word("Select")+"("+e.Word(how.String())+")"))
	case how == def.InOrder && !e.hasComment(written[0].Stmt):
		e.remove(written[0].Stmt)
	case len(written[0].Calls[0].Args) > 0:
		e.replace(written[0].Calls[0].Args[0], e.Word(how.String()))
	}
	return nil
}

func checkChild(s *def.State, name string, parent *def.State) error {
	switch {
	case !token.IsIdentifier(name) || name == "_" || name == "Root":
		return fmt.Errorf("a state's name must be a Go identifier other than Root and _, and %q is not", name)
	case parent.Link != nil && !slices.Contains(parent.Children, s):
		return fmt.Errorf("%s links to %s, so it cannot have other children", parent.Name, parent.Link.To.Name)
	case slices.ContainsFunc(parent.Children, func(c *def.State) bool { return c != s && c.Name == name }):
		return fmt.Errorf("%s already has a child named %s", parent.Name, name)
	}
	return nil
}

func (e *editor) statementOf(s *def.State) ast.Stmt {
	items := e.items(s.Parent)
	return items[slices.IndexFunc(items, func(item body.Item) bool { return item.Child == s })].Stmt
}

// childAnchor returns the statement after which a child goes so as to be at position To, leaving one child aside.
func (e *editor) childAnchor(parent, aside *def.State) (after ast.Stmt) {
	passed := 0
	for _, item := range e.items(parent) {
		if item.Child != nil && item.Child == aside {
			continue
		}
		if item.Child != nil {
			if passed++; passed > e.op.To {
				break
			}
		}
		after = item.Stmt
	}
	return after
}

// putChild keeps the states of a body together, apart from what stands above them.
func (e *editor) putChild(parent, aside *def.State, l lines) error {
	after := e.childAnchor(parent, aside)
	others := slices.DeleteFunc(slices.Clone(parent.Children), func(c *def.State) bool { return c == aside })
	if len(others) > 0 && e.op.To <= 0 && e.putAbove(e.statementOf(others[0]), l) {
		return nil
	}
	l.apart = after != nil && len(others) == 0
	return e.put(parent, after, l)
}

func (e *editor) pathsWith(name string, parent *def.State) *scope.Paths {
	return scope.PathsOf(e.Definition.Definition, func(s *def.State) (string, *def.State) {
		if s == e.state {
			return name, parent
		}
		return s.Name, s.Parent
	})
}

func holds(n ast.Node, pos token.Pos) bool { return n.Pos() <= pos && pos < n.End() }

// wordOf returns the name by which a call names its function or method.
func wordOf(call *ast.CallExpr) ast.Node {
	fun := ast.Unparen(call.Fun)
	if index, ok := fun.(*ast.IndexExpr); ok {
		fun = ast.Unparen(index.X)
	}
	if selector, ok := fun.(*ast.SelectorExpr); ok {
		return selector.Sel
	}
	return fun
}
