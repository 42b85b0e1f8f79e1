package trace

import (
	"slices"
	"sync"
)

// Ring is a tracer that keeps the last records, to be looked at once something has gone wrong.
// It is safe from any goroutine.
type Ring struct {
	mu      sync.Mutex
	size    int
	records []Record
	oldest  int
}

// NewRing returns a ring that keeps n records. With an n of 0 or less it keeps none.
func NewRing(n int) *Ring { return &Ring{size: n} }

// Trace keeps a record, in place of the oldest if the ring is full.
func (g *Ring) Trace(r Record) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case len(g.records) < g.size:
		g.records = append(g.records, r)
	case g.size > 0:
		g.records[g.oldest] = r
		g.oldest = (g.oldest + 1) % g.size
	}
}

// Records returns a copy of what the ring holds, oldest first.
func (g *Ring) Records() []Record {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Concat(g.records[g.oldest:], g.records[:g.oldest])
}
