package reach

import (
	"cmp"
	"go/types"
	"slices"
	"strings"
)

// Type returns a type identical to t that is built only from names that from can write. An alias is kept if from
// can name it. Where a name is out of reach, an alias declared in from or in a package that it imports stands in.
// A predeclared type that from shadows, and has no other name for, becomes its alias in abi.
func Type(from *types.Package, t types.Type) (types.Type, bool) {
	w := writer{from: from}
	written := w.write(types.Default(t))
	return written, written != nil
}

// writer rebuilds types. Its methods return nil for one that cannot be written.
type writer struct{ from *types.Package }

func (w writer) write(t types.Type) types.Type {
	if written := w.spell(t); written != nil {
		return written
	}
	if written := w.standIn(t); written != nil || !isPredeclared(t) {
		return written
	}
	name := types.Unalias(t).String()
	return types.NewAlias(types.NewTypeName(0, abi, strings.ToUpper(name[:1])+name[1:], nil), t)
}

// ABIPath is the import path of the package that generated code calls.
const ABIPath = "github.com/stgen/stgen/runtime/abi"

var abi = types.NewPackage(ABIPath, "abi")

func isPredeclared(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return t.Kind() != types.Invalid && t.Info()&types.IsUntyped == 0
	case *types.Named:
		return t.Obj().Pkg() == nil
	}
	return false
}

func (w writer) spell(t types.Type) types.Type {
	switch t := t.(type) {
	case *types.Basic:
		return w.basic(t)
	case *types.Alias:
		if written := w.named(t, t.Obj(), t.Origin(), t.TypeArgs()); written != nil {
			return written
		}
		return w.spell(t.Rhs())
	case *types.Named:
		return w.named(t, t.Obj(), t.Origin(), t.TypeArgs())
	case *types.Pointer:
		return w.around(t.Elem(), func(e types.Type) types.Type { return types.NewPointer(e) })
	case *types.Slice:
		return w.around(t.Elem(), func(e types.Type) types.Type { return types.NewSlice(e) })
	case *types.Array:
		return w.around(t.Elem(), func(e types.Type) types.Type { return types.NewArray(e, t.Len()) })
	case *types.Chan:
		return w.around(t.Elem(), func(e types.Type) types.Type { return types.NewChan(t.Dir(), e) })
	case *types.Map:
		return w.around(t.Key(), func(k types.Type) types.Type {
			return w.around(t.Elem(), func(e types.Type) types.Type { return types.NewMap(k, e) })
		})
	case *types.Signature:
		return w.signature(t)
	case *types.Struct:
		return w.structure(t)
	case *types.Interface:
		return w.methodSet(t)
	}
	return nil
}

func (w writer) around(inner types.Type, build func(types.Type) types.Type) types.Type {
	if inner = w.write(inner); inner == nil {
		return nil
	}
	return build(inner)
}

// basic also tries a type's other name, as byte is for uint8.
func (w writer) basic(t *types.Basic) types.Type {
	if t.Kind() == types.UnsafePointer {
		return t
	}
	for _, name := range []string{t.Name(), types.Typ[t.Kind()].Name(), "byte", "rune"} {
		o, ok := types.Universe.Lookup(name).(*types.TypeName)
		if ok && types.Identical(o.Type(), t) && Object(w.from, o) {
			return o.Type()
		}
	}
	return nil
}

func (w writer) named(t types.Type, name *types.TypeName, origin types.Type, args *types.TypeList) types.Type {
	local := name.Pkg() != nil && name.Pkg().Scope().Lookup(name.Name()) == nil
	if local || isCgo(name) || !Object(w.from, name) {
		return nil
	}
	if args.Len() == 0 {
		return t
	}
	return w.instance(origin, args)
}

func (w writer) instance(generic types.Type, args *types.TypeList) types.Type {
	written := make([]types.Type, args.Len())
	for i := range written {
		if written[i] = w.write(args.At(i)); written[i] == nil {
			return nil
		}
	}
	instance, _ := types.Instantiate(nil, generic, written, false)
	return instance
}

func (w writer) signature(t *types.Signature) types.Type {
	params, paramsOK := w.tuple(t.Params())
	results, resultsOK := w.tuple(t.Results())
	if !paramsOK || !resultsOK {
		return nil
	}
	if t.Variadic() {
		if _, ok := params.At(params.Len() - 1).Type().(*types.Slice); !ok {
			return nil
		}
	}
	return types.NewSignatureType(nil, nil, nil, params, results, t.Variadic())
}

func (w writer) tuple(t *types.Tuple) (*types.Tuple, bool) {
	var vars []*types.Var
	for v := range t.Variables() {
		written := w.write(v.Type())
		if written == nil {
			return nil, false
		}
		vars = append(vars, types.NewParam(v.Pos(), v.Pkg(), v.Name(), written))
	}
	return types.NewTuple(vars...), true
}

func (w writer) structure(t *types.Struct) types.Type {
	fields, tags := make([]*types.Var, t.NumFields()), make([]string, t.NumFields())
	for i := range fields {
		f := t.Field(i)
		written := w.write(f.Type())
		if written == nil || !Object(w.from, f) || f.Embedded() && embeddedName(written) != f.Name() {
			return nil
		}
		fields[i], tags[i] = types.NewField(f.Pos(), f.Pkg(), f.Name(), written, f.Embedded()), t.Tag(i)
	}
	return types.NewStruct(fields, tags)
}

// embeddedName returns the name that a field gets by embedding t.
func embeddedName(t types.Type) string {
	switch t := t.(type) {
	case *types.Pointer:
		return embeddedName(t.Elem())
	case *types.Basic:
		return t.Name()
	case interface{ Obj() *types.TypeName }:
		return t.Obj().Name()
	}
	return ""
}

func (w writer) methodSet(t *types.Interface) types.Type {
	var methods []*types.Func
	for m := range t.ExplicitMethods() {
		written, ok := w.signature(m.Signature()).(*types.Signature)
		if !ok || !Object(w.from, m) {
			return nil
		}
		methods = append(methods, types.NewFunc(m.Pos(), m.Pkg(), m.Name(), written))
	}
	var embedded []types.Type
	for e := range t.EmbeddedTypes() {
		if embedded = append(embedded, w.write(e)); embedded[len(embedded)-1] == nil {
			return nil
		}
	}
	return types.NewInterfaceType(methods, embedded).Complete()
}

// standIn looks for an alias of t. It looks no further than from's own imports and t's package, since those alone
// are known in full however the program was loaded, and the choice must not depend on that.
func (w writer) standIn(t types.Type) types.Type {
	packages := slices.SortedFunc(slices.Values(w.from.Imports()), func(a, b *types.Package) int {
		return cmp.Compare(a.Path(), b.Path())
	})
	packages = slices.Insert(packages, 0, w.from)
	named, _ := types.Unalias(t).(*types.Named)
	if named != nil && named.Obj().Pkg() != nil {
		packages = append(packages, named.Obj().Pkg())
	}
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			o, ok := p.Scope().Lookup(name).(*types.TypeName)
			if !ok || !o.IsAlias() || isCgo(o) || !Object(w.from, o) {
				continue
			}
			if written := w.through(o.Type(), t); written != nil {
				return written
			}
		}
	}
	return nil
}

// through writes t by way of one alias, which may be generic.
func (w writer) through(alias, t types.Type) types.Type {
	generic, _ := alias.(*types.Alias)
	if generic != nil && generic.TypeParams().Len() > 0 {
		named, isNamed := types.Unalias(t).(*types.Named)
		target, _ := types.Unalias(generic).(*types.Named)
		if !isNamed || target == nil || target.Origin() != named.Origin() ||
			named.TypeArgs().Len() != generic.TypeParams().Len() {
			return nil
		}
		alias = w.instance(generic, named.TypeArgs())
	}
	if alias == nil || !types.Identical(alias, t) {
		return nil
	}
	return alias
}
