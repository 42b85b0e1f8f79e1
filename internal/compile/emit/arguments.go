package emit

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/access"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

// A link's argument is read through a typed method. Putting it in its parameter's place would change the meaning of
// constants, and would double the code with each link that mentions a parameter twice.

// argumentRead is one way to read an argument.
type argumentRead struct {
	scope            *link.Scope
	index            int
	selecting, plain bool
	once             bool // for a once field, in which the argument's function literals keep copies too
}

// accessor is the method for an argumentRead.
type accessor struct {
	value
	fallible  bool // it also says whether there is a value
	byPointee bool // the argument is &T{…}, and the method gives the T, so that nothing need be allocated
}

// parameter reads a parameter of the tree itself or of a link.
func (r reader) parameter(scope *link.Scope, index int) value {
	if scope.Caller == nil {
		return value{code: r.own([]string{"Context", "Params"}[index])}
	}
	if outer := passedOn(scope, index); outer >= 0 {
		return r.parameter(scope.Caller.Scope, outer)
	}
	read := argumentRead{scope, index, r.selecting, r.plain, r.copies != nil && !r.plain}
	if _, known := r.argumentReads[read]; !known {
		r.argumentReads[read] = r.argumentAccessor(read)
	}
	a := r.argumentReads[read]
	v := a.value
	switch {
	case a.fallible:
		name, ok := jen.Id(r.block.local(parameterName(scope, index))), jen.Id(r.block.local("ok"))
		v.steps = []step{statement(define(jen.List(name, ok), v.code)), guard(ok)}
		v.code, v.calls = name, false
	case a.byPointee || r.ordered && !r.plain && v.calls:
		v.hold(r.block.local(parameterName(scope, index)))
	}
	if a.byPointee {
		v.code, v.pointee = jen.Parens(address(v.code)), v.code
	}
	return v
}

// isOwnContext says whether a parameter is the instance's own context, or is given that.
func isOwnContext(scope *link.Scope, index int) bool {
	for index >= 0 && scope.Caller != nil {
		scope, index = scope.Caller.Scope, passedOn(scope, index)
	}
	return index == 0
}

func parameterName(scope *link.Scope, index int) string {
	if name := scope.Def.Params[index].Name(); name != "" && name != "_" {
		return name
	}
	return "context"
}

// passedOn returns the caller's parameter that an argument merely hands on, or -1. One that is handed on twice does
// not count: go vet would see a == b as a comparison of something with itself.
func passedOn(scope *link.Scope, index int) int {
	caller, arguments := scope.Caller.Scope.Def, scope.Caller.Def.Link.Args
	outerOf := func(argument ast.Expr) int {
		name, _ := ast.Unparen(argument).(*ast.Ident)
		v, _ := caller.Package.Info.Uses[name].(*types.Var)
		return slices.Index(caller.Params, v)
	}
	outer := outerOf(arguments[index])
	if outer < 0 || !types.Identical(caller.Params[outer].Type(), scope.Def.Params[index].Type()) ||
		slices.ContainsFunc(arguments[:index], func(earlier ast.Expr) bool { return outerOf(earlier) == outer }) {
		return -1
	}
	return outer
}

func (t *tree) argumentAccessor(read argumentRead) accessor {
	scope := read.scope
	written, name := scope.Caller.Def.Link, parameterName(scope, read.index)
	r := t.reader(t.program.State(scope.Caller), t.newBlock())
	r.selecting, r.plain = read.selecting, read.plain

	e, result := written.Args[read.index], scope.Def.Params[read.index].Type()
	if read.once {
		r.copies = &copies{linked: true}
	}
	var omitted []*node.Field
	if read.index == 1 {
		omitted = node.Applicable(written.Omitted, t.pkg.Types, result)
	}
	literal := addressedLiteral(e)
	byPointee := literal != nil && isPointer(result) && !read.plain && !access.HoldsLock(node.Deref(result))
	if byPointee {
		e, result = literal, r.info().TypeOf(literal)
	}
	v := r.about(e).lowerKept(e)
	if len(omitted) > 0 {
		v.hold(r.block.local(name))
		for _, f := range omitted {
			v.steps = append(v.steps, statement(assign(t.field(v.code, result, f.Path), t.defaultOf(f))))
		}
	}

	a := accessor{value: value{calls: true, needs: v.needs, probes: v.probes}, fallible: v.canLack(), byPointee: byPointee}
	signature, body := jen.Params().Id(t.typeName(result)), v.returned()
	if a.fallible {
		none := r.block.local("none")
		signature = jen.Params().Params(jen.Id(none).Id(t.typeName(result)), jen.Id("_").Id(t.builtin("bool")))
		body = append(then(v.steps, jen.Return(v.code, t.truth(true))), jen.Return(jen.Id(none), jen.Id(t.builtin("false"))))
	}
	doc := "gives the argument " + name + " of the link in " + scope.Caller.Path + "."
	a.code = call(t.helper(pathName(t.program.State(scope.Caller))+load.Raise(name), doc, signature, body...))
	return a
}

// addressedLiteral returns the literal of &T{…}, or nil.
func addressedLiteral(e ast.Expr) *ast.CompositeLit {
	if !isAddress(e) {
		return nil
	}
	literal, _ := ast.Unparen(ast.Unparen(e).(*ast.UnaryExpr).X).(*ast.CompositeLit)
	return literal
}
