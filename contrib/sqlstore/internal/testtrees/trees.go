// Package testtrees holds the trees of the store's tests.
package testtrees

import (
	"context"
	"errors"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//go:generate go tool stgen

// Data is what the row keeps.
type Data struct {
	Notes    []string
	Question string
	Answers  []string
	Open     bool
	Deadline time.Time `json:",omitzero"`
}

// World is the context.
type World struct {
	*Data
	Backend func(ctx context.Context, question string) (string, error)
	Inner   runtime.Machine
	Hook    func(c *runtime.Context, where string)
}

// Ask is the call.
func (w *World) Ask(ctx context.Context) (string, error) { return w.Backend(ctx, w.Question) }

// Note is an event that is only written down.
type Note string

// Question is an event that leads to a call.
type Question string

// ErrRefused is the cause that the tag "refuse" gives.
var ErrRefused = errors.New("refused")

//stgen:tree Job
func job(w *World) {
	st.OnEvent[Note]().Do(func(_ *runtime.Context, n Note) { w.Notes = append(w.Notes, string(n)) }).Stay()
	st.OnTag("refuse").FailTreeWith(ErrRefused)

	st.State("Idle", func() {
		st.OnEvent[Question]().Do(func(_ *runtime.Context, q Question) { w.Question = string(q) }).Goto("Asking")
		st.OnTag("wait").Goto("First")
		st.OnTag("gate").If(st.TimeInState() >= time.Minute).Goto("Gate")
		st.OnTime(w.Deadline).Goto("Expired")
	})
	st.State("First", func() {
		st.OnTag("cancel").Goto("Idle")
		st.OnTimeout(time.Hour).Next()
	})
	st.State("Second", func() {
		st.OnTimeout(time.Hour).Do(func(c *runtime.Context) { w.Hook(c, "timer") }).Next()
	})
	st.State("Asking", func() {
		ask := st.Task(nodes.Async[string]{Run: w.Ask})
		st.OnSucceeded().Do(func(c *runtime.Context) {
			w.Hook(c, "answer")
			w.Answers = append(w.Answers, ask.Value)
		}).Goto("Idle")
		st.OnFailed().FailTree()
		st.OnTag("cancel").Goto("Idle")
		st.OnTag("again").Goto("Asking")
		st.OnTimeout(time.Hour).Next()
	})
	st.State("Expired", nil)
	st.State("Gate", func() { st.OnTick().If(w.Open).Next() })
	st.State("Through", func() { st.OnTick().If(w.Open).Goto("Idle") })
}

//stgen:tree Outer
func outer(w *World) {
	st.State("Runs", func() {
		st.Task(nodes.Run{Tree: w.Inner})
		st.OnCompleted().Goto("Polls")
		st.OnTag("fork").Next()
	})
	st.State("Both", func() {
		st.Region("Left", func() { asks(w, "left") })
		st.Region("Right", func() { asks(w, "right") })
	})
	st.State("Polls", func() {
		st.TickEvery(time.Minute)
		st.OnTick().If(w.Open).Next()
	})
	st.State("Spins", func() { st.OnTimeout(0).Goto("Spins") })
}

//stgen:subtree
func asks(w *World, question string) {
	st.State("Call", func() {
		st.Task(nodes.Async[string]{Run: func(ctx context.Context) (string, error) { return w.Backend(ctx, question) }})
		st.OnCompleted().Next()
	})
	st.State("Done", nil)
}
