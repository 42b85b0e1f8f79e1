package check

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"
	"time"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/node"
)

// warnUnitless warns of the constant durations without a unit, in a definition and in the defaults that it uses.
func (p *pass) warnUnitless(d *def.Definition) {
	counts := countsIn(d)
	for _, e := range d.Expressions {
		if !counts[e] {
			ast.Inspect(e, p.visitDuration)
		}
	}
	p.warnUnitlessDefaults(d.Defaults)
	for _, n := range d.Uses {
		p.warnUnitlessDefaults(n.Type.Fields)
	}
}

// countsIn returns the expressions that may be plain numbers: constants, which are judged where they are used, and the
// values of the variables and parameters that are multiplied later.
func countsIn(d *def.Definition) map[ast.Expr]bool {
	counts := map[ast.Expr]bool{}
	for _, c := range d.Constants {
		counts[c.Value] = true
	}
	factors := map[*def.Definition]map[types.Object]bool{d: factorsIn(d)}
	for _, v := range d.Variables {
		if v.SetBy != nil && factors[d][v.Var] {
			counts[v.SetBy.Value] = true
		}
	}
	for _, l := range d.Links {
		if factors[l.To] == nil {
			factors[l.To] = factorsIn(l.To)
		}
		for i, param := range l.To.Params {
			counts[l.Args[i]] = factors[l.To][param]
		}
	}
	return counts
}

// factorsIn returns what a definition multiplies by one of the units of package time.
func factorsIn(d *def.Definition) map[types.Object]bool {
	factors, uses := map[types.Object]bool{}, d.Package.Info.Uses
	add := func(factor, by ast.Expr) {
		name, _ := ast.Unparen(factor).(*ast.Ident)
		if unit, ok := ast.Unparen(by).(*ast.SelectorExpr); ok && isUnit(uses[unit.Sel]) {
			factors[uses[name]] = true
		}
	}
	for _, e := range d.Expressions {
		for n := range ast.Preorder(e) {
			if product, ok := n.(*ast.BinaryExpr); ok && product.Op == token.MUL {
				add(product.X, product.Y)
				add(product.Y, product.X)
			}
		}
	}
	return factors
}

func (p *pass) visitDuration(n ast.Node) bool {
	e, _ := n.(ast.Expr)
	if typed := p.pkg.Info.Types[e]; typed.Value != nil {
		if d, bare := p.unitless(typed.Type, typed.Value, e, p.pkg.Info.Uses); bare {
			p.found.Warnf(diag.DurationWithoutUnit, e, "%s has no unit, so as a duration it is %v; multiply it by one, such as time.Second", types.ExprString(e), d)
		}
		return false
	}
	switch n := n.(type) {
	case *ast.FuncLit:
		return false
	case *ast.BinaryExpr:
		// A factor is a plain number, and so may a quotient be.
		return !isOperation(n, token.MUL, token.QUO) && !isOperation(n.X, token.QUO) && !isOperation(n.Y, token.QUO)
	}
	return true
}

func isOperation(e ast.Expr, operators ...token.Token) bool {
	binary, ok := ast.Unparen(e).(*ast.BinaryExpr)
	return ok && slices.Contains(operators, binary.Op)
}

func (p *pass) warnUnitlessDefaults(fields []*node.Field) {
	for _, f := range fields {
		if f.Default == nil || f.Default.Syntax == nil || p.searched[f.Var()] {
			continue
		}
		p.searched[f.Var()] = true
		d, bare := p.unitless(f.Var().Type(), f.Default.Value, f.Default.Syntax, f.Default.Uses)
		if !bare {
			continue
		}
		if pkg, name := p.sources.Declaration(f.Var()); pkg != nil {
			p.warnIn(pkg, diag.DurationWithoutUnit, name, `the default %q of %s has no unit, so it is %v; give it one, as in "2s" or "2 * time.Second"`,
				f.Default.Text, name.Name, d)
		}
	}
}

// unitless says whether a constant is a duration that is written without a unit, where one would matter: no wait is
// shorter than 0, nor longer than one of centuries.
func (p *pass) unitless(t types.Type, value constant.Value, e ast.Expr, uses map[*ast.Ident]types.Object) (time.Duration, bool) {
	if !node.IsNamed(t, "time", "Duration") {
		return 0, false
	}
	nanoseconds, _ := constant.Int64Val(constant.ToInt(value))
	return time.Duration(nanoseconds), 0 < nanoseconds && nanoseconds < math.MaxInt64/4 && !p.hasUnit(e, uses)
}

// hasUnit says whether a constant expression mentions a unit, itself or through the constants that it names.
func (p *pass) hasUnit(e ast.Node, uses map[*ast.Ident]types.Object) bool {
	for n := range ast.Preorder(e) {
		name, _ := n.(*ast.Ident)
		if c, ok := uses[name].(*types.Const); ok && (isUnit(c) || p.isDeclaredWithUnit(c)) {
			return true
		}
	}
	return false
}

func isUnit(o types.Object) bool {
	c, ok := o.(*types.Const)
	return ok && c.Pkg() != nil && c.Pkg().Path() == "time" && node.IsNamed(c.Type(), "time", "Duration")
}

// isDeclaredWithUnit trusts a constant whose value it cannot find.
func (p *pass) isDeclaredWithUnit(c *types.Const) bool {
	if basic, ok := c.Type().(*types.Basic); ok && basic.Info()&types.IsUntyped != 0 {
		return false
	}
	if known, ok := p.withUnit[c]; ok {
		return known
	}
	p.withUnit[c] = true
	pkg, name := p.sources.Declaration(c)
	if pkg == nil {
		return true
	}
	path, _ := astutil.PathEnclosingInterval(pkg.FileOf(name.Pos()).Syntax, name.Pos(), name.End())
	if spec, ok := path[1].(*ast.ValueSpec); ok && len(spec.Values) == len(spec.Names) {
		p.withUnit[c] = p.hasUnit(spec.Values[slices.Index(spec.Names, name)], pkg.Info.Uses)
	}
	return p.withUnit[c]
}
