package properties

import (
	"testing"
	"time"

	"github.com/stgen/stgen/internal/allocs"
	"github.com/stgen/stgen/internal/properties/internal/testtrees"
	"github.com/stgen/stgen/internal/testtrees/random/script"
	"github.com/stgen/stgen/runtime"
)

func TestAWarmTreeAllocatesNothing(t *testing.T) {
	for name, drive := range map[string]func(*testtrees.Busy, *testtrees.Stage, int){
		"links, timers, priorities and Do": func(*testtrees.Busy, *testtrees.Stage, int) {},
		"utility":                          func(_ *testtrees.Busy, s *testtrees.Stage, tick int) { s.Hunger = float64(tick / 10 % 2) },
		"For and Back":                     func(_ *testtrees.Busy, s *testtrees.Stage, tick int) { s.Alarmed = tick%20 < 6 },
		"events and their payloads": func(tree *testtrees.Busy, _ *testtrees.Stage, tick int) {
			if tick%20 < 3 {
				_ = runtime.Send(tree, testtrees.Parcel{Weights: [8]int{0: 1000 + tick, 7: tick % 2}})
			}
		},
		"Fire": func(tree *testtrees.Busy, _ *testtrees.Stage, tick int) {
			if tick%20 < 3 {
				_ = runtime.Fire(tree, testtrees.Parcel{Weights: [8]int{7: tick % 2}})
				_ = runtime.FireTag(tree, "unheard")
			}
		},
		"a timer that keeps an event": func(tree *testtrees.Busy, _ *testtrees.Stage, tick int) {
			if tick%20 == 0 {
				_ = runtime.SendTag(tree, "later.on")
			}
		},
		"requests": func(tree *testtrees.Busy, _ *testtrees.Stage, tick int) {
			if tick%20 == 0 {
				tree.Request(testtrees.BusyStateChooseEat, runtime.High)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := &testtrees.Stage{}
			tree := testtrees.NewBusy(s)
			tree.Seed(1)
			tree.Start()
			allocs.None(t, 20, func() {
				for tick := range 200 {
					drive(tree, s, tick)
					tree.Tick(time.Second)
					tree.NextTick()
				}
			})
			if !tree.IsRunning() || s.Done < 10 {
				t.Errorf("the tree is %v, and has run %d errands", tree.Status(), s.Done)
			}
		})
	}
}

func TestAWarmRandomTreeAllocatesNothing(t *testing.T) {
	eachRun(t, func(t *testing.T, tree script.Tree, seed uint64) {
		r := tree.New(seed)
		r.Quiet = true
		world := r.World
		allocs.None(t, 6, func() {
			r.World = world
			r.Seed(seed)
			play(r)
		})
	})
}
