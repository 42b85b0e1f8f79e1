// Package crowd is a workload of agents that mostly sleep: each changes state about once in six seconds.
//
// It belongs to a benchmark, and is no part of stgen's API: any release may change it.
package crowd

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/bench/contest"
	"github.com/stgen/stgen/bench/world"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/nodes"
)

//go:generate go tool stgen

const longestRest = 768 // frames

// Workload is one frame in a round.
var Workload = contest.Workload{
	Name:   "crowd",
	Agents: 1_000_000,
	Contenders: []contest.Contender{
		{Name: "stgen, all ticked", New: func(n int) contest.Population { return newTown(n) }},
		{Name: "stgen, scheduled", New: newScheduled, WarmUp: 2 * longestRest},
	},
}

type town struct {
	citizens []citizen
	chores   uint64
}

type habit struct{ rest time.Duration }

//stgen:tree citizen
func citizenTree(home *town, h habit) {
	st.State("Rest", func() {
		st.Task(nodes.Delay{Duration: h.rest})
		st.OnSucceeded().Next()
	})
	st.State("Work", func() {
		st.OnTimeout(6 * time.Second).Do(func(*runtime.Context) { home.chores++ }).Goto("Rest")
	})
}

func newTown(n int) *town {
	t := &town{citizens: make([]citizen, n)}
	for i := range t.citizens {
		c := &t.citizens[i]
		c.Context, c.Params.rest = t, time.Duration(1+i*7919%longestRest)*world.Frame
		c.Start()
	}
	return t
}

func (t *town) Round() {
	for i := range t.citizens {
		t.citizens[i].Tick(world.Frame)
	}
}

func (t *town) Sum() uint64 {
	return t.chores ^ contest.Sum(len(t.citizens), func(i int) uint64 { return uint64(t.citizens[i].State()) })
}

type scheduled struct {
	*town
	scheduler host.Scheduler
}

func newScheduled(n int) contest.Population {
	s := &scheduled{town: newTown(n)}
	for i := range s.citizens {
		s.scheduler.Add(&s.citizens[i])
	}
	return s
}

func (s *scheduled) Round() { s.scheduler.Advance(world.Frame) }
