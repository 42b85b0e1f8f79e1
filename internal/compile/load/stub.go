package load

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// stubWriter writes what stands in for a package's generated file. It leaves out each name that the user has
// taken, so that the user's own declaration is the one found.
type stubWriter struct {
	strings.Builder
	taken   map[string]bool
	machine *types.Interface // nil if runtime cannot be imported
}

// stubImports gives the stub's own imports names that no user would.
const stubImports = `import (_stgen_runtime "` + RuntimePath + `"; _stgen_time "time")`

// stubsFor returns a stub for each file that has trees. It has that file's imports, so that the types of a
// tree's parameters can be copied as they are written.
func (l *loader) stubsFor(p *Package) []*ast.File {
	trees := p.Trees()
	if len(trees) == 0 {
		return nil
	}
	w := &stubWriter{taken: map[string]bool{}, machine: l.machine()}
	for _, f := range p.Files {
		for _, name := range declaredNames(f.Syntax) {
			w.taken[name.Name] = true
		}
	}
	var stubs []*ast.File
	for _, f := range p.Files {
		own := slices.DeleteFunc(slices.Clone(trees), func(d Directive) bool { return d.File != f })
		if len(own) == 0 {
			continue
		}
		w.begin(p)
		for _, spec := range f.Syntax.Imports {
			w.line("import %s", p.Text(spec))
		}
		for _, d := range own {
			w.tree(p, d)
		}
		stubs = append(stubs, l.parseStub(p, w.String()))
	}
	w.begin(p)
	for _, d := range trees {
		if known := l.constants[d.Decl]; known != nil {
			w.constants(d, known)
		} else {
			w.states(d, l.stateNames(p, d))
		}
	}
	return append(stubs, l.parseStub(p, w.String()))
}

func (l *loader) parseStub(p *Package, source string) *ast.File {
	// Its only parts that are not fixed come from files that parsed.
	stub, _ := parser.ParseFile(l.fset, p.Output.Path, source, parser.SkipObjectResolution)
	l.stubs[l.fset.File(stub.FileStart)] = true
	return stub
}

func (l *loader) machine() *types.Interface {
	runtime, err := l.importPath(RuntimePath)
	if err != nil || runtime.Scope().Lookup("Machine") == nil {
		return nil
	}
	machine, _ := runtime.Scope().Lookup("Machine").Type().Underlying().(*types.Interface)
	return machine
}

// stateNames returns the identifiers, in any package that could see it, that look like a state of the tree.
func (l *loader) stateNames(p *Package, d Directive) []string {
	names := map[string]bool{}
	for _, u := range l.units {
		if u.pkg != p && (u.origin != fromSource || u.pkg == nil || !token.IsExported(d.Name)) {
			continue
		}
		for _, name := range u.stateLike() {
			rest, found := strings.CutPrefix(name, d.StateType())
			if next, size := utf8.DecodeRuneInString(rest); found && size > 0 && !unicode.IsLower(next) {
				names[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// stateLike returns the package's identifiers that have "State" inside them.
func (u *unit) stateLike() []string {
	if u.mentions == nil {
		u.mentions = []string{}
		for _, f := range u.files {
			for n := range ast.Preorder(f.Syntax) {
				if id, ok := n.(*ast.Ident); ok && strings.LastIndex(id.Name, "State") > 0 {
					u.mentions = append(u.mentions, id.Name)
				}
			}
		}
	}
	return u.mentions
}

func (w *stubWriter) line(format string, args ...any) { fmt.Fprintf(&w.Builder, format+"\n", args...) }

func (w *stubWriter) begin(p *Package) {
	w.Reset()
	w.line("package %s\n%s", p.name(), stubImports)
}

// claim takes a name, and reports whether it was free.
func (w *stubWriter) claim(name string) bool {
	free := !w.taken[name]
	w.taken[name] = true
	return free
}

func (w *stubWriter) tree(p *Package, d Directive) {
	var parameters, fields []string
	for i, expr := range parameterTypes(d.Decl) {
		parameters = append(parameters, p.Text(expr))
		fields = append(fields, []string{"Context ", "Params "}[i]+p.Text(expr))
	}
	if w.claim(d.Name) {
		w.line("type %s struct { %s }", d.Name, strings.Join(fields, "; "))
		w.methods(d)
	}
	if w.claim(d.StateType()) {
		w.line("type %s uint16", d.StateType())
		w.line("func (%s) String() string", d.StateType())
		w.line("func (%s) MarshalText() ([]byte, error)", d.StateType())
		w.line("func (*%s) UnmarshalText([]byte) error", d.StateType())
	}
	if w.claim(d.Constructor()) {
		w.line("func %s(%s) *%s", d.Constructor(), strings.Join(parameters, ", "), d.Name)
	}
	if len(parameters) == 2 && w.claim(d.DefaultParams()) {
		w.line("func %s() %s", d.DefaultParams(), parameters[1])
	}
}

func (w *stubWriter) methods(d Directive) {
	w.line("func (*%s) State() %s", d.Name, d.StateType())
	w.line("func (*%s) In(%s) bool", d.Name, d.StateType())
	w.line("func (*%s) Request(%s, _stgen_runtime.Priority)", d.Name, d.StateType())
	w.line("func (*%s) StartAt(%s) _stgen_runtime.Status", d.Name, d.StateType())
	if w.machine == nil {
		return
	}
	for method := range w.machine.Methods() {
		signature := types.TypeString(method.Type(), func(p *types.Package) string { return "_stgen_" + p.Name() })
		w.line("func (*%s) %s%s", d.Name, method.Name(), strings.TrimPrefix(signature, "func"))
	}
}

// states declares variables rather than constants. The values are not known yet, and a guess could find its way
// into generated code.
func (w *stubWriter) states(d Directive, names []string) {
	for _, name := range names {
		if w.claim(name) {
			w.line("var %s %s", name, d.StateType())
		}
	}
}

func (w *stubWriter) constants(d Directive, names []string) {
	for i, name := range names {
		if w.claim(name) {
			w.line("const %s %s = %d", name, d.StateType(), i+1)
		}
	}
}
