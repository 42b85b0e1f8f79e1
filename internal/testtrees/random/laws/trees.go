// Package laws holds random trees of regions that keep to themselves, each with the same regions as trees of their own.
// They are generated on demand, by grow.Laws.
package laws

import "github.com/stgen/stgen/internal/testtrees/random/script"

// Sets are those trees: first the one with regions, and then one for each region. This file is replaced by the one that
// defines them.
var Sets = [][]script.Tree{{{Name: "missing: call ondemand.Test in TestMain"}}}
