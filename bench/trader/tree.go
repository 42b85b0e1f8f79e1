// Package trader is a workload in which events and requests meet links and timers. It has a subtree, a linked tree,
// After, For, a timeout on an ancestor, utility and TriggerTransitions. About one tick in eight brings an event.
//
// It belongs to a benchmark, and is no part of stgen's API: any release may change it.
package trader

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/bench/world"
	"github.com/stgen/stgen/runtime"
)

//go:generate go tool stgen

// Times, in ticks.
const (
	shift     = 120
	night     = 16
	patience  = 20
	bellDelay = 12
	dangerFor = 4
	hidesFor  = 8
)

const (
	danger = 4
	thrift = 0.5
	price  = 3
)

// The facts that the world notes.
const (
	out = iota + 1
	back
	serving
	hiding
	paid
)

type (
	coin     struct{ Worth float32 } // heard in every state
	bell     struct{}                // calls to the market, a little later
	customer struct{}                // heard only at the stall
)

func custom(w *world.World) float64 { return float64(w.Enemy * (1.0 / 32)) }

func pay(w *world.World, worth float32) {
	w.Health += worth
	w.Note(paid)
}

//stgen:tree Trader
func traderTree(w *world.World) {
	st.OnEvent[coin]().Do(func(_ *runtime.Context, c coin) { pay(w, c.Worth) }).Stay()

	st.State("Work", func() {
		st.OnTimeout(shift * world.Frame).Goto("Sleep")
		st.OnTick().If(w.Enemy < danger).For(dangerFor * world.Frame).Priority(runtime.High).Goto("Hide")
		st.OnEvent[bell]().After(bellDelay * world.Frame).Goto("Market")
		st.OnCompleted().Goto("Choose")

		st.Group("Choose", func() {
			st.Select(st.HighestUtility)
			st.State("Market", func() {
				st.Utility(1, custom(w))
				stallTree(w, terms{Price: price})
			})
			st.State("Fetch", func() {
				st.Utility(1, thrift)
				trip(w.Enemy)
			})
		})
	})
	st.State("Hide", func() {
		st.Task(hide{Then: st.Target("Work")})
	})
	st.State("Sleep", func() {
		st.OnTimeout(night * world.Frame).Goto("Work")
	})
}

//stgen:subtree
func trip(speed float32) {
	st.State("Out", func() {
		st.Task(world.Stride{Speed: speed, Activity: out})
		st.OnSucceeded().Next()
	})
	st.State("Back", func() {
		st.Task(world.Stride{Speed: -speed, Activity: back})
		st.OnSucceeded().SucceedTree()
	})
}

type terms struct{ Price float32 }

//stgen:tree stall
func stallTree(w *world.World, t terms) {
	st.State("Wait", func() {
		st.OnEvent[customer]().Next()
		st.OnTimeout(patience * world.Frame).FailTree()
	})
	st.State("Serve", func() {
		st.Task(world.Stride{Speed: 1, Activity: serving})
		st.OnSucceeded().Do(func(*runtime.Context) { pay(w, t.Price) }).SucceedTree()
	})
}

// hide decides for itself when it is safe to come out.
type hide struct {
	W    *world.World    `st:"context"`
	Then runtime.StateID `st:"parameter"`
	left world.Countdown
}

func (h *hide) Enter(*runtime.Context) { h.left = h.W.Enter(hiding, hidesFor) }
func (h *hide) Tick(*runtime.Context)  { h.left-- }

func (h *hide) TriggerTransitions(c *runtime.Context) {
	if h.left <= 0 && h.W.Enemy >= danger {
		c.Request(h.Then, runtime.Normal)
	}
}
