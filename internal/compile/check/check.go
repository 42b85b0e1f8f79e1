// Package check takes loaded packages through reading and linking, and gathers every error and warning.
package check

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/load"
)

// Result is what was found in one package.
type Result struct {
	Package     *load.Package
	Definitions []*def.Definition
	Trees       []*link.Tree // in file order; usable if there is no error and the package is not blocked
	Diagnostics diag.List    // in file order; some may lie in other packages, at the nodes that this one uses
	Blocked     bool         // it links to a package that has errors
}

// Packages checks each package, and returns their results in the same order.
func Packages(sources load.Sources, packages []*load.Package) []*Result {
	reader := def.NewReader(sources)
	c := &checker{
		sources: sources,
		reader:  reader,
		linker:  link.NewLinker(reader),
		results: map[*load.Package]*Result{},
		flows:   map[*def.Definition]*flow{},
		intact:  map[*def.Definition]bool{},

		functions:    map[*types.Func]*function{},
		withUnit:     map[*types.Const]bool{},
		oneWay:       finder{find: findOneWay},
		backsOnEntry: finder{find: findBacksOnEntry},
		deadEnds:     finder{find: findDeadEnds},
		spinners:     finder{find: findSpinners},
		ticks:        finder{find: findTicks},
	}
	results := make([]*Result, len(packages))
	for i, p := range packages {
		results[i] = c.check(p)
	}
	return results
}

// checker holds what the packages of one load share.
type checker struct {
	sources load.Sources
	reader  *def.Reader
	linker  *link.Linker
	results map[*load.Package]*Result
	flows   map[*def.Definition]*flow
	intact  map[*def.Definition]bool

	functions                                       map[*types.Func]*function
	withUnit                                        map[*types.Const]bool
	oneWay, backsOnEntry, deadEnds, spinners, ticks finder
}

// pass is the checking of one package.
type pass struct {
	*checker
	pkg   *load.Package
	found diag.List

	linkObstacles map[*def.Definition][]obstacle
	variants      map[*def.Definition]bool // that have been checked
	dotted        []*types.Package         // nil until it is asked for

	warned   map[warned]bool
	searched map[types.Object]bool // the functions and fields whose declarations have had their warnings
}

func (c *checker) check(pkg *load.Package) *Result {
	if known := c.results[pkg]; known != nil {
		return known
	}
	result := &Result{Package: pkg}
	c.results[pkg] = result
	if pkg.Unreadable {
		return result
	}
	contents := c.reader.Package(pkg)
	p := &pass{
		checker: c, pkg: pkg, linkObstacles: map[*def.Definition][]obstacle{}, variants: map[*def.Definition]bool{},
		warned: map[warned]bool{}, searched: map[types.Object]bool{},
	}
	result.Definitions = contents.Definitions
	p.add(contents.Diagnostics)
	for _, schema := range contents.Schemas {
		p.add(schema.Diagnostics)
	}
	for _, d := range contents.Definitions {
		p.checkDefinition(d)
		result.Blocked = p.isBlocked(d) || result.Blocked
		if d.Kind != load.Tree {
			continue
		}
		p.checkTree(d)
		if tree := c.linker.Tree(d); tree != nil {
			result.Trees = append(result.Trees, tree)
			p.checkPassedTargets(tree)
			p.warnUnknownTags(tree)
		}
	}
	p.checkNames(result.Trees)
	p.warn(contents.Definitions)
	result.Diagnostics = p.finish()
	return result
}

func (p *pass) checkDefinition(d *def.Definition) {
	p.add(d.Diagnostics)
	p.checkLoops(d)
	p.checkReach(d)
	p.checkLinks(d)
	for _, l := range d.Links {
		p.checkVariant(l.To)
	}
}

// checkVariant checks what depends on the subtrees that a subtree is passed. Its own package has checked the rest.
func (p *pass) checkVariant(d *def.Definition) {
	if d.Origin == d || p.variants[d] {
		return
	}
	if p.variants[d] = true; d.Diagnostics.HasErrors() && !d.Origin.Diagnostics.HasErrors() {
		p.add(d.Diagnostics)
	}
	p.checkLinks(d)
	for _, l := range d.Links {
		p.checkVariant(l.To)
	}
}

func (p *pass) checkLinks(d *def.Definition) {
	p.add(p.linker.Faults(d))
	p.checkWaysOut(d)
	for _, l := range d.Links {
		p.checkLinkedTree(l)
		p.checkArguments(d, l)
	}
}

// checkTree checks a tree and its subtrees against its context.
func (p *pass) checkTree(tree *def.Definition) {
	schemas := p.reader.SchemasOf(tree)
	for _, schema := range schemas {
		p.add(schema.Diagnostics)
	}
	rules := rulesOf(schemas)
	for _, g := range guestsOf(tree) {
		p.checkSources(g)
		p.checkFeatures(g, rules)
		p.checkAllowed(g, rules)
	}
}

func (p *pass) add(found diag.List) { p.found = append(p.found, found...) }

// isBlocked says whether a definition links to another package that has errors.
func (p *pass) isBlocked(d *def.Definition) bool {
	for _, f := range d.Unlinked {
		// Nothing else leads to that package, so its errors might otherwise go unreported.
		if other := p.sources.Package(f.Pkg()); other != p.pkg {
			p.add(other.Diagnostics)
		}
	}
	return slices.ContainsFunc(d.Links, func(l *def.Link) bool { return slices.ContainsFunc(l.Named(), p.isInFaultyPackage) })
}

func (p *pass) isInFaultyPackage(d *def.Definition) bool {
	if d.Package == p.pkg {
		return false
	}
	other := p.check(d.Package)
	return other.Blocked || other.Diagnostics.HasErrors() || other.Package.Diagnostics.HasErrors()
}

// finish returns what was found in file order, each once, without the warnings that are silenced.
func (p *pass) finish() diag.List {
	found := slices.DeleteFunc(p.found, func(d *diag.Diagnostic) bool {
		file := p.pkg.FileOf(d.Pos)
		return file != nil && diag.Silenced(p.pkg.Fset, file.Syntax, d)
	})
	fileName := func(pos token.Pos) string { return p.pkg.Fset.PositionFor(pos, false).Filename }
	compare := func(a, b *diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(fileName(a.Pos), fileName(b.Pos)), cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.Message, b.Message))
	}
	slices.SortFunc(found, compare)
	return slices.CompactFunc(found, func(a, b *diag.Diagnostic) bool { return compare(a, b) == 0 })
}

func (p *pass) typeName(t types.Type) string { return diag.TypeName(p.pkg.Types, t) }
