package def

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

func (b *body) statement(s *draft, statement ast.Stmt) {
	if b.spoils(statement.Pos()) {
		s.Partial = true
	}
	switch statement := statement.(type) {
	case *ast.EmptyStmt:
	case *ast.ExprStmt:
		b.callStatement(s, statement)
	case *ast.AssignStmt:
		b.assignment(s, statement)
	case *ast.DeclStmt:
		b.declaration(s, statement)
	default:
		b.refuse(s, statement, describeStatement(statement))
	}
}

func describeStatement(statement ast.Stmt) string {
	switch statement.(type) {
	case *ast.IfStmt:
		return "an if statement; put the condition in EnterIf, or in a transition's If"
	case *ast.SwitchStmt, *ast.TypeSwitchStmt:
		return "a switch; write a state with an EnterIf for each case"
	case *ast.ForStmt, *ast.RangeStmt:
		return "a loop; write the states out, and share what they have in common as a subtree"
	case *ast.IncDecStmt:
		return assignmentAdvice
	case *ast.ReturnStmt:
		return "a return; end a tree with SucceedTree or FailTree"
	case *ast.BlockStmt:
		return "a block; remove the braces, or make it a Group"
	}
	return "this statement; a body holds only calls from annotations, :=, var, const, _ = x and one link"
}

const assignmentAdvice = "an assignment; declare a new variable with :=, or assign in a transition's Do"

// refuse reports a statement, and remembers that states may be missing because of it.
func (b *body) refuse(s *draft, statement ast.Stmt, what string) {
	b.errorf(diag.BadStatement, statement, "a definition is read, never run, so it cannot hold %s", what)
	b.skip(s, statement)
}

// skip passes over syntax that is at fault, so that the lack of what it declares is not reported as well.
func (b *body) skip(s *draft, syntax ast.Node) {
	s.Partial = true
	for n := range ast.Preorder(syntax) {
		if call, ok := n.(*ast.CallExpr); ok && len(call.Args) > 0 && declaresState(Word(b.info, call)) {
			b.names.doubt(b.info.Types[call.Args[0]].Value)
		}
	}
}

func (b *body) callStatement(s *draft, statement *ast.ExprStmt) {
	call, word := b.word(statement.X)
	switch place := words[word].place; {
	case call == nil:
		b.refuse(s, statement, describeStatement(statement))
	case word == "":
		b.otherCall(s, statement, call)
	case place == asTrigger || place == inChain:
		b.transition(s, call)
	case place == asDeclaration:
		b.declare(s, call, word, nil)
	case place != asStatement:
		b.misplaced(call, word)
	case b.hasArguments(call, word):
		b.setting(s, call, word)
	default:
		b.skip(s, call)
	}
}

func (b *body) otherCall(s *draft, statement ast.Stmt, call *ast.CallExpr) {
	callee := typeutil.Callee(b.info, call)
	if to := b.reader.definitionOf(callee); to != nil {
		b.link(s, call, to)
		return
	}
	if to := b.linkedParam(call.Fun); to != nil {
		b.link(s, call, to)
		return
	}
	if f, ok := callee.(*types.Func); ok && b.hasFaultyDirective(f) {
		b.def.Unlinked = append(b.def.Unlinked, f)
		s.Partial = true
		return
	}
	b.refuse(s, statement, "a call of "+brief(call.Fun)+"; "+b.adviceOnCall(callee))
}

// hasFaultyDirective says whether a function was meant as a definition, and has been refused as one.
func (b *body) hasFaultyDirective(f *types.Func) bool {
	p := b.sources.Package(f.Pkg())
	return p != nil && slices.ContainsFunc(p.Refused, func(decl *ast.FuncDecl) bool { return decl.Name.Pos() == f.Pos() })
}

func (b *body) isTopOfTree(s *State) bool { return s.Parent == nil && b.def.Kind == load.Tree }

func (b *body) addStep(s *State, step Step, global bool) {
	if global {
		b.def.Globals = append(b.def.Globals, step)
	} else {
		s.Steps = append(s.Steps, step)
	}
}
