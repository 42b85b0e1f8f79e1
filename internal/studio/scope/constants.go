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
		if o := p.Scope().Lookup(name); reach.Object(d.Package.Types, o) && !d.loaded.Sources.IsGenerated(o) {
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
	switch t := g.site.Type; {
	case t == nil:
	case types.Identical(t, types.Typ[types.Bool]):
		offer("constant", "true", "false")
		offer("condition", g.probes("Test", node.Condition)...)
		offer("whether a state is active", g.mentions("In")...)
	case types.Identical(t, types.Typ[types.Float64]):
		offer("consideration", g.probes("Score", node.Consideration)...)
	case isDuration(t):
		offer("time since this state was entered", g.Word("TimeInState")+"()")
		offer("time since the tree started", g.Word("Elapsed")+"()")
	case isRuntime(t, "StateID"):
		offer("state", g.mentions("Target")...)
	case types.Identical(t, types.Universe.Lookup("error").Type()):
		offer("cause of the failure", g.Word("Err")+"()")
	default:
		if signature, ok := t.Underlying().(*types.Signature); ok {
			offer("function literal", g.function(signature))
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

func (g *gatherer) mentions(word string) []string {
	paths := PathsOf(g.Definition.Definition, nil)
	texts := make([]string, min(len(g.States), mostSources))
	for i := range texts {
		texts[i] = g.Word(word) + "(" + strconv.Quote(paths.Shortest(g.States[i], 1)) + ")"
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

// Starter returns a value with which something new can begin.
func (d *Definition) Starter(site Site) string {
	for _, source := range d.Sources(site) {
		if source.Fits && source.Origin != "constant" {
			return source.Text
		}
	}
	return d.zero(site.Type)
}

// function spells a function literal that does nothing.
func (d *Definition) function(signature *types.Signature) string {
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

func isDuration(t types.Type) bool { return types.Unalias(t).String() == "time.Duration" }

// Delegates lists the delegates that are in scope at a site, and the methods that could listen to them.
func (d *Definition) Delegates(site Site) (delegates, methods []string) {
	site.Kind, site.Type = body.Listen, nil
	for _, source := range d.Sources(site) {
		s, isFunction := source.of.(*types.Signature)
		switch {
		case isRuntime(source.of, "Delegate"):
			delegates = append(delegates, source.Text)
		case isFunction && s.Params().Len() == 1 && s.Results().Len() == 0 && isRuntime(node.Deref(s.Params().At(0).Type()), "Context"):
			methods = append(methods, source.Text)
		}
	}
	return delegates, methods
}
