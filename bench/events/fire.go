package events

import (
	"errors"

	"github.com/stgen/stgen/bench/contest"
	"github.com/stgen/stgen/runtime"
)

// Fire is the connection of [Workload] at its cheapest: the instances lie in a slice, and get typed events with no
// closure between. Neighbours are out of step, so that a processor cannot guess the next event from the last.
var Fire = contest.Workload{
	Name:   "fire",
	Agents: 1000,
	Contenders: []contest.Contender{
		{Name: "switch", New: func(n int) contest.Population { return &switches{all: make([]byHand, n)} }},
		{Name: "stgen, Fire", New: func(n int) contest.Population { return newFired(n) }},
		{Name: "stgen, Send and Tick", New: func(n int) contest.Population { return sent{newFired(n)} }},
		{Name: "qmuntal/stateless", New: machine(withStateless).staggered},
		{Name: "looplab/fsm", New: machine(withFSM).staggered},
		{Name: "statekit", New: machine(withStatekit).staggered},
	},
}

// turn is the event that an instance gets in a round.
func turn(round, instance int) kind {
	if round -= instance % len(script); round < 0 {
		return isNothing
	}
	return script[round%len(script)]
}

type byTree struct {
	counts tally
	tree   connection
}

type fired struct {
	all   []byTree
	round int
}

func newFired(n int) *fired {
	f := &fired{all: make([]byTree, n)}
	for i := range f.all {
		f.all[i].tree.Context = &f.all[i].counts
		f.all[i].tree.Start()
	}
	return f
}

func (f *fired) Round() {
	for i := range f.all {
		switch tree := &f.all[i].tree; turn(f.round, i) {
		case isDial:
			contest.Must(runtime.Fire(tree, dial{}))
		case isAck:
			contest.Must(runtime.Fire(tree, ack{}))
		case isData:
			contest.Must(runtime.Fire(tree, data{packet}))
		case isFin:
			contest.Must(runtime.Fire(tree, fin{}))
		case isReset:
			contest.Must(runtime.Fire(tree, reset{}))
		}
	}
	f.round++
}

func (f *fired) Sum() uint64 {
	return contest.Sum(len(f.all), func(i int) uint64 { return f.all[i].counts.sum() })
}

type sent struct{ *fired }

func (s sent) Round() {
	for i := range s.all {
		sendAndTick(&s.all[i].tree, turn(s.round, i))
	}
	s.round++
}

// byHand takes the same typed events as the tree, with no queue and no lock.
type byHand struct {
	counts tally
	state  uint8
}

var errRefused = errors.New("no transition takes this event")

func (c *byHand) handle(event any) error {
	switch e := event.(type) {
	case dial:
		if c.state == isClosed {
			c.counts.opened++
			c.state = inHandshake
			return nil
		}
	case ack:
		switch c.state {
		case inHandshake:
			c.state = isEstablished
			return nil
		case isClosing:
			c.counts.closed++
			c.state = isClosed
			return nil
		}
	case data:
		if c.state == isEstablished {
			c.counts.bytes += e.bytes
			return nil
		}
	case fin:
		if c.state == isEstablished {
			c.state = isClosing
			return nil
		}
	case reset:
		if c.state != isClosed {
			c.counts.closed++
			c.state = isClosed
			return nil
		}
	}
	return errRefused
}

type switches struct {
	all   []byHand
	round int
}

func (s *switches) Round() {
	for i := range s.all {
		switch c := &s.all[i]; turn(s.round, i) {
		case isDial:
			contest.Must(c.handle(dial{}))
		case isAck:
			contest.Must(c.handle(ack{}))
		case isData:
			contest.Must(c.handle(data{packet}))
		case isFin:
			contest.Must(c.handle(fin{}))
		case isReset:
			contest.Must(c.handle(reset{}))
		}
	}
	s.round++
}

func (s *switches) Sum() uint64 {
	return contest.Sum(len(s.all), func(i int) uint64 { return s.all[i].counts.sum() })
}

type staggered struct{ *connections }

func (m machine) staggered(n int) contest.Population { return staggered{m.agents(n).(*connections)} }

func (s staggered) Round() {
	for i, handle := range s.handlers {
		if event := turn(s.round, i); event != isNothing {
			handle(event)
		}
	}
	s.round++
}
