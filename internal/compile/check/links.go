package check

import (
	"iter"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/load"
)

// checkReach reports what a definition needs and its package cannot name: at the link, if it is in another package.
func (p *pass) checkReach(d *def.Definition) {
	for _, o := range p.obstacles(p.pkg.Types, d) {
		p.found.Errorf(diag.OutOfReach, o.at, "%s %s, which package %s cannot name; %s", o.need, o.what, p.pkg.Types.Name(), o.advice)
	}
	for _, l := range d.Links {
		if l.To.Package == p.pkg {
			continue
		}
		for _, o := range p.newObstacles(l.To) {
			p.found.Errorf(diag.OutOfReach, l.Call, "%s is generated in the package that links to it, but needs %s, which package %s cannot name; %s",
				l.To.Title(), o.what, p.pkg.Types.Name(), o.advice)
		}
	}
}

// newObstacles returns those that this package meets in a linked function, and the function's own package does not.
func (p *pass) newObstacles(to *def.Definition) []obstacle {
	if known, ok := p.linkObstacles[to]; ok {
		return known
	}
	var found []obstacle
	seen := map[string]bool{}
	for _, d := range withLinked(to) {
		for _, o := range p.obstacles(to.Package.Types, d) {
			seen[o.what] = true
		}
		for _, o := range p.obstacles(p.pkg.Types, d) {
			if !seen[o.what] {
				seen[o.what], found = true, append(found, o)
			}
		}
	}
	p.linkObstacles[to] = found
	return found
}

// withLinked returns a definition and all that it links to, directly or not, each once.
func withLinked(d *def.Definition) []*def.Definition {
	all, seen := []*def.Definition{d}, map[*def.Definition]bool{d: true}
	for i := 0; i < len(all); i++ {
		for _, l := range all[i].Links {
			if !seen[l.To] {
				seen[l.To], all = true, append(all, l.To)
			}
		}
	}
	return all
}

// suppliesOf yields each source that a tree's context gives to its nodes and to those of its subtrees.
func suppliesOf(tree *def.Definition, context *link.Context) iter.Seq2[*def.Node, link.Source] {
	return func(yield func(*def.Node, link.Source) bool) {
		for _, g := range guestsOf(tree) {
			for _, n := range g.Uses {
				for _, f := range n.Type.Fields {
					if source := context.SourceOf(n, f); source.Found() && !yield(n, source) {
						return
					}
				}
			}
		}
	}
}

// checkLinkedTree refuses a link to a tree that needs its context or parameters to be variables.
func (p *pass) checkLinkedTree(l *def.Link) {
	if l.To.Kind != load.Tree {
		return
	}
	for _, write := range l.To.ParamWrites {
		var at diag.Span = l.Call
		if l.To.Package == p.pkg {
			at = write.Target
		}
		p.found.Errorf(diag.ArgumentWritten, at, "%s is linked, so %s is a live binding to the link's argument, not a variable, but the tree %s; "+
			"copy it first with :=, or pass a pointer", l.To.Title(), write.Name.Name, def.DescribeWrite(write))
	}
}
