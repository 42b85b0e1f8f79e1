package main

import (
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/stgen/stgen/bench/guard"
	"github.com/stgen/stgen/bench/ranger"
	"github.com/stgen/stgen/bench/wide"
	"github.com/stgen/stgen/internal/allocs"
	"github.com/stgen/stgen/internal/testtrees/ondemand"
)

func TestMain(m *testing.M) { ondemand.Test(m, wide.Trees) }

func TestContendersAgree(t *testing.T) {
	for _, w := range workloads {
		if err := w.Agree(); err != nil {
			t.Error(err)
		}
	}
}

func TestWarmTreesAllocateNothing(t *testing.T) {
	const agents, rounds = 8, 100_000 // by then each queue has grown for its rarest mixture of events and requests
	for _, w := range workloads {
		for _, c := range w.Contenders {
			if !strings.HasPrefix(c.Name, "stgen") {
				continue
			}
			t.Run(w.Name+"/"+c.Name, func(t *testing.T) {
				p := c.Warm(agents)
				// Instances share pools of events, which grow with the most that were ever in use. A crowd fills them.
				fillPools := sync.OnceFunc(func() { c.Warm(100 * agents) })
				allocs.None(t, rounds, func() { fillPools(); p.Round() })
			})
		}
	}
}

// With many agents, size decides the speed.
func TestInstancesDoNotGrow(t *testing.T) {
	for _, tree := range []struct {
		name       string
		size, most uintptr
	}{
		{"guard", reflect.TypeFor[guard.Guard]().Size(), 128},
		{"ranger", reflect.TypeFor[ranger.Ranger]().Size(), 104},
		{"wide", wide.Size, 88},
	} {
		if tree.size == 0 || tree.size > tree.most {
			t.Errorf("%s has %d bytes, want at most %d", tree.name, tree.size, tree.most)
		}
	}
}

func BenchmarkRound(b *testing.B) {
	for _, w := range workloads {
		for _, c := range w.Contenders {
			b.Run(w.Name+"/"+c.Name, func(b *testing.B) {
				p := c.Warm(w.Agents)
				for b.Loop() {
					p.Round()
				}
			})
		}
	}
}
