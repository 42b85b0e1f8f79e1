package node

import (
	"go/types"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

// method is the form of one node method for one kind of node.
type method struct {
	bit    Methods
	name   string
	params []param
	result *param
	status bool // it may return a status
}

// param is a type in the signature of a node method.
type param struct {
	text string
	is   func(types.Type) bool
}

func named(text, path string) *param {
	name := text[strings.IndexByte(text, '.')+1:]
	return &param{text, func(t types.Type) bool {
		if text[0] != '*' {
			return IsNamed(t, path, name)
		}
		pointer, ok := types.Unalias(t).(*types.Pointer)
		return ok && IsNamed(pointer.Elem(), path, name)
	}}
}

func basic(kind types.BasicKind) *param {
	return &param{types.Typ[kind].Name(), func(t types.Type) bool { return types.Identical(t, types.Typ[kind]) }}
}

var (
	contextParam = *named("*runtime.Context", load.RuntimePath)
	statusParam  = *named("runtime.Status", load.RuntimePath)
	justContext  = []param{contextParam}

	exit      = method{bit: Exit, name: "Exit", params: justContext}
	completed = method{bit: Completed, name: "Completed", params: []param{contextParam, statusParam}}
	nextTick  = method{bit: NextTick, name: "NextTick", result: named("time.Duration", "time")}
	persist   = method{bit: Persist, name: "Persist", params: []param{contextParam, *named("*runtime.Archive", load.RuntimePath)}}

	methodsOf = map[Kind][]method{
		Task: {
			{bit: Enter, name: "Enter", params: justContext, status: true},
			{bit: Tick, name: "Tick", params: justContext, status: true},
			exit, completed,
			{bit: TriggerTransitions, name: "TriggerTransitions", params: justContext},
			nextTick, persist,
		},
		Evaluator: {
			{bit: Start, name: "Start", params: justContext},
			{bit: Tick, name: "Tick", params: justContext},
			{bit: Stop, name: "Stop", params: justContext},
			nextTick, persist,
		},
		Condition: {
			{bit: Test, name: "Test", params: justContext, result: basic(types.Bool)},
			{bit: Enter, name: "Enter", params: justContext},
			exit, completed,
		},
		Consideration: {{bit: Score, name: "Score", params: justContext, result: basic(types.Float64)}},
	}
)

func (k Kind) String() string {
	return [...]string{"task", "evaluator", "condition", "consideration"}[k-1]
}

// MethodNames lists the methods of which a kind of node needs one.
func (k Kind) MethodNames() []string {
	var names []string
	for _, m := range methodsOf[k] {
		if m.bit != Persist {
			names = append(names, m.name)
		}
	}
	return names
}

func (m method) fits(signature *types.Signature) bool {
	params, results := slices.Collect(signature.Params().Variables()), signature.Results()
	if !slices.EqualFunc(params, m.params, func(v *types.Var, p param) bool { return p.is(v.Type()) }) {
		return false
	}
	if m.result != nil {
		return results.Len() == 1 && m.result.is(results.At(0).Type())
	}
	return results.Len() == 0 || m.status && results.Len() == 1 && statusParam.is(results.At(0).Type())
}

func (m method) String() string {
	var params []string
	for _, p := range m.params {
		params = append(params, p.text)
	}
	text := m.name + "(" + strings.Join(params, ", ") + ")"
	switch {
	case m.result != nil:
		return text + " " + m.result.text
	case m.status:
		return text + ", returning runtime.Status or nothing"
	}
	return text + ", returning nothing"
}

// methods fills in the methods of t, and reports those that are wrong or suspect.
func (s *study) methods(t *Type) {
	var absent []method
	for _, m := range methodsOf[t.Kind] {
		if t.Kind == Condition && m.bit != Test {
			inEnterIf := &study{sources: s.sources, owner: s.owner, use: s.use}
			inEnterIf.method(t, m)
			t.InEnterIf = append(t.InEnterIf, inEnterIf.found...)
		} else if !s.method(t, m) {
			absent = append(absent, m)
		}
	}
	t.Inert = !slices.ContainsFunc(t.Declared, func(f *types.Func) bool { return f.Name() != persist.name })
	if t.Inert {
		t.Instead = otherKind(t)
	}
	if t.Instead == 0 {
		t.Misspelt = s.misspelt(t.Kind, absent)
	}
}

// otherKind returns the kind of node that a type has a method for, or zero.
func otherKind(t *Type) Kind {
	for _, kind := range []Kind{Condition, Consideration, Task, Evaluator} {
		for _, m := range methodsOf[kind] {
			found, _, _ := types.LookupFieldOrMethod(t.Go, true, nil, m.name)
			if f, ok := found.(*types.Func); ok && m.bit != Persist && m.fits(f.Signature()) {
				return kind
			}
			if kind == Condition { // its other methods count only beside Test
				break
			}
		}
	}
	return 0
}

// method reads one method, and says whether the type has any of that name.
func (s *study) method(t *Type, m method) bool {
	found, index, _ := types.LookupFieldOrMethod(t.Go, true, nil, m.name)
	f, ok := found.(*types.Func)
	switch {
	case found == nil && index != nil:
		s.ambiguous(m, index)
		return true
	case !ok:
		return false
	}
	t.Declared = append(t.Declared, f)
	switch {
	case m.fits(f.Signature()):
		t.Methods |= m.bit
		if m.status && f.Signature().Results().Len() > 0 {
			t.Returns |= m.bit
		}
		s.lostWrites(f)
	case !IsInvalid(f.Signature()):
		s.wrongSignature(t, m, f, index)
	}
	return true
}

func (s *study) wrongSignature(t *Type, m method, f *types.Func, index []int) {
	owner, blamed, advice := t.Name(), types.Object(f), ""
	if embedded := PathOf(t.Go, index[:len(index)-1]); len(embedded) > 0 && !importsRuntime(f.Pkg()) {
		// The method was never meant for stgen, and its package may not be the user's to change.
		blamed = embedded[0]
		advice = "; it comes from the embedded " + blamed.Name() + ", so give that field a name"
	}
	if t.Kind == Evaluator && m.bit == Tick && f.Signature().Results().Len() > 0 {
		advice += "; only a task can finish, so use GlobalTask if this one should"
	}
	s.found.Errorf(diag.MethodSignature, s.declarationOf(blamed).at, "method %s of %s %s must be %s%s",
		m.name, t.Kind, owner, m, advice)
}

func importsRuntime(p *types.Package) bool {
	return p != nil && slices.ContainsFunc(p.Imports(), func(i *types.Package) bool { return i.Path() == load.RuntimePath })
}
