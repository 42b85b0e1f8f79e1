package regions

import (
	"github.com/stgen/stgen/bench/contest"
	"github.com/stgen/stgen/bench/world"
	"github.com/stgen/stgen/runtime"
)

// Workload ticks each soldier once in a round. In one round of eight it is hit first, which only its mind is told of
// if that is a tree of its own.
var Workload = contest.Workload{
	Name:   "regions",
	Agents: 10_000,
	Contenders: []contest.Contender{
		{Name: "stgen, three trees", New: newApart, WarmUp: 256},
		{Name: "stgen, three regions", New: newTogether, WarmUp: 256},
	},
}

// stir moves the world on, and says whether the soldier is hit.
func stir(w *world.World) (hit, bool) {
	w.Step()
	return hit{w.Dice() >> 20 & 3}, w.Dice()>>24&7 == 0
}

type together []struct {
	w    world.World
	tree Soldier
}

func newTogether(n int) contest.Population {
	agents := make(together, n)
	for i := range agents {
		a := &agents[i]
		a.w, a.tree.Context = world.New(i), &a.w
		a.tree.Start()
	}
	return agents
}

func (agents together) Round() {
	for i := range agents {
		a := &agents[i]
		if h, ok := stir(&a.w); ok {
			contest.Must(runtime.Send(&a.tree, h))
		}
		a.tree.Tick(world.Frame)
	}
}

func (agents together) Sum() uint64 {
	return contest.Sum(len(agents), func(i int) uint64 { return agents[i].w.Sum() })
}

type apart []struct {
	w      world.World
	legs   LegsAlone
	weapon WeaponAlone
	mind   MindAlone
}

func newApart(n int) contest.Population {
	agents := make(apart, n)
	for i := range agents {
		a := &agents[i]
		a.w = world.New(i)
		a.legs.Context, a.weapon.Context, a.mind.Context = &a.w, &a.w, &a.w
		a.legs.Start()
		a.weapon.Start()
		a.mind.Start()
	}
	return agents
}

func (agents apart) Round() {
	for i := range agents {
		a := &agents[i]
		if h, ok := stir(&a.w); ok {
			contest.Must(runtime.Send(&a.mind, h))
		}
		a.legs.Tick(world.Frame)
		a.weapon.Tick(world.Frame)
		a.mind.Tick(world.Frame)
	}
}

func (agents apart) Sum() uint64 {
	return contest.Sum(len(agents), func(i int) uint64 { return agents[i].w.Sum() })
}
