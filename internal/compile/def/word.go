package def

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

// Import paths of the packages whose names definitions use.
const (
	AnnotationsPath = "github.com/stgen/stgen/annotations"
	RuntimePath     = "github.com/stgen/stgen/runtime"
)

// Word returns the name of the function or method of annotations that call calls, or "".
func Word(info *types.Info, call *ast.CallExpr) string {
	f, ok := typeutil.Callee(info, call).(*types.Func)
	if !ok || f.Pkg() == nil || f.Pkg().Path() != AnnotationsPath {
		return ""
	}
	return f.Name()
}
