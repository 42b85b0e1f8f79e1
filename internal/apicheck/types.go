package main

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// isPromised says whether a field or method is API. Of the engine's concrete types, abi promises only what generated
// code uses: no method, and no field of an Instance.
func isPromised(owner *types.TypeName, member types.Object) bool {
	_, isField := member.(*types.Var)
	ofEngine := strings.HasSuffix(owner.Pkg().Path(), "/internal/engine")
	return member.Exported() && (!ofEngine || isField && owner.Name() != "Instance")
}

func (s *stub) typeDeclaration(t *types.TypeName) {
	if alias, ok := t.Type().(*types.Alias); ok {
		declared, _ := s.typeParameters(alias.TypeParams())
		s.printf("\ntype %s%s = %s\n", s.names[t], declared, s.spell(alias.Rhs()))
		return
	}
	named := t.Type().(*types.Named)
	declared, used := s.typeParameters(named.TypeParams())
	s.printf("\ntype %s%s ", s.names[t], declared)
	switch underlying := named.Underlying().(type) {
	case *types.Struct:
		s.structure(t, underlying)
	case *types.Interface:
		s.methodSet(t, underlying)
	default:
		s.printf("%s\n", s.spell(underlying))
	}
	for _, m := range slices.SortedFunc(named.Methods(), func(a, b *types.Func) int { return strings.Compare(a.Name(), b.Name()) }) {
		if isPromised(t, m) {
			receiver := s.names[t] + used
			if _, byPointer := m.Signature().Recv().Type().(*types.Pointer); byPointer {
				receiver = "*" + receiver
			}
			s.printf("func (%s) %s%s {}\n", receiver, m.Name(), s.signature(m))
		}
	}
}

func (s *stub) typeParameters(list *types.TypeParamList) (declared, used string) {
	if list.Len() == 0 {
		return "", ""
	}
	for p := range list.TypeParams() {
		declared += p.Obj().Name() + " " + s.spell(p.Constraint()) + ","
		used += p.Obj().Name() + ","
	}
	return "[" + declared + "]", "[" + used + "]"
}

func (s *stub) structure(t *types.TypeName, st *types.Struct) {
	// == is promised only for a type that the package itself declares and exports.
	isComparable := t.Pkg() == s.pkg && token.IsExported(s.names[t])
	s.printf("struct {\n")
	for i := range st.NumFields() {
		f := st.Field(i)
		switch {
		case f.Embedded(): // whatever its name, it may bring exported members
			s.printf("%s", s.spell(f.Type()))
		case isPromised(t, f):
			s.printf("%s %s", f.Name(), s.spell(f.Type()))
		default:
			isComparable = isComparable && types.Comparable(f.Type())
			continue
		}
		if tag := st.Tag(i); tag != "" {
			s.printf(" `%s`", tag)
		}
		s.printf("\n")
	}
	if !isComparable {
		s.printf("_ func() // not comparable\n")
	}
	s.printf("}\n")
}

func (s *stub) methodSet(t *types.TypeName, in *types.Interface) {
	s.printf("interface {\n")
	for embedded := range in.EmbeddedTypes() {
		s.printf("%s\n", s.spell(embedded))
	}
	// Only this module can implement a sealed interface, so its methods are judged as those of a concrete type are.
	sealed := slices.ContainsFunc(slices.Collect(in.Methods()), func(m *types.Func) bool { return !m.Exported() })
	for m := range in.ExplicitMethods() {
		if !sealed || isPromised(t, m) {
			s.printf("%s%s\n", m.Name(), s.signature(m))
		}
	}
	if sealed {
		s.printf("sealed()\n")
	}
	s.printf("}\n")
}
