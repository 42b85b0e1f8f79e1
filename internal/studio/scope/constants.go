package scope

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/reach"
	"github.com/stgen/stgen/internal/studio/body"
)

// packageLevel adds the constants, variables and functions of this package, and the constants of the wanted type.
func (g *gatherer) packageLevel() {
	own := g.Package.Types
	inner := own.Scope().Innermost(g.site.Pos)
	for c := range g.Constants {
		if _, seen := inner.LookupParent(c.Name(), g.site.Pos); seen == c && g.claim(c.Name()) {
			g.constant(c.Name(), c)
		}
	}
	for _, o := range g.members(own) {
		switch o := o.(type) {
		case *types.Const:
			if g.claim(o.Name()) {
				g.constant(o.Name(), o)
			}
		case *types.Var:
			if g.claim(o.Name()) {
				g.add(o.Name(), o.Type(), "package variable")
			}
		case *types.Func:
			if _, wanted := underlying(g.site.Type).(*types.Signature); wanted && g.fits(o.Type()) && g.claim(o.Name()) {
				g.add(o.Name(), o.Type(), "function")
			}
		}
	}
	named, ok := g.site.Type.(interface{ Obj() *types.TypeName })
	if !ok || named.Obj().Pkg() == nil || named.Obj().Pkg() == own || !g.Reaches(named.Obj().Pkg()) {
		return
	}
	for _, o := range g.members(named.Obj().Pkg()) {
		if c, ok := o.(*types.Const); ok && types.Identical(c.Type(), g.site.Type) {
			g.constant(g.Qualified(c.Pkg().Path(), c.Name()), c)
		}
	}
}

// constant adds a constant. An untyped one fits only if its value does.
func (g *gatherer) constant(text string, c *types.Const) {
	g.add(text, c.Type(), "constant")
	added := &g.found[len(g.found)-1]
	basic, ok := underlying(g.site.Type).(*types.Basic)
	if ok && added.Fits && types.Default(c.Type()) != c.Type() {
		conversion := &ast.CallExpr{Fun: ast.NewIdent(basic.Name()), Args: []ast.Expr{ast.NewIdent(c.Name())}}
		added.Fits = types.CheckExpr(g.Package.Fset, g.Package.Types, g.site.Pos, conversion, nil) == nil
	}
}

// members lists what a definition can mention of a package.
func (d *Definition) members(p *types.Package) []types.Object {
	var members []types.Object
	for _, name := range p.Scope().Names() {
		if o := p.Scope().Lookup(name); reach.Object(d.Package.Types, o) && !d.Loaded.Sources.IsGenerated(o) {
			members = append(members, o)
		}
	}
	return members
}

// builtIn adds what annotations and Go itself have of the wanted type.
func (g *gatherer) builtIn() {
	offer := func(origin string, texts ...string) {
		for _, text := range texts {
			g.found = append(g.found, Source{Text: text, Type: g.Type(g.site.Type), Origin: origin, Fits: true})
		}
	}
	t := g.site.Type
	if t == nil {
		return
	}
	switch signature, isFunction := t.Underlying().(*types.Signature); {
	case types.Identical(t, types.Typ[types.Bool]):
		offer("constant", "true", "false")
		offer("condition", g.probes("Test", node.Condition)...)
	case types.Identical(t, types.Typ[types.Float64]):
		offer("consideration", g.probes("Score", node.Consideration)...)
	case isFunction:
		offer("function literal", g.functionLiteral(signature))
	}
	for _, word := range body.Words {
		if word.Gives != t.String() && word.Gives != types.Unalias(t).String() {
			continue
		}
		args := []string{word.Starter}
		if word.NamesState {
			args = g.stateNames(word, g.site.State)
		}
		for _, arg := range args {
			offer(word.Hint, g.Word(word.Name)+"("+arg+")")
		}
	}
}

func (g *gatherer) probes(word string, kind node.Kind) []string {
	var texts []string
	for _, entry := range g.nodeTypes(kind) {
		if len(entry.TypeParams) == 0 {
			texts = append(texts, g.Word(word)+"("+entry.Text+"{})")
		}
	}
	return texts
}

// eventTypes lists the types of the user's packages that are not nodes.
func (d *Definition) eventTypes() []Source {
	var found []Source
	for _, p := range d.userPackages() {
		for _, o := range d.members(p) {
			named, ok := o.Type().(*types.Named)
			if _, isType := o.(*types.TypeName); isType && ok && named.TypeParams() == nil && p.Path() != NodesPath && !d.isNode(named) {
				found = append(found, Source{Text: d.Type(named), Origin: "type in package " + p.Name(), Fits: true})
			}
		}
	}
	return append(found, Source{Text: "any", Origin: "every event", Fits: true})
}

// functionLiteral spells a function literal that does nothing.
func (d *Definition) functionLiteral(signature *types.Signature) string {
	var params, results, zeros []string
	for i, param := range slices.Collect(signature.Params().Variables()) {
		name, spelt := "arg"+strconv.Itoa(i+1), d.Type(param.Type())
		if signature.Variadic() && i == signature.Params().Len()-1 {
			spelt = "..." + strings.TrimPrefix(spelt, "[]")
		}
		if token.IsIdentifier(param.Name()) {
			name = param.Name()
		}
		params = append(params, name+" "+spelt)
	}
	for result := range signature.Results().Variables() {
		results, zeros = append(results, d.Type(result.Type())), append(zeros, d.zero(result.Type()))
	}
	head := "func(" + strings.Join(params, ", ") + ")"
	if len(results) == 0 {
		return head + " {}"
	}
	return head + " (" + strings.Join(results, ", ") + ") { return " + strings.Join(zeros, ", ") + " }"
}

func (d *Definition) zero(t types.Type) string {
	switch u := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return d.Type(t) + "{}"
	case *types.Basic:
		switch {
		case u.Info()&types.IsBoolean != 0:
			return "false"
		case u.Info()&types.IsString != 0:
			return `""`
		}
		return "0"
	}
	return "nil"
}

func underlying(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	return t.Underlying()
}
