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

func (r reporter) lose(format string, args ...any) { r.list(&r.Lost, fmt.Sprintf(format, args...)) }

func (r reporter) doubt(format string, args ...any) { r.list(&r.Inexact, fmt.Sprintf(format, args...)) }

// list adds an entry once, however many elements of a slice or a map share it.
func (r reporter) list(entries *[]string, entry string) {
	entry = r.prefix + entry
	if recent := (*entries)[max(0, len(*entries)-64):]; !slices.Contains(recent, entry) {
		*entries = append(*entries, entry)
	}
}
