package main

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stgen/stgen/bench/guard"
	"github.com/stgen/stgen/bench/ranger"
	"github.com/stgen/stgen/bench/wide"
)

func TestContendersAgree(t *testing.T) {
	for _, w := range workloads {
		if err := w.Agree(); err != nil {
			t.Error(err)
		}
	}
}

func TestWarmTreesAllocateNothing(t *testing.T) {
	for _, w := range workloads {
		for _, c := range w.Contenders {
			if !strings.HasPrefix(c.Name, "stgen") {
				continue
			}
			p := c.Warm(200)
			rounds := func() {
				for range 1000 {
					p.Round()
				}
			}
			if n := testing.AllocsPerRun(1, rounds); n != 0 {
				t.Errorf("%s, %s: %v allocations in 1000 rounds", w.Name, c.Name, n)
			}
		}
	}
}

// With many agents, size decides the speed.
func TestInstancesDoNotGrow(t *testing.T) {
	for tree, most := range map[reflect.Type]uintptr{
		reflect.TypeFor[guard.Guard]():   128,
		reflect.TypeFor[ranger.Ranger](): 104,
		reflect.TypeFor[wide.Wide]():     88,
	} {
		if tree.Size() > most {
			t.Errorf("%v has %d bytes, want at most %d", tree, tree.Size(), most)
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
