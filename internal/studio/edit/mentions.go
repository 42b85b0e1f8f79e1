package edit

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/scope"
)

// mention is an argument that names a state.
type mention struct {
	at     ast.Expr
	target *def.State
	bare   bool // it takes a child's name, and never a path
}

// renamer changes the names by which a definition declares and mentions its states.
type renamer struct {
	*editor
	mentions []mention
	values   map[types.Object]string // of the constants that it has changed

	// What lies inside a statement that is moving goes to a patch of its own.
	moving ast.Stmt
	inner  *patch
}

// newRenamer goes by syntax, so that it also finds the mentions in statements that have errors.
func (e *editor) newRenamer() *renamer {
	r, paths := &renamer{editor: e, values: map[types.Object]string{}}, scope.PathsOf(e.Definition.Definition, nil)
	for n := range ast.Preorder(e.Decl.Body) {
		call, ok := n.(*ast.CallExpr)
		if !ok || !e.namesStates(call) {
			continue
		}
		for _, arg := range call.Args {
			if target := paths.Find(r.value(arg)); target != nil {
				r.mentions = append(r.mentions, mention{at: arg, target: target})
			}
		}
	}
	for _, s := range e.States {
		if s.LeaveViaCall == nil {
			continue
		}
		arg := s.LeaveViaCall.Args[0]
		if i := slices.IndexFunc(s.Children, func(child *def.State) bool { return child.Name == r.value(arg) }); i >= 0 {
			r.mentions = append(r.mentions, mention{arg, s.Children[i], true})
		}
	}
	return r
}

func (e *editor) namesStates(call *ast.CallExpr) bool {
	name, ok := wordOf(call).(*ast.Ident)
	return ok && body.WordNamed(name.Name).NamesState && body.WordNamed(name.Name).Among != body.Child && e.isOfAnnotations(call)
}

// isOfAnnotations judges a call that did not type-check by the calls before it in its chain.
func (e *editor) isOfAnnotations(call *ast.CallExpr) bool {
	name, _ := wordOf(call).(*ast.Ident)
	if o := e.Package.Info.Uses[name]; o != nil {
		return o.Pkg() != nil && o.Pkg().Path() == def.AnnotationsPath
	}
	selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if !ok {
		return false
	}
	switch before := ast.Unparen(selector.X).(type) {
	case *ast.CallExpr:
		return e.isOfAnnotations(before)
	case *ast.Ident:
		imported, ok := e.lookup(before).(*types.PkgName)
		return ok && imported.Imported().Path() == def.AnnotationsPath
	}
	return false
}

// lookup also finds a name that go/types passed over beside an error.
func (e *editor) lookup(name *ast.Ident) types.Object {
	if o := e.Package.Info.Uses[name]; o != nil {
		return o
	}
	return e.meaning(name.Name, name.Pos())
}

// value returns the string that a constant expression will stand for, or "".
func (r *renamer) value(e ast.Expr) string {
	known := r.Package.Info.Types[e].Value
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		return r.value(e.X) + r.value(e.Y)
	case *ast.BasicLit:
		known = constant.MakeFromLiteral(e.Value, e.Kind, 0)
	case *ast.Ident:
		c, ok := r.lookup(e).(*types.Const)
		if changed, was := r.values[c]; was {
			return changed
		} else if ok {
			known = c.Val()
		}
	}
	if known == nil || known.Kind() != constant.String {
		return ""
	}
	return constant.StringVal(known)
}

// keepMentions rewrites each mention that would no longer name its state, or no longer name only that.
func (r *renamer) keepMentions(paths *scope.Paths) {
	for _, m := range r.mentions {
		text := r.value(m.at)
		if m.bare {
			if path := strings.Split(paths.Shortest(m.target, 1), "."); path[len(path)-1] != text {
				r.respell(m.at, path[len(path)-1], nil)
			}
			continue
		}
		if paths.Find(text) == m.target {
			continue
		}
		wanted := paths.Shortest(m.target, strings.Count(text, ".")+1)
		_, literal := ast.Unparen(m.at).(*ast.BasicLit)
		if above, longer := strings.CutSuffix(wanted, "."+text); longer && !literal {
			r.patchAt(m.at.Pos()).insert(m.at.Pos(), strconv.Quote(above+".")+"+")
		} else {
			r.respell(m.at, wanted, nil)
		}
	}
}

// respell makes an expression stand for a text. A named constant stays, and gets the text as its value, unless a
// definition or another constant has a use for its old one. The use as a state's own name, if given, is no such use.
func (r *renamer) respell(at ast.Expr, text string, declaring ast.Expr) {
	if name, ok := ast.Unparen(at).(*ast.Ident); ok {
		c := r.lookup(name)
		if _, changed := r.values[c]; !changed && r.literalOf(c) != nil && !r.isShared(c, declaring) {
			at, r.values[c] = r.literalOf(c), text
		}
	}
	r.patchAt(at.Pos()).replace(at, strconv.Quote(text))
}

// literalOf returns the literal that gives a constant of this package its value, or nil.
func (r *renamer) literalOf(c types.Object) ast.Expr {
	if c == nil || c.Pkg() != r.Package.Types || r.Package.FileOf(c.Pos()) == nil {
		return nil
	}
	for n := range ast.Preorder(r.Package.FileOf(c.Pos()).Syntax) {
		if spec, ok := n.(*ast.ValueSpec); ok && len(spec.Values) == len(spec.Names) {
			if i := slices.IndexFunc(spec.Names, func(name *ast.Ident) bool { return name.Pos() == c.Pos() }); i >= 0 {
				if literal, ok := spec.Values[i].(*ast.BasicLit); ok {
					return literal
				}
			}
		}
	}
	return nil
}

func (r *renamer) isShared(c types.Object, declaring ast.Expr) bool {
	var users []ast.Node
	for _, d := range r.Package.Directives {
		users = append(users, d.Decl)
	}
	for _, f := range r.Package.Files {
		for _, decl := range f.Syntax.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.CONST {
				users = append(users, decl)
			}
		}
	}
	for _, user := range users {
		for name, o := range r.uses(user) {
			if o == c && (declaring == nil || !holds(declaring, name.Pos())) &&
				!slices.ContainsFunc(r.mentions, func(m mention) bool { return holds(m.at, name.Pos()) }) {
				return true
			}
		}
	}
	return false
}

func (r *renamer) patchAt(pos token.Pos) *patch {
	file := r.Package.FileOf(pos)
	switch {
	case r.moving != nil && holds(r.moving, pos):
		return r.inner
	case file == r.File:
		return &r.patch
	case r.elsewhere[file.Path] == nil:
		r.elsewhere[file.Path] = &patch{source: file.Source, syntax: file.Syntax}
	}
	return r.elsewhere[file.Path]
}
