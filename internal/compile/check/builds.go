package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"github.com/stgen/stgen/internal/compile/access"
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/reach"
)

// warnBuilds warns of what one generated file cannot do as the definition would in every build.
func (p *pass) warnBuilds(d *def.Definition) {
	for _, f := range d.Frozen {
		p.warnFrozen(d, f, "so the generated code will not compile where it differs; use a constant that every build shares")
	}
	for _, n := range d.Uses {
		for _, f := range n.Type.Fields {
			if n.Set[f] == nil {
				p.warnDefault(d, f, n.Literal)
			}
		}
	}
	for _, f := range d.Defaults {
		p.warnDefault(d, f, d.ParamSyntax(1))
	}
	for _, l := range d.Links {
		for _, f := range l.Omitted {
			p.warnDefault(d, f, l.Call)
		}
		p.warnLinkedConstants(d, l)
	}
	if d.Kind == load.Tree {
		p.warnLoops(d)
	}
}

const unchecked = "and cannot check it from this package, so other builds will get this value too; export "

// warnDefault is for a default that generated code cannot carry over by name.
func (p *pass) warnDefault(d *def.Definition, f *node.Field, at diag.Span) {
	if f.Default == nil {
		return
	}
	var constants []*types.Const
	for _, o := range f.Default.Uses {
		if c, ok := o.(*types.Const); ok && c.Pkg() != nil {
			constants = append(constants, c)
		}
	}
	if slices.ContainsFunc(constants, p.cannotName) {
		for _, c := range constants {
			p.warnFrozen(d, def.Frozen{Constant: c, At: at}, unchecked+"the constants in the default of "+f.Var().Name())
		}
	}
}

func (p *pass) warnLinkedConstants(d *def.Definition, l *def.Link) {
	for _, linked := range l.To.WithLinked() {
		for _, f := range linked.Frozen {
			if linked.Package != p.pkg && p.cannotName(f.Constant) {
				p.warnFrozen(d, def.Frozen{Constant: f.Constant, At: l.Call}, unchecked+"the constant")
			}
		}
	}
}

func (p *pass) cannotName(c *types.Const) bool { return !reach.Object(p.pkg.Types, c) }

// warnFrozen warns if another build declares the constant, or one that its value comes from.
func (p *pass) warnFrozen(d *def.Definition, f def.Frozen, consequence string) {
	owner, value := load.DeclarationOf(p.sources, f.Constant)
	if value == nil {
		return
	}
	behind := load.ConstantsBehind(p.sources, owner, value, func(*types.Const) bool { return true })
	for _, c := range slices.AppendSeq([]*types.Const{f.Constant}, behind) {
		if owner, _ := p.sources.Declaration(c); owner != nil {
			if path, again := owner.DeclaredAgain(c.Name(), d.File); again {
				p.found.Warnf(diag.BuildConstant, f.At, "%s depends on the build, as %s has another %s; stgen writes down its value in this build, %s",
					f.Constant.Name(), filepath.Base(path), c.Name(), consequence)
				return
			}
		}
	}
}

// warnLoops warns of each loop that means something else in the generated file, since that has another language version.
func (p *pass) warnLoops(tree *def.Definition) {
	shared := p.pkg.Output.SharesLoopVariables()
	have := map[bool]string{true: "share their variables", false: "have variables of their own"}
	for _, d := range tree.WithLinked() {
		if d.File.SharesLoopVariables() == shared {
			continue
		}
		for _, e := range d.Expressions {
			for _, name := range keptLoopVariables(d.Package.Info, e) {
				var at diag.Span = name
				if d.Package != p.pkg {
					at = tree.Decl.Name
				}
				p.found.Warnf(diag.LanguageVersion, at, "the iterations of a loop %s in %s, but will %s in the code generated for %s, and %s keeps %s; "+
					"give that file and the tree's the same Go version in their //go:build lines",
					have[!shared], filepath.Base(d.File.Path), have[shared], tree.Name, d.Title(), name.Name)
			}
		}
	}
}

// keptLoopVariables returns those that can outlive their iteration, in a function literal or behind a pointer.
func keptLoopVariables(info *types.Info, syntax ast.Node) (kept []*ast.Ident) {
	for loop := range ast.Preorder(syntax) {
		var declared []ast.Expr
		switch loop := loop.(type) {
		case *ast.RangeStmt:
			declared = []ast.Expr{loop.Key, loop.Value}
		case *ast.ForStmt:
			if first, ok := loop.Init.(*ast.AssignStmt); ok && first.Tok == token.DEFINE {
				declared = first.Lhs
			}
		}
		for _, e := range declared {
			if name, ok := e.(*ast.Ident); ok && info.Defs[name] != nil && isKept(info, info.Defs[name], loop) {
				kept = append(kept, name)
			}
		}
	}
	return kept
}

func isKept(info *types.Info, variable types.Object, loop ast.Node) bool {
	kept := slices.ContainsFunc(access.Writes(info, loop), func(w access.Write) bool { return !w.Assigns && info.Uses[w.Name] == variable })
	ast.PreorderStack(loop, nil, func(n ast.Node, around []ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok && info.Uses[name] == variable {
			kept = kept || slices.ContainsFunc(around, func(n ast.Node) bool { _, is := n.(*ast.FuncLit); return is })
		}
		return true
	})
	return kept
}
