package check

import (
	"strconv"
	"strings"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/link"
)

// warnUnknownTags warns of each InTag that no state of the tree could answer. One in another package is blamed at the link.
func (p *pass) warnUnknownTags(tree *link.Tree) {
	if !p.isIntact(tree.Def) {
		return
	}
	for _, s := range tree.States {
		if s != s.Scope.Root {
			continue
		}
		for call, tag := range s.Scope.Def.TagQueries {
			if len(tree.Tagged(tag)) > 0 {
				continue
			}
			var at diag.Span = call
			if s.Scope.Def.Package != p.pkg {
				at = p.ownPlace(s)
			}
			advice := "give some state Tag(" + strconv.Quote(tag) + ")"
			if meant := diag.Closest(tag, tagsOf(tree)); meant != "" {
				advice = "did you mean " + strconv.Quote(meant) + "?"
			}
			p.found.Warnf(diag.UnknownStateTag, at, "no state of %s has a tag that fits %q, so InTag is always false there; %s", tree.Def.Title(), tag, advice)
		}
	}
}

// tagsOf returns every tag that some state fits.
func tagsOf(tree *link.Tree) (all []string) {
	for _, s := range tree.States {
		for _, tag := range s.Def.Tags {
			for ; tag != ""; tag = tagAbove(tag) {
				all = append(all, tag)
			}
		}
	}
	return all
}

func tagAbove(tag string) string { return tag[:max(strings.LastIndexByte(tag, '.'), 0)] }
