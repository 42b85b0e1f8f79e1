package check

import (
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
)

// checkReach reports what a definition needs and its package cannot name: at the link, if it is in another package.
func (p *pass) checkReach(d *def.Definition) {
	for _, o := range p.obstacles(p.pkg, d) {
		if o.harmless {
			p.warnUnset(o, o.at)
			continue
		}
		p.found.Errorf(diag.OutOfReach, o.at, "%s %s, which package %s cannot name; %s", o.need, o.what, p.pkg.Types.Name(), o.advice)
	}
	for _, l := range d.Links {
		for _, named := range l.Named() {
			if named.Package != p.pkg {
				p.checkReachOfLinked(named, l.Call)
			}
		}
	}
}

func (p *pass) checkReachOfLinked(d *def.Definition, at diag.Span) {
	for _, o := range p.newObstacles(d) {
		if o.harmless {
			p.warnUnset(o, at)
			continue
		}
		p.found.Errorf(diag.OutOfReach, at, "%s is generated in the package that links to it, but needs %s, which package %s cannot name; %s",
			d.Title(), o.what, p.pkg.Types.Name(), o.advice)
	}
}

func (p *pass) warnUnset(o obstacle, at diag.Span) {
	p.found.Warnf(diag.IgnoredDefault, at, "package %s cannot set %s, so that starts as zero in spite of its default; %s", p.pkg.Types.Name(), o.what, o.advice)
}

// newObstacles returns those that this package meets in a linked function, and the function's own package does not.
func (p *pass) newObstacles(to *def.Definition) []obstacle {
	if known, ok := p.linkObstacles[to]; ok {
		return known
	}
	var found []obstacle
	seen := map[string]bool{}
	for _, d := range to.WithLinked() {
		for _, o := range p.obstacles(to.Package, d) {
			seen[o.what] = true
		}
		for _, o := range p.obstacles(p.pkg, d) {
			if !seen[o.what] {
				seen[o.what], found = true, append(found, o)
			}
		}
	}
	p.linkObstacles[to] = found
	return found
}
