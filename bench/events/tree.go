// Package events has two workloads of a connection that is driven by events alone.
//
// It belongs to a benchmark, and is no part of stgen's API: any release may change it.
package events

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/bench/contest"
	"github.com/stgen/stgen/runtime"
)

//go:generate go tool stgen

type (
	dial  struct{}
	ack   struct{}
	data  struct{ bytes int }
	fin   struct{}
	reset struct{}
)

type session struct {
	Tally *tally `st:"context"`
}

func (s *session) Enter(*runtime.Context) { s.Tally.opened++ }
func (s *session) Exit(*runtime.Context)  { s.Tally.closed++ }

//stgen:tree connection
func connectionTree(counts *tally) {
	st.State("Closed", func() {
		st.OnEvent[dial]().Goto("Open")
	})
	st.State("Open", func() {
		st.Task(session{})
		st.OnEvent[reset]().Goto("Closed")

		st.State("Handshake", func() {
			st.OnEvent[ack]().Next()
		})
		st.State("Established", func() {
			st.OnEvent[data]().Do(func(_ *runtime.Context, d data) { counts.bytes += d.bytes }).Stay()
			st.OnEvent[fin]().Next()
		})
		st.State("Closing", func() {
			st.OnEvent[ack]().Goto("Closed")
		})
	})
}

func withTree(counts *tally) func(kind) {
	tree := newConnection(counts)
	tree.Start()
	return func(event kind) { sendAndTick(tree, event) }
}

func sendAndTick(tree *connection, event kind) {
	switch event {
	case isDial:
		contest.Must(runtime.Send(tree, dial{}))
	case isAck:
		contest.Must(runtime.Send(tree, ack{}))
	case isData:
		contest.Must(runtime.Send(tree, data{packet}))
	case isFin:
		contest.Must(runtime.Send(tree, fin{}))
	case isReset:
		contest.Must(runtime.Send(tree, reset{}))
	}
	tree.Tick(0)
}
