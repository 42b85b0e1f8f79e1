package node

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/stgen/stgen/internal/compile/access"
	"github.com/stgen/stgen/internal/compile/diag"
)

// otherNames holds what each method is called in other libraries and kinds of node, in lower case.
var otherNames = map[Methods][]string{
	Enter:              {"begin", "start", "entry", "activate"},
	Tick:               {"update", "execute"},
	Exit:               {"end", "stop", "leave", "deactivate"},
	Completed:          {"complete", "finished"},
	TriggerTransitions: {"trigger", "transitions"},
	Start:              {"begin", "enter"},
	Stop:               {"end", "exit"},
}

// misspelt finds the methods that look like one of those that the type lacks.
func (s *study) misspelt(kind Kind, absent []method) []Misspelling {
	var found []Misspelling
	for _, selection := range typeutil.IntuitiveMethodSet(s.owner, nil) {
		f := selection.Obj().(*types.Func)
		if slices.ContainsFunc(methodsOf[kind], func(m method) bool { return m.name == f.Name() }) || !importsRuntime(f.Pkg()) {
			continue
		}
		i := slices.IndexFunc(absent, func(m method) bool { return m.resembles(f) })
		if i < 0 {
			continue
		}
		d := s.declarationOf(f)
		if d.isMentioned() {
			continue
		}
		var own study
		warning := own.warnf(diag.MisspeltMethod, d, "stgen never calls %s on %s %s; did you mean %s?",
			f.Name(), kind, typeName(f, s.owner), absent[i].name)
		if d.name != nil {
			warning.Replace("Rename to "+absent[i].name, d.name, absent[i].name)
		}
		if len(own.found) > 0 {
			found = append(found, Misspelling{Method: f, Warning: warning})
		}
	}
	return found
}

func (m method) resembles(f *types.Func) bool {
	name, right := strings.ToLower(f.Name()), strings.ToLower(m.name)
	core := name
	for _, affix := range []string{"on", "state", "tree", "task", "get"} {
		core = strings.TrimSuffix(strings.TrimPrefix(core, affix), affix)
	}
	params := f.Signature().Params()
	if !m.fits(f.Signature()) && (params.Len() == 0 || !contextParam.is(params.At(0).Type())) {
		// Without a context, only the names that other libraries use give a method away.
		return name == "update" || strings.Contains(name, "state") && core == right
	}
	if core == right || slices.Contains(otherNames[m.bit], core) {
		return true
	}
	// Pick and Kick are no attempts at Tick, nor Step at Stop.
	return name[0] == right[0] && name != "step" && diag.Closest(name, []string{right}) != ""
}

// isMentioned says whether the package that declares a method uses it, so that it has a purpose of its own.
func (d declaration) isMentioned() bool {
	if d.pkg == nil {
		return false
	}
	declared := d.pkg.Info.Defs[d.name]
	for _, used := range d.pkg.Info.Uses {
		if f, ok := used.(*types.Func); ok && f.Origin() == declared {
			return true
		}
	}
	return false
}

func (s *study) ambiguous(m method, index []int) {
	embedded := StructOf(s.owner).Field(index[0])
	owner := typeName(embedded, s.owner)
	s.warnf(diag.AmbiguousMethod, s.declarationOf(embedded),
		"%s gets %s from more than one embedded type, so stgen calls none of them; give %s its own %s",
		owner, m.name, owner, m.name)
}

// LostWrites returns the warning for a method, given to Listen, that writes to a value receiver.
func (r *Reader) LostWrites(f *types.Func) diag.List {
	s := &study{sources: r.sources, use: diag.NameOf(f)}
	s.lostWrites(f)
	return s.found
}

// lostWrites warns of a method that changes only its own copy of the node.
func (s *study) lostWrites(f *types.Func) {
	if access.HasPointerReceiver(f) {
		return
	}
	d := s.declarationOf(f)
	decl := enclosing[*ast.FuncDecl](d)
	if decl == nil || decl.Name != d.name || decl.Body == nil || len(decl.Recv.List[0].Names) == 0 {
		return
	}
	receiver := decl.Recv.List[0]
	for _, w := range access.Writes(d.pkg.Info, decl.Body) {
		// Persist restores through the addresses that it takes.
		writes := w.Assigns || f.Name() == persist.name && w.Method == ""
		if writes && d.pkg.Info.Uses[w.Name] == d.pkg.Info.Defs[receiver.Names[0]] {
			s.warnf(diag.ValueReceiver, d, "%s writes to %s, but has a value receiver, so the change is lost; use (%s *%s)",
				f.Name(), types.ExprString(w.Target), w.Name.Name, types.ExprString(receiver.Type)).
				Replace("Use a pointer receiver", diag.Between(receiver.Type.Pos(), receiver.Type.Pos()), "*")
			return
		}
	}
}
