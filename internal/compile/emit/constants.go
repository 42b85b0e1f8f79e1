package emit

import (
	"go/ast"
	"go/constant"
	"go/types"
	"strconv"
	"strings"
	"time"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/reach"
)

// localConstant declares a constant of a definition's body again, at the top level, where it can stay untyped.
func (r reader) localConstant(c *types.Const) string {
	if name, known := r.constants[c]; known {
		return name
	}
	written := r.definition().Constants[c]
	name := r.global(r.definition().Name + load.Raise(c.Name()))
	r.constants[c] = name
	r.plain, r.iota = true, jen.Lit(written.Iota)
	declaration := jen.Const().Id(name)
	if written.Type != nil {
		declaration.Add(r.lower(written.Type).code)
	}
	declaration.Op("=").Add(r.lower(written.Value).code)
	comment := jen.Commentf("%s is the constant %s of %s.", name, c.Name(), r.definition().Func.Name())
	r.constantDecls = append(r.constantDecls, comment.Line().Add(declaration))
	return name
}

// defaultOf spells a field's default: as it was written if this package can, so that it follows the constants that it
// names, and else as its value.
func (f *file) defaultOf(field *node.Field) jen.Code {
	d, t := field.Default, field.Var().Type()
	switch {
	case d.Syntax != nil && f.canName(d):
		return f.carryDefault(d, source{[]byte(strings.TrimSpace(d.Text)), d.Syntax.Pos()}, d.Syntax)
	case types.IsInterface(t):
		return f.convert(d.Type, literal(d.Value, d.Type))
	case node.IsNamed(t, "time", "Duration"):
		return f.duration(d.Value)
	}
	return literal(d.Value, t)
}

func (f *file) canName(d *node.Default) bool {
	for _, o := range d.Uses {
		_, isPackage := o.(*types.PkgName)
		if !isPackage && !reach.Object(f.pkg.Types, o) || o.Parent() == types.Universe && f.pkg.Shadows(o.Name()) {
			return false
		}
	}
	return true
}

func (f *file) carryDefault(d *node.Default, from source, n ast.Node) jen.Code {
	if o := packageLevel(d.Uses, n); o != nil {
		return jen.Id(f.object(o))
	}
	parts := partsOf(n)
	codes := make([]jen.Code, len(parts))
	for i, part := range parts {
		codes[i] = f.carryDefault(d, from, part)
	}
	return from.splice(n, parts, codes)
}

// packageLevel returns the package-level object that a name or a qualified name stands for, or nil.
func packageLevel(uses map[*ast.Ident]types.Object, n ast.Node) types.Object {
	switch n := n.(type) {
	case *ast.SelectorExpr:
		if qualifier, ok := n.X.(*ast.Ident); ok {
			if _, isPackage := uses[qualifier].(*types.PkgName); isPackage {
				return uses[n.Sel]
			}
		}
	case *ast.Ident:
		if o := uses[n]; reach.IsPackageLevel(o) {
			return o
		}
	}
	return nil
}

func (f *file) duration(value constant.Value) jen.Code {
	nanoseconds, _ := constant.Int64Val(constant.ToInt(value))
	for _, unit := range []struct {
		name string
		size time.Duration
	}{{"Hour", time.Hour}, {"Minute", time.Minute}, {"Second", time.Second}, {"Millisecond", time.Millisecond}} {
		if nanoseconds != 0 && nanoseconds%int64(unit.size) == 0 {
			return jen.Id(strconv.FormatInt(nanoseconds/int64(unit.size), 10)).Op("*").Id(f.time(unit.name))
		}
	}
	return jen.Id(strconv.FormatInt(nanoseconds, 10))
}

// literal spells the value of a constant of type t.
func literal(value constant.Value, t types.Type) jen.Code { return jen.Id(literalText(value, t)) }

func literalText(value constant.Value, t types.Type) string {
	basic := types.Default(t).Underlying().(*types.Basic)
	float := func(part constant.Value) string {
		if basic.Kind() == types.Float32 || basic.Kind() == types.Complex64 {
			rounded, _ := constant.Float32Val(part)
			return strconv.FormatFloat(float64(rounded), 'g', -1, 32)
		}
		rounded, _ := constant.Float64Val(part)
		return strconv.FormatFloat(rounded, 'g', -1, 64)
	}
	switch info := basic.Info(); {
	case info&types.IsInteger != 0:
		return constant.ToInt(value).ExactString()
	case info&types.IsFloat != 0:
		return float(constant.ToFloat(value))
	case info&types.IsComplex != 0:
		return "(" + float(constant.Real(value)) + " + " + float(constant.Imag(value)) + "i)"
	}
	return value.ExactString()
}
