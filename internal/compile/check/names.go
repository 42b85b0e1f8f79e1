package check

import (
	"fmt"
	"go/token"
	"go/types"
	"path/filepath"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/link"
)

// claims holds what each generated name of a package stands for.
type claims map[string]claim

// claim is a tree's use of a name: for a state's constant if state is set, and otherwise for what.
type claim struct {
	tree  *def.Definition
	state *link.State
	what  string
}

func (c claim) String() string {
	if c.state != nil {
		return fmt.Sprintf("the constant for state %s of %s", c.state.Path, c.tree.Title())
	}
	return c.what + " of " + c.tree.Title()
}

// checkNames reports the generated names that are taken. Those of types and functions come first, since a state is
// the easier to rename.
func (p *pass) checkNames(trees []*link.Tree) {
	taken := claims{}
	var named []*link.Tree
	for _, tree := range trees {
		if p.claimTree(taken, tree.Def) {
			named = append(named, tree)
		}
	}
	for _, tree := range named {
		p.claimStates(taken, tree.Def, tree.Scope.Root, map[diag.Span]bool{})
	}
}

// claimTree stops at the first name that is taken, because one renaming mends them all.
func (p *pass) claimTree(taken claims, d *def.Definition) bool {
	free := func(name, what string) bool {
		c := claim{tree: d, what: what}
		rival := p.claim(taken, name, c)
		if rival != "" {
			p.found.Errorf(diag.NameTaken, d.Comment, "%s would be named %s, which is %s; rename one of them", c, name, rival)
		}
		return rival == ""
	}
	return free(d.Name, "the type") && free(d.StateType(), "the state type") && free(d.Constructor(), "the constructor") &&
		(len(d.Params) < 2 || free(d.DefaultParams(), "the function for the default parameters"))
}

// claimStates passes over what lies below a clash, and blames each place once, however often it is linked.
func (p *pass) claimStates(taken claims, d *def.Definition, s *link.State, blamed map[diag.Span]bool) {
	if s.Def.Misnamed {
		return
	}
	c := claim{tree: d, state: s}
	if rival := p.claim(taken, s.Const, c); rival != "" {
		if at := p.ownPlace(s); !blamed[at] {
			blamed[at] = true
			p.found.Errorf(diag.NameTaken, at, "%s would be named %s, which is %s; rename one of them", c, s.Const, rival)
		}
		return
	}
	for _, child := range s.Children {
		p.claimStates(taken, d, child, blamed)
	}
}

// ownPlace returns where this package declares a state, or else links to it.
func (p *pass) ownPlace(s *link.State) diag.Span {
	at := s.Def.At
	for scope := s.Scope; scope.Def.Package != p.pkg; scope = scope.Caller.Scope {
		at = scope.Caller.Def.Link.Call
	}
	return at
}

// claim takes a name, or says what has it already.
func (p *pass) claim(taken claims, name string, c claim) (rival string) {
	if earlier, ok := taken[name]; ok {
		return "also " + earlier.String()
	}
	if o := p.pkg.Types.Scope().Lookup(name); o != nil && !p.sources.IsGenerated(o) {
		return "already declared at " + p.place(o.Pos())
	}
	if pos, ok := p.pkg.Elsewhere[name]; ok {
		return "already declared at " + p.place(pos)
	}
	for _, imported := range p.dotImports() {
		if token.IsExported(name) && imported.Scope().Lookup(name) != nil {
			return "already declared by the dot import of " + imported.Path()
		}
	}
	if name == "main" && p.pkg.Types.Name() == "main" {
		return "reserved for the program's function"
	}
	taken[name] = c
	return ""
}

func (p *pass) dotImports() []*types.Package {
	if p.dotted != nil {
		return p.dotted
	}
	p.dotted = []*types.Package{}
	for _, file := range p.pkg.Files {
		for _, spec := range file.Syntax.Imports {
			if name := p.pkg.Info.PkgNameOf(spec); name != nil && name.Name() == "." {
				p.dotted = append(p.dotted, name.Imported())
			}
		}
	}
	return p.dotted
}

// place names a line of this package, for a message that stands at another.
func (p *pass) place(pos token.Pos) string {
	position := p.pkg.Fset.Position(pos)
	return fmt.Sprintf("%s:%d", filepath.Base(position.Filename), position.Line)
}
