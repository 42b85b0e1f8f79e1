package load

import (
	"bytes"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"iter"
	"path"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
)

// IsOwn says whether p is one of stgen's packages of words, constants or ready-made nodes, which never change.
func IsOwn(p *types.Package) bool {
	return p != nil && slices.Contains([]string{
		AnnotationsPath, RuntimePath, RuntimePath + "/nodes", path.Dir(RuntimePath) + "/contrib/temporal",
	}, p.Path())
}

// DeclarationOf returns the syntax that gives an object its type or its value, without any function body, or nil.
// For a constant that repeats the one above it, that is the one above.
func DeclarationOf(sources Sources, o types.Object) (*Package, ast.Node) {
	p, name := sources.Declaration(o)
	if name == nil {
		return nil, nil
	}
	around, _ := astutil.PathEnclosingInterval(p.FileOf(name.Pos()).Syntax, name.Pos(), name.End())
	switch parent := around[1].(type) {
	case *ast.Field:
		return p, parent.Type
	case *ast.FuncDecl:
		return p, parent.Type
	case *ast.ValueSpec:
		if _, isConstant := o.(*types.Const); !isConstant {
			return p, parent
		}
		specs, i := around[2].(*ast.GenDecl).Specs, slices.Index(parent.Names, name)
		for _, spec := range slices.Backward(specs[:slices.Index(specs, ast.Spec(parent))+1]) {
			if values := spec.(*ast.ValueSpec).Values; i < len(values) {
				return p, values[i]
			}
		}
	}
	return nil, nil
}

// ConstantsBehind yields each constant that some syntax of p mentions, and then those in the declarations of the ones
// that it is to open. It leaves out Go's own constants and stgen's.
func ConstantsBehind(sources Sources, p *Package, syntax ast.Node, open func(*types.Const) bool) iter.Seq[*types.Const] {
	var found []*types.Const
	var search func(*Package, ast.Node)
	search = func(p *Package, syntax ast.Node) {
		for n := range ast.Preorder(syntax) {
			name, _ := n.(*ast.Ident)
			c, ok := p.Info.Uses[name].(*types.Const)
			if !ok || c.Pkg() == nil || IsOwn(c.Pkg()) || slices.Contains(found, c) {
				continue
			}
			if found = append(found, c); !open(c) {
				continue
			}
			if p, value := DeclarationOf(sources, c); value != nil {
				search(p, value)
			}
		}
	}
	search(p, syntax)
	return slices.Values(found)
}

// DeclaredAgain returns a file of another build that declares a package-level name, if there is one that can be built
// together with the given file, which may be of any package.
func (p *Package) DeclaredAgain(name string, with *File) (path string, found bool) {
	for _, other := range p.others {
		if isTest(other.Path) || !bytes.Contains(other.Source, []byte(name)) {
			continue
		}
		syntax, _ := parser.ParseFile(token.NewFileSet(), other.Path, other.Source, parseMode)
		if syntax.Name.Name == p.name() &&
			slices.ContainsFunc(declaredNames(syntax), func(declared *ast.Ident) bool { return declared.Name == name }) &&
			conditionOf(with).canHoldWith(conditionOf(&File{Path: other.Path, Syntax: syntax})) {
			return other.Path, true
		}
	}
	return "", false
}

// SharesLoopVariables says whether the file's //go:build line asks for a language version in which all the iterations of
// a loop have the same variables.
func (f *File) SharesLoopVariables() bool { return sharesLoopVariables(f.Syntax.GoVersion) }

// SharesLoopVariables says the same of the file that is to be generated.
func (o Output) SharesLoopVariables() bool {
	line, err := constraint.Parse("//go:build " + o.Constraint)
	return err == nil && sharesLoopVariables(constraint.GoVersion(line))
}

// A file that names no version has its module's, and a module that uses stgen needs a later one than this.
func sharesLoopVariables(goVersion string) bool {
	return goVersion != "" && version.Compare(goVersion, "go1.22") < 0
}
