package def

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/stgen/stgen/internal/compile/diag"
)

func (b *body) assignment(s *draft, statement *ast.AssignStmt) {
	names := make([]*ast.Ident, len(statement.Lhs))
	for i, left := range statement.Lhs {
		name, _ := ast.Unparen(left).(*ast.Ident)
		switch {
		case name == nil || name.Name != "_" && statement.Tok != token.DEFINE:
			b.refuse(s, statement, assignmentAdvice)
			return
		case name.Name != "_" && b.info.Defs[name] == nil:
			b.errorf(diag.BadStatement, name, "%s is already declared in this state, and a definition cannot reassign it; choose a new name", name.Name)
		}
		names[i] = name
	}
	b.variables(s, names, statement.Rhs)
}

func (b *body) declaration(s *draft, statement *ast.DeclStmt) {
	decl := statement.Decl.(*ast.GenDecl)
	switch decl.Tok {
	case token.CONST:
		b.constants(s, decl)
	case token.VAR:
		for _, spec := range decl.Specs {
			spec := spec.(*ast.ValueSpec)
			b.typeExpression(spec.Type)
			b.variables(s, spec.Names, spec.Values)
		}
	default:
		b.refuse(s, statement, "a type declaration; move it out of the function")
	}
}

func (b *body) constants(s *draft, decl *ast.GenDecl) {
	repeated := &ast.ValueSpec{}
	for position, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		if spec.Values != nil {
			repeated = spec
			for _, e := range append([]ast.Expr{spec.Type}, spec.Values...) {
				if e != nil {
					b.expression(e, site{state: s.State})
				}
			}
		}
		for i, name := range spec.Names {
			if c, ok := b.info.Defs[name].(*types.Const); ok && i < len(repeated.Values) {
				b.def.Constants[c] = &Constant{Type: repeated.Type, Value: repeated.Values[i], Iota: position}
			}
		}
	}
}

// variables reads a declaration of names, any of which may be blank.
func (b *body) variables(s *draft, names []*ast.Ident, values []ast.Expr) {
	switch {
	case len(values) == 0:
		for i := range names {
			b.assign(s, names[i:i+1], nil)
		}
	case len(values) != len(names):
		b.assign(s, names, values[0])
	default:
		for i, value := range values {
			if call, word := b.word(value); words[word].place == asDeclaration {
				b.declare(s, call, word, names[i])
			} else if word == "Keep" && b.hasArguments(call, word) {
				b.keep(s, names[i], call)
			} else {
				b.assign(s, names[i:i+1], value)
			}
		}
	}
}

func (b *body) keep(s *draft, name *ast.Ident, call *ast.CallExpr) {
	if b.isTopOfTree(s.State) {
		b.errorf(diag.MisplacedCall, call, "a variable at the top level of a tree is a global, which is set each time that the tree starts, "+
			"so Keep cannot keep it; move it into a state, or remove the Keep")
	}
	b.typeExpression(call.Fun)
	b.assign(s, []*ast.Ident{name}, call.Args[0])
	if v := b.def.Variables[b.declaredBy(call, "Keep", name)]; v != nil {
		v.Keep = true
	}
}

// variableOf returns the variable that a name declares, or nil if it is blank or absent.
func (b *body) variableOf(name *ast.Ident) *types.Var {
	if name == nil || name.Name == "_" {
		return nil
	}
	v, _ := b.info.Defs[name].(*types.Var)
	return v
}

func (b *body) assign(s *draft, names []*ast.Ident, value ast.Expr) {
	a := &Assignment{Variables: make([]*Variable, len(names)), Value: value}
	at := site{state: s.State, discarded: true}
	for i, name := range names {
		if v := b.variableOf(name); v != nil {
			a.Variables[i] = &Variable{Var: v, State: s.State, Global: b.isTopOfTree(s.State), SetBy: a}
			at = site{state: s.State, global: a.Variables[i].Global}
		}
	}
	var tasks []*Node
	if value != nil {
		tasks = b.expression(value, at).tasks
	}
	if at.discarded {
		return
	}
	for _, v := range a.Variables {
		if v != nil {
			b.def.Variables[v.Var], b.tasksBehind[v] = v, tasks
		}
	}
	b.addStep(s.State, a, at.global)
}
