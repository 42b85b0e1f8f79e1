package def

import (
	"slices"
	"strconv"

	"github.com/stgen/stgen/internal/compile/diag"
)

// findWayOut resolves a state's LeaveVia. Only its children are meant, so a name that recurs elsewhere is no trouble.
func (b *body) findWayOut(s *draft) {
	written := s.LeaveViaCall.Args[0]
	name, ok := b.text(written, "a state's name")
	var names []string
	for _, child := range s.Children {
		names = append(names, child.Name)
	}
	switch i := slices.Index(names, name); {
	case !ok || i < 0 && (s.Partial || b.names.anyName):
	case i < 0:
		fault := b.errorf(diag.BadWayOut, written, "LeaveVia takes the name of a child, and %s has no child %q", s.Name, name)
		if meant := diag.Closest(name, names); meant != "" {
			fault.Message += "; did you mean " + strconv.Quote(meant) + "?"
			fault.Replace("Change to "+meant, written, strconv.Quote(meant))
		}
	case s.Children[i].Region:
		b.errorf(diag.BadWayOut, written, "region %s is active whenever %s is, so it cannot be the way out; put LeaveVia inside a region, or in a state around %[2]s",
			name, s.Name)
	case len(names) == 1 && !s.Partial:
		b.errorf(diag.BadWayOut, written, "%s is the way out of %s, which needs another child to be in until it is left; add one", name, s.Name)
	default:
		s.WayOut = s.Children[i]
	}
}
