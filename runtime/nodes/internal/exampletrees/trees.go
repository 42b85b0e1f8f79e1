// Package exampletrees holds the trees that the examples and the manual show.
package exampletrees

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//go:generate go tool stgen

// Kitchen is the context of a Kettle.
type Kitchen struct {
	Logger *slog.Logger
	Light  bool
}

//stgen:tree Kettle
func kettle(k *Kitchen) {
	st.State("Heat", func() {
		st.Task(nodes.Log{Logger: k.Logger, Message: "heating"})
		st.Task(nodes.Set[bool]{Variable: &k.Light, Value: true})
		st.Task(nodes.Delay{Duration: 90 * time.Second})
		st.OnSucceeded().Next()
	})
	st.State("Ready", func() {
		st.Task(nodes.Set[bool]{Variable: &k.Light, Value: false})
	})
}

// Shop is the context of a Quote.
type Shop struct {
	Price func(ctx context.Context, item string) (int, error)
}

//stgen:tree Quote
func quote(shop *Shop) {
	item := "teapot"
	st.State("Ask", func() {
		price := st.Task(nodes.Async[int]{Run: func(ctx context.Context) (int, error) {
			return shop.Price(ctx, item)
		}})
		st.OnSucceeded().Do(func(*runtime.Context) { fmt.Println(item, price.Value) }).SucceedTree()
		st.OnFailed().FailTree()
		st.OnTimeout(time.Minute).FailTree()
	})
}

// Job asks a Worker to run a tree.
type Job struct{ Tree runtime.Machine }

//stgen:tree Worker
func worker() {
	st.State("Idle", func() { st.OnEvent[Job]().Goto("Busy") })
	st.State("Busy", func() {
		job := st.EnterOn[Job]()
		st.Task(nodes.Run{Tree: job.Tree})
		st.OnCompleted().Goto("Idle")
		st.OnTag("cancel").Goto("Idle")
	})
}

// Needs is the context of a Villager.
type Needs struct{ Hunger, Fatigue, Hour, Heading float64 }

//stgen:tree Villager
func villager(n *Needs) {
	st.Select(st.HighestUtility)
	st.State("Eat", func() {
		st.Utility(1, st.Score(nodes.Power{Input: n.Hunger, To: 100}))
	})
	st.State("Sleep", func() {
		st.Utility(1, st.Score(nodes.Logistic{Input: n.Fatigue, Midpoint: 70, Steepness: 0.2}))
	})
	st.State("Work", func() {
		st.Utility(0.6, st.Score(nodes.Piecewise{
			Input:  n.Hour,
			Points: []nodes.Point{{X: 6, Y: 0}, {X: 9, Y: 1}, {X: 16, Y: 1}, {X: 19, Y: 0}},
		}))
	})
	st.State("Wave", func() {
		st.EnterIf(st.Test(nodes.Near[float64]{Value: n.Heading, Target: 90, Tolerance: 5}))
		st.EnterIf(st.Test(nodes.Chance{Probability: 0.25}))
		st.Utility(1, 1)
	})
}
