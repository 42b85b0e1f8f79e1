package check

import (
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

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

// guest is a definition whose nodes use a tree's context: the tree itself, or a subtree that it links to.
type guest struct {
	*def.Definition
	tree  *def.Definition
	entry *def.Link // the link by which the tree's package first reaches it; nil if it is in that package
}

// guestsOf returns a tree and its subtrees, each once.
func guestsOf(tree *def.Definition) []guest {
	guests, seen := []guest{{Definition: tree, tree: tree}}, map[*def.Definition]bool{}
	for i := 0; i < len(guests); i++ {
		for _, l := range guests[i].Links {
			if l.To.Kind != load.Subtree || seen[l.To] {
				continue
			}
			seen[l.To] = true
			g := guest{Definition: l.To, tree: tree, entry: guests[i].entry}
			if g.entry == nil && l.To.Package != tree.Package {
				g.entry = l
			}
			guests = append(guests, g)
		}
	}
	return guests
}

// refuseUse reports something in a guest that its tree does not allow. A subtree that the user cannot edit is
// blamed at the link.
func (p *pass) refuseUse(g guest, code diag.Code, at diag.Span, format string, args ...any) {
	if g.entry != nil && g.Package.Output.ReadOnly {
		at, format = g.entry.Call, "in "+g.Title()+", "+format
	}
	p.found.Errorf(code, at, format, args...)
}
