package emit

import (
	"go/constant"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/reach"
	"github.com/stgen/stgen/internal/outline"
)

// definitions returns the tree's own, and each that it links to.
func (t *tree) definitions() []*def.Definition { return t.program.Tree.Def.WithLinked() }

// addAssumptions lists the types of the tree's nodes and parameters, for the engine to check as the tree first starts.
// Each is listed once and in a fixed order, so that one more state adds nothing.
func (t *tree) addAssumptions(r *row) {
	rows := map[string]jen.Code{}
	assume := func(subject types.Type, use string) {
		if named, ok := types.Unalias(subject).(*types.Named); ok && load.IsOwn(named.Obj().Pkg()) {
			return // a later release may mend a ready-made node, and keeps old output working
		}
		if _, ok := reach.Type(t.pkg.Types, subject); ok {
			rows[types.TypeString(subject, nil)+" "+use] = t.assumptionRow(subject, use)
		}
	}
	for _, d := range t.definitions() {
		for _, n := range d.Uses {
			assume(n.Written, useOf(n))
		}
		if d.Kind == load.Tree && len(d.Params) == 2 {
			assume(node.Deref(d.Params[1].Type()), outline.Parameters)
		}
	}
	addList(r, "Assumes", t.abi("Assumption"), slices.Sorted(maps.Keys(rows)), func(key string) jen.Code { return rows[key] })
}

// useOf is "" for a node that has only the one method which generated code calls.
func useOf(n *def.Node) string {
	if kind := n.Type.Kind; kind == node.Task || kind == node.Evaluator || slices.Contains(n.State.Conditions, n) {
		return kind.String()
	}
	return ""
}

func (t *tree) assumptionRow(subject types.Type, use string) jen.Code {
	var r row
	r.add("Type", jen.Parens(jen.Op("*").Id(t.typeName(subject))).Call(jen.Nil()))
	if use != "" {
		r.add("As", jen.Lit(use))
	}
	if has := outlineOf(subject, use); has != nil {
		r.add("Has", jen.Index().Id(t.builtin("string")).ValuesFunc(func(g *jen.Group) {
			for _, line := range has {
				g.Lit(line)
			}
		}))
	}
	return jen.Values(r...)
}

func outlineOf(t types.Type, use string) []string {
	methods := outline.MethodLines(use, func(name string) (int, bool) {
		found, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		if method, ok := found.(*types.Func); ok {
			return method.Signature().Results().Len(), true
		}
		return 0, false
	})
	return append(methods, outline.FieldLines(use, t, outlineFields)...)
}

func outlineFields(t types.Type) (fields []outline.Field[types.Type]) {
	structure, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && i < structure.NumFields(); i++ {
		f := structure.Field(i)
		fields = append(fields, outline.Field[types.Type]{
			Name: f.Name(), Tag: reflect.StructTag(strings.TrimSpace(structure.Tag(i))),
			Type: node.Deref(f.Type()), Pointer: isPointer(f.Type()), Embedded: f.Embedded(),
		})
	}
	return fields
}

// constantChecks returns a function that compiles only while each constant that is frozen into the tree's code has the
// value that it had. It returns none if there is no such constant that this package can name.
func (t *tree) constantChecks() []jen.Code {
	frozen := slices.Clone(t.program.Tree.FrozenBySchemas)
	for _, d := range t.definitions() {
		frozen = append(frozen, d.Frozen...)
	}
	checks := map[string]jen.Code{}
	for _, f := range frozen {
		if c := f.Constant; reach.Object(t.pkg.Types, c) && exactly(c.Val()) != nil {
			checks[t.object(c)] = jen.Id("_").Op("=").Map(jen.Id(t.builtin("bool"))).Id(t.builtin("int")).Values(
				jen.Id(t.builtin("false")).Op(":").Lit(0),
				jen.Id(t.object(c)).Op("==").Add(exactly(c.Val())).Op(":").Lit(0))
		}
	}
	if len(checks) == 0 {
		return nil
	}
	return []jen.Code{jen.Commentf(`A "duplicate key false" below means that a constant of %s has changed: run stgen again.`, t.program.Tree.Def.Name).
		Line().Func().Id("_").Params().BlockFunc(func(g *jen.Group) {
		for _, name := range slices.Sorted(maps.Keys(checks)) {
			g.Add(checks[name])
		}
	})}
}

// exactly spells the value of a constant, or is nil for one that can be no part of a name, a choice or a length.
func exactly(value constant.Value) jen.Code {
	if value.Kind() == constant.String {
		return jen.Lit(constant.StringVal(value))
	}
	if whole := constant.ToInt(value); whole.Kind() == constant.Int {
		return jen.Id(whole.ExactString())
	}
	if value.Kind() == constant.Float && constant.Num(value).Kind() == constant.Int {
		return jen.Id(constant.Num(value).ExactString() + ".0").Op("/").Id(constant.Denom(value).ExactString())
	}
	return nil
}
