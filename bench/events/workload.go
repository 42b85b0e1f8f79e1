package events

import "github.com/stgen/stgen/bench/contest"

// Workload gives each connection one event in a round, and has it handled.
var Workload = contest.Workload{
	Name:   "events",
	Agents: 100,
	Contenders: []contest.Contender{
		{Name: "stgen", New: machine(withTree).agents},
		{Name: "switch", New: machine(withSwitch).agents},
		{Name: "qmuntal/stateless", New: machine(withStateless).agents},
		{Name: "looplab/fsm", New: machine(withFSM).agents},
		{Name: "statekit", New: machine(withStatekit).agents},
	},
}

type kind uint8

const (
	isDial kind = iota
	isAck
	isData
	isFin
	isReset
	isNothing
)

const packet = 7 // bytes

var script = [...]kind{isDial, isAck, isData, isData, isFin, isAck, isDial, isReset}

// tally is what every machine counts.
type tally struct{ opened, closed, bytes int }

func (t tally) sum() uint64 { return uint64(t.opened)<<40 ^ uint64(t.closed)<<20 ^ uint64(t.bytes) }

// machine sets up one connection, and returns what handles its events.
type machine func(*tally) func(kind)

type connections struct {
	tallies  []tally
	handlers []func(kind)
	round    int
}

func (m machine) agents(n int) contest.Population {
	c := &connections{tallies: make([]tally, n)}
	for i := range n {
		c.handlers = append(c.handlers, m(&c.tallies[i]))
	}
	return c
}

func (c *connections) Round() {
	for _, handle := range c.handlers {
		handle(script[c.round%len(script)])
	}
	c.round++
}

func (c *connections) Sum() uint64 {
	return contest.Sum(len(c.tallies), func(i int) uint64 { return c.tallies[i].sum() })
}
