package access

import (
	"go/ast"
	"go/types"
	"strings"
)

// Place is a variable, or what is reached from it through fields, pointers and indexes.
type Place struct {
	Root *types.Var
	Path string // each step ends in a dot: "*.Jobs.[]." for p.Jobs[i]
}

// Mention is a place as it is written.
type Mention struct {
	Place
	Syntax ast.Expr
}

// Changes says whether assigning to p changes what is read from the other place.
func (p Place) Changes(read Place) bool {
	rest, inside := strings.CutPrefix(p.Path, read.Path)
	return p.Root == read.Root && (strings.HasPrefix(read.Path, p.Path) || inside && !strings.ContainsAny(rest, "*["))
}

// PlaceOf returns the place that an expression is, if it is one.
func PlaceOf(info *types.Info, e ast.Expr) (Place, bool) {
	step := func(from ast.Expr, path string) (Place, bool) {
		p, ok := PlaceOf(info, from)
		return Place{p.Root, p.Path + path}, ok
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, ok := info.Uses[e].(*types.Var)
		return Place{Root: v}, ok && !v.IsField()
	case *ast.StarExpr:
		return step(e.X, "*.")
	case *ast.IndexExpr:
		if index := info.Types[e.Index].Value; index != nil {
			return step(e.X, "["+index.ExactString()+"].")
		}
		return step(e.X, "[].")
	case *ast.SelectorExpr:
		if s := info.Selections[e]; s == nil {
			return PlaceOf(info, e.Sel)
		} else if s.Kind() == types.FieldVal {
			return step(e.X, fieldPath(s))
		}
	}
	return Place{}, false
}

// fieldPath spells out the embedded structs and the pointers that a selector goes through.
func fieldPath(s *types.Selection) (path string) {
	t := s.Recv()
	for _, i := range s.Index() {
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			t, path = pointer.Elem(), path+"*."
		}
		owner, ok := t.Underlying().(*types.Struct)
		if !ok {
			break
		}
		t, path = owner.Field(i).Type(), path+owner.Field(i).Name()+"."
	}
	return path
}

// Mentions returns the places in an expression: for a.b[i], that and i, but not a.
func Mentions(info *types.Info, e ast.Expr) []Mention {
	var all []Mention
	inner := map[ast.Expr]bool{}
	for n := range ast.Preorder(e) {
		e, _ := n.(ast.Expr)
		p, ok := PlaceOf(info, e)
		if !ok {
			continue
		}
		if !inner[e] {
			all = append(all, Mention{p, e})
		}
		switch e := e.(type) {
		case *ast.ParenExpr:
			inner[e.X] = true
		case *ast.StarExpr:
			inner[e.X] = true
		case *ast.IndexExpr:
			inner[e.X] = true
		case *ast.SelectorExpr:
			inner[e.X], inner[e.Sel] = true, true
		}
	}
	return all
}

// Assignments returns the places that a piece of syntax assigns to, also through pointers, slices and maps.
func Assignments(info *types.Info, syntax ast.Node) []Mention {
	var all []Mention
	for n := range ast.Preorder(syntax) {
		for _, target := range assigned(n) {
			if p, ok := PlaceOf(info, target); ok {
				all = append(all, Mention{p, target})
			}
		}
	}
	return all
}

// Part returns the place that a path leads to from e, or else all the places that this part of e mentions.
func Part(info *types.Info, e ast.Expr, path string) []Place {
	e, path = Element(e, path)
	if p, ok := PlaceOf(info, e); ok {
		return []Place{{p.Root, p.Path + path}}
	}
	var all []Place
	for _, m := range Mentions(info, e) {
		all = append(all, m.Place)
	}
	return all
}

// Element follows a path into &x and keyed literals as far as it can. It returns what it found, and the rest of the path.
func Element(e ast.Expr, path string) (ast.Expr, string) {
	step, rest, _ := strings.Cut(path, ".")
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		if step == "*" {
			return Element(e.X, rest)
		}
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && types.ExprString(pair.Key) == step {
				return Element(pair.Value, rest)
			}
		}
	}
	return e, path
}
