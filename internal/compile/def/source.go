package def

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

// source is the text of one definition or schema, and what has been found wrong with it.
type source struct {
	*typeErrors
	info      *types.Info
	found     diag.List // in the function itself
	frozen    []Frozen
	elsewhere diag.List // at the declarations of its nodes and parameters
}

func newSource(sources load.Sources, p *load.Package, decl *ast.FuncDecl) *source {
	return &source{typeErrors: findTypeErrors(sources, p, decl), info: p.Info}
}

func (s *source) errorf(code diag.Code, at diag.Span, format string, args ...any) *diag.Diagnostic {
	return s.found.Errorf(code, at, format, args...)
}

// finish returns everything found, but for what may only follow from a type error.
func (s *source) finish() diag.List {
	own := slices.DeleteFunc(s.found, func(d *diag.Diagnostic) bool { return s.spoils(d.Pos) })
	return slices.Concat(s.reported, own, s.elsewhere)
}

func (s *source) typeName(t types.Type) string { return diag.TypeName(s.pkg.Types, t) }

// word returns the call that e is, and the word of annotations that it calls, if any.
func (s *source) word(e ast.Expr) (*ast.CallExpr, string) {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok {
		return nil, ""
	}
	return call, Word(s.info, call)
}

// hasArguments says whether each argument that a word needs is there to be read.
func (s *source) hasArguments(call *ast.CallExpr, word string) bool {
	return !s.spreads(call) && len(call.Args) >= words[word].arity
}

// spreads reports a call whose arguments are the results of another.
func (s *source) spreads(call *ast.CallExpr) bool {
	if len(call.Args) != 1 {
		return false
	}
	_, several := s.info.TypeOf(call.Args[0]).(*types.Tuple)
	if several {
		s.errorf(diag.MultipleValues, call.Args[0], "%s gives several values, but each argument here must be written out; name them first, with :=",
			brief(call.Args[0]))
	}
	return several
}

func (s *source) misplaced(at diag.Span, word string) {
	rule, known := placeRules[words[word].place]
	if !known {
		rule = "is not a word that this release of stgen knows; run the stgen that go.mod requires, with go tool stgen"
	}
	s.errorf(diag.MisplacedCall, at, "%s %s", word, rule)
}

// constant returns the value of e, which must be a constant of the given kind.
func (s *source) constant(e ast.Expr, kind constant.Kind, what string) (constant.Value, bool) {
	value := s.info.Types[e].Value
	if value == nil || value.Kind() != kind {
		s.errorf(diag.NotConstant, e, "%s must be a constant, and %s is not; stgen reads a definition without running it", what, brief(e))
		return nil, false
	}
	s.freeze(s.pkg, e, e)
	return value, true
}

func (s *source) text(e ast.Expr, what string) (string, bool) {
	value, ok := s.constant(e, constant.String, what)
	if !ok {
		return "", false
	}
	return constant.StringVal(value), true
}

func (s *source) number(e ast.Expr, what string) (int64, bool) {
	value, ok := s.constant(e, constant.Int, what)
	if !ok {
		return 0, false
	}
	return constant.Int64Val(value)
}

// choice returns the index in names of a constant of an enumeration that counts from first.
func (s *source) choice(e ast.Expr, what string, first int64, names []string) (int, bool) {
	if combined, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && combined.Op == token.OR {
		s.errorf(diag.UnknownConstant, e, "%s cannot be combined with |, which would give a different one; write each as an argument of its own", what)
		return 0, false
	}
	n, ok := s.number(e, what)
	if ok && (n < first || n >= first+int64(len(names))) {
		s.errorf(diag.UnknownConstant, e, "%s is not %s; use %s", brief(e), what, diag.Enumerate(names, "or"))
		return 0, false
	}
	return int(n - first), ok
}

// typeArgument returns the first type argument of a call.
func (s *source) typeArgument(call *ast.CallExpr) types.Type {
	if arguments := s.info.Instances[calledName(call)].TypeArgs; arguments.Len() > 0 {
		return arguments.At(0)
	}
	return types.Typ[types.Invalid]
}

// calledName returns the last name in what a call calls, or nil.
func calledName(call *ast.CallExpr) *ast.Ident {
	for e := call.Fun; ; {
		switch f := ast.Unparen(e).(type) {
		case *ast.Ident:
			return f
		case *ast.SelectorExpr:
			return f.Sel
		case *ast.IndexExpr:
			e = f.X
		case *ast.IndexListExpr:
			e = f.X
		default:
			return nil
		}
	}
}

// tail returns the span of a call from its name on, which for a call in a chain leaves out those before it.
func tail(call *ast.CallExpr) diag.Span { return diag.Between(calledName(call).Pos(), call.End()) }

// brief quotes an expression in a message.
func brief(e ast.Expr) string {
	const most = 60
	text, _, cut := strings.Cut(types.ExprString(e), "\n")
	if runes := []rune(text); len(runes) > most {
		text, cut = string(runes[:most]), true
	}
	if cut {
		text += "…"
	}
	return text
}

func (s *source) isNil(e ast.Expr) bool {
	e = ast.Unparen(e)
	if conversion, ok := e.(*ast.CallExpr); ok && len(conversion.Args) == 1 && s.info.Types[conversion.Fun].IsType() {
		return s.isNil(conversion.Args[0])
	}
	name, _ := e.(*ast.Ident)
	_, ok := s.info.Uses[name].(*types.Nil)
	return ok
}
