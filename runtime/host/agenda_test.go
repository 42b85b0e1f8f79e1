package host

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
)

func TestAgendaAgreesWithAPlainList(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var a agenda
	var plain []time.Duration
	// This grows through four levels.
	for size := 1; size <= 600; size++ {
		a.grow()
		plain = append(plain, runtime.Never)
		var changed []slot
		for range r.IntN(10) {
			at := r.IntN(size)
			plain[at] = []time.Duration{ended, runtime.Never, time.Duration(r.IntN(100)), 100}[r.IntN(4)]
			*a.due(slot(at)) = plain[at]
			changed = append(changed, slot(at))
		}
		a.repair(changed)
		if got, want := a.earliest(), slices.Min(plain); got != want {
			t.Fatalf("size %d: the earliest is %v, want %v", size, got, want)
		}
		for range 10 {
			now, first, limit := time.Duration(r.IntN(110)), r.IntN(size), 1+r.IntN(1+r.IntN(size))
			var want []slot
			for at := first; at < size && len(want) < limit; at++ {
				if plain[at] <= now {
					want = append(want, slot(at))
				}
			}
			got := a.collect(make([]slot, 0, limit+1), make([]slot, 0, limit+1), now, slot(first), limit)
			if !slices.Equal(got, want) {
				t.Fatalf("size %d: up to %d from %d, due by %v, are %v, want %v", size, limit, first, now, got, want)
			}
		}
	}
}
