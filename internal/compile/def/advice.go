package def

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/astutil"
)

// adviceOnCall says what to do about a statement that calls something other than a word or a definition.
func (b *body) adviceOnCall(callee types.Object) string {
	const runIt = "call it from a node, or from a transition's Do"
	f, ok := callee.(*types.Func)
	mayLink := ok && f.Signature().Recv() == nil && f.Signature().Results().Len() == 0
	switch declares := b.usesAnnotations(callee); {
	case declares && mayLink:
		return "it declares part of a tree, so mark it //stgen:subtree"
	case declares:
		return "it declares part of a tree, so make it a top-level function with no receiver or results, and mark it //stgen:subtree"
	case mayLink:
		return "to link it, mark it //stgen:subtree; otherwise " + runIt
	}
	return runIt
}

// usesAnnotations says whether the declaration of a function, or of a variable that holds one, calls a word.
func (b *body) usesAnnotations(callee types.Object) bool {
	if callee == nil || callee.Pkg() == nil {
		return false
	}
	p := b.sources.Package(callee.Pkg())
	if p == nil {
		return false
	}
	for _, file := range p.Files {
		if declaration := declarationAt(file.Syntax, callee); declaration != nil {
			for n := range ast.Preorder(declaration) {
				if call, ok := n.(*ast.CallExpr); ok && Word(p.Info, call) != "" {
					return true
				}
			}
		}
	}
	return false
}

// declarationAt returns the syntax that names an object and gives it its body or value, or nil.
func declarationAt(file *ast.File, o types.Object) ast.Node {
	path, _ := astutil.PathEnclosingInterval(file, o.Pos(), o.Pos())
	if len(path) < 2 || path[0].Pos() != o.Pos() {
		return nil
	}
	return path[1]
}
