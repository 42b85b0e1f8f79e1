package snapshot

import (
	"fmt"
	"slices"
)

// reporter adds to a Report for one tree.
type reporter struct {
	*Report
	prefix string // names the node that runs the tree, if one does
}

// lose lists a loss once, however many elements of a list share it.
func (r reporter) lose(format string, args ...any) {
	entry := r.prefix + fmt.Sprintf(format, args...)
	if recent := r.Lost[max(0, len(r.Lost)-64):]; !slices.Contains(recent, entry) {
		r.Lost = append(r.Lost, entry)
	}
}
