package host

import (
	"slices"
	"sync"
)

// wakes is the set of slots whose trees must be asked again when they are due. Any goroutine may add to it.
// A wake that comes late, for a slot that has changed hands, does no harm.
type wakes struct {
	mu     sync.Mutex
	listed []bool
	list   []slot
}

// grow makes room for one more slot, so that add never allocates.
func (w *wakes) grow() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.listed = append(w.listed, false)
	w.list = slices.Grow(w.list, len(w.listed)-len(w.list))
}

func (w *wakes) add(s slot) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.listed[s] {
		w.listed[s] = true
		w.list = append(w.list, s)
	}
}

// take appends the set to list, and empties it.
func (w *wakes) take(list []slot) []slot {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, s := range w.list {
		w.listed[s] = false
	}
	list = append(list, w.list...)
	w.list = w.list[:0]
	return list
}
