package main

import (
	"math"

	"github.com/stgen/stgen/runtime"
)

// Look is an evaluator: it finds the nearest raider in range.
type Look struct {
	Self     *Sentry `st:"context"`
	Range    float64 `st:"input"`
	Raider   *Body   `st:"output"` // nil if there is none
	Distance float64 `st:"output"`
}

// Tick looks again.
func (l *Look) Tick(*runtime.Context) {
	l.Raider, l.Distance = nil, math.Inf(1)
	for _, raider := range l.Self.Wall.Raiders {
		if d := math.Abs(raider.X - l.Self.X); d <= l.Range && d < l.Distance {
			l.Raider, l.Distance = &raider.Body, d
		}
	}
}

// Wounded is a condition.
type Wounded struct {
	Self  *Sentry `st:"context"`
	Below float64 `st:"parameter" default:"40"`
}

// Test holds while the guard's health is low.
func (w *Wounded) Test(*runtime.Context) bool { return w.Self.Health < w.Below }

// Walk is a task that takes many ticks.
type Walk struct {
	Self  *Sentry `st:"context"`
	To    float64 `st:"input"`
	Speed float64 `st:"input"`
}

// Tick takes a step, and succeeds on arrival.
func (w *Walk) Tick(c *runtime.Context) runtime.Status {
	w.Self.approach(w.To, w.Speed*c.DeltaSeconds())
	return succeedIf(w.Self.X == w.To)
}

// Heal is a task that restores health.
type Heal struct {
	Self *Sentry `st:"context"`
	Rate float64 `st:"parameter" default:"20"` // a second
}

// Tick succeeds at full health.
func (h *Heal) Tick(c *runtime.Context) runtime.Status {
	h.Self.Health = min(fullHealth, h.Self.Health+h.Rate*c.DeltaSeconds())
	return succeedIf(h.Self.Health == fullHealth)
}

// Strike is a task that is over at once.
type Strike struct {
	Target *Body   `st:"input"`
	Damage float64 `st:"parameter" default:"25"`
}

// Enter deals the blow.
func (s *Strike) Enter(*runtime.Context) runtime.Status {
	s.Target.Health -= s.Damage
	return runtime.Succeeded
}

func succeedIf(done bool) runtime.Status {
	if done {
		return runtime.Succeeded
	}
	return runtime.Running
}
