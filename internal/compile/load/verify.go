package load

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/diag"
)

// Verify type-checks a package that has trees with its new output in place of the stub, which hides what an instance
// holds. It reports, at the user's code, the errors in which the output has a part.
func (r *Result) Verify(p *Package, output []byte) diag.List {
	var faults diag.List
	file, err := parser.ParseFile(r.Fset, p.Output.Path, output, parser.SkipObjectResolution)
	if err != nil {
		faults.Internal(p.Trees()[0].Comment, "the generated code is not Go: %v", err)
		return faults
	}
	if faults = p.methodClashes(file); len(faults) > 0 {
		return faults
	}
	u := r.loader.unitOf(p.Types)
	u.checking = true
	defer func() { u.checking = false }()
	_, typeErrors := r.loader.typeCheck(u, r.loader.importerFor(u), []*ast.File{file}, nil)

	reported := map[*ast.Comment]bool{} // one error is enough for a tree: the rest mostly follow from it
	for _, group := range groupErrors(typeErrors) {
		i := slices.IndexFunc(group, func(e types.Error) bool { return file.FileStart <= e.Pos && e.Pos <= file.FileEnd })
		if i < 0 {
			continue
		}
		if tree := p.treeAt(file, group[i].Pos); !reported[tree.Comment] {
			reported[tree.Comment] = true
			faults = append(faults, p.explainFailure(tree, group)...)
		}
	}
	return faults
}

// treeAt returns the tree that a position in the output belongs to: the last whose type is declared before it.
func (p *Package) treeAt(output *ast.File, pos token.Pos) Directive {
	trees := p.Trees()
	owner := trees[0]
	for _, name := range declaredNames(output) {
		if i := slices.IndexFunc(trees, func(d Directive) bool { return d.Name == name.Name }); i >= 0 && name.Pos() <= pos {
			owner = trees[i]
		}
	}
	return owner
}

func (p *Package) explainFailure(tree Directive, group []types.Error) diag.List {
	var faults diag.List
	switch message, through := group[0].Msg, p.namesIn(group); {
	case strings.HasPrefix(message, "invalid recursive type"):
		faults.Errorf(diag.TreeCycle, tree.Decl.Name,
			"tree %s would contain itself%s; hold a *%[1]s rather than a %[1]s", tree.Name, through)
	case strings.HasPrefix(message, "initialization cycle"):
		faults.Errorf(diag.TreeCycle, tree.Decl.Name,
			"tree %s would make an initialization cycle%s; set that variable in an init function", tree.Name, through)
	default:
		faults.Errorf(diag.InvalidOutput, tree.Decl.Name,
			"the code generated for tree %s would not compile: %s", tree.Name, strings.Join(strings.Fields(message), " "))
	}
	return faults
}

// namesIn lists the user's declarations among the steps of a cycle, each of which reads "a refers to b".
func (p *Package) namesIn(cycle []types.Error) string {
	var names []string
	for _, step := range cycle {
		if name, _, ok := strings.Cut(step.Msg, " refers to "); ok && p.FileOf(step.Pos) != nil {
			names = append(names, strings.TrimSpace(name))
		}
	}
	if len(names) == 0 {
		return ""
	}
	return ", through " + diag.Enumerate(names, "and")
}

// methodClashes reports the user's methods on generated types that already have a field or method of that name.
func (p *Package) methodClashes(output *ast.File) diag.List {
	generated := members(output)
	var faults diag.List
	for _, method := range p.methods {
		if generated[memberOf(method)] {
			faults.Errorf(diag.MethodTaken, method.Name, "stgen generates %s.%s; give this method another name",
				memberOf(method).owner, method.Name.Name)
		}
	}
	return faults
}

type member struct{ owner, name string }

// members returns the fields and methods of a file's types.
func members(file *ast.File) map[member]bool {
	found := map[member]bool{}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			found[memberOf(n)] = n.Recv != nil
			return false
		case *ast.TypeSpec:
			if fields, ok := n.Type.(*ast.StructType); ok {
				for _, field := range fields.Fields.List {
					for _, name := range field.Names {
						found[member{n.Name.Name, name.Name}] = name.Name != "_"
					}
				}
			}
		}
		return true
	})
	return found
}

// memberOf is zero for a function that is no method.
func memberOf(decl *ast.FuncDecl) member {
	if decl.Recv.NumFields() == 0 {
		return member{}
	}
	return member{strings.Trim(types.ExprString(decl.Recv.List[0].Type), "*()"), decl.Name.Name}
}
