package main

import (
	"fmt"
	"go/format"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A stub is a package's API as Go declarations with empty bodies. It imports no internal package: it declares the internal
// types that the API reaches as its own, because apidiff would compare them by name alone.
type stub struct {
	pkg      *types.Package
	reached  map[string]*types.Package  // by path
	imports  map[string]bool            // by path
	names    map[*types.TypeName]string // what the stub calls each type that it declares
	toWrite  []*types.TypeName
	contents strings.Builder
}

func stubOf(pkg *types.Package) ([]byte, error) {
	s := &stub{pkg: pkg, reached: map[string]*types.Package{}, imports: map[string]bool{}, names: map[*types.TypeName]string{}}
	var exported []types.Object
	for _, name := range pkg.Scope().Names() {
		if o := pkg.Scope().Lookup(name); o.Exported() {
			exported = append(exported, o)
			if t, ok := o.(*types.TypeName); ok {
				s.declare(standsFor(t), name)
			}
		}
	}
	for _, o := range exported {
		switch o := o.(type) {
		case *types.Const:
			s.constant(o)
		case *types.Var:
			s.printf("var %s %s\n", o.Name(), s.spell(o.Type()))
		case *types.Func:
			s.printf("func %s%s {}\n", o.Name(), s.signature(o))
		}
	}
	for i := 0; i < len(s.toWrite); i++ {
		s.typeDeclaration(s.toWrite[i])
	}
	head := "package " + pkg.Name() + "\n"
	for _, path := range slices.Sorted(maps.Keys(s.imports)) {
		head += fmt.Sprintf("import %q\n", path)
	}
	return format.Source([]byte(head + s.contents.String()))
}

// standsFor is the internal type of which t is an alias, or else t.
func standsFor(t *types.TypeName) *types.TypeName {
	if named, ok := types.Unalias(t.Type()).(*types.Named); ok && isInternal(named.Obj().Pkg()) {
		return named.Obj()
	}
	return t
}

func isInternal(p *types.Package) bool { return p != nil && isBelow(p.Path(), "internal") }

func (s *stub) declare(t *types.TypeName, name string) {
	s.names[t] = name
	s.toWrite = append(s.toWrite, t)
}

func (s *stub) printf(format string, args ...any) { fmt.Fprintf(&s.contents, format, args...) }

func (s *stub) constant(c *types.Const) {
	typeName := s.spell(c.Type())
	if strings.HasPrefix(typeName, "untyped ") {
		typeName = ""
	}
	s.printf("const %s %s = %s\n", c.Name(), typeName, c.Val().ExactString())
}

func (s *stub) signature(f *types.Func) string { return strings.TrimPrefix(s.spell(f.Type()), "func") }

var qualified = regexp.MustCompile(`«(.*?)»\.(\w+)`)

// spell writes a type as the stub names it, and notes what must be imported or declared for that.
func (s *stub) spell(t types.Type) string {
	text := types.TypeString(t, func(p *types.Package) string {
		s.reached[p.Path()] = p
		return "«" + p.Path() + "»"
	})
	return qualified.ReplaceAllStringFunc(text, func(match string) string {
		parts := qualified.FindStringSubmatch(match)
		p, name := s.reached[parts[1]], parts[2]
		if p != s.pkg && !isInternal(p) {
			s.imports[p.Path()] = true
			return p.Name() + "." + name
		}
		declared := standsFor(p.Scope().Lookup(name).(*types.TypeName))
		if s.names[declared] == "" {
			s.declare(declared, strings.ToLower(name[:1])+name[1:])
		}
		return s.names[declared]
	})
}
