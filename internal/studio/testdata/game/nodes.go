// Package game is the program that the studio's tests edit and debug.
package game

import (
	"math"

	"github.com/stgen/stgen/runtime"
)

// Actor is someone on a line.
type Actor struct {
	Name      string
	X, Health float64
	Enemy     *Actor
}

// Tuning is what a designer may change.
type Tuning struct {
	Sight float64 `default:"12"`
	Speed float64 `default:"3"`
}

// Hit is an event.
type Hit struct{ Damage float64 }

// Noise is an event that no guard listens for.
type Noise struct{ Text string }

// Perceive notices the enemy while it is alive and in range.
type Perceive struct {
	Self     *Actor  `st:"context"`
	Range    float64 `st:"parameter" default:"10"`
	Enemy    *Actor  `st:"output"`
	Distance float64 `st:"output"`
}

func (p *Perceive) Tick(*runtime.Context) {
	p.Enemy, p.Distance = nil, math.Abs(p.Self.Enemy.X-p.Self.X)
	if p.Self.Enemy.Health > 0 && p.Distance < p.Range {
		p.Enemy = p.Self.Enemy
	}
}

// MoveTo walks to a place, and succeeds on arrival.
type MoveTo struct {
	Self   *Actor  `st:"context"`
	Goal   float64 `st:"input"`
	Speed  float64 `st:"parameter" default:"1"`
	Walked float64 `st:"output"`
}

func (m *MoveTo) Tick(c *runtime.Context) runtime.Status {
	reach := m.Speed * c.DeltaSeconds()
	step := min(max(m.Goal-m.Self.X, -reach), reach)
	m.Self.X, m.Walked = m.Self.X+step, m.Walked+math.Abs(step)
	if math.Abs(m.Goal-m.Self.X) < 1e-9 {
		return runtime.Succeeded
	}
	return runtime.Running
}

// Strike hurts its target, and is over at once.
type Strike struct {
	Target *Actor `st:"input"`
}

func (s *Strike) Enter(*runtime.Context) runtime.Status {
	s.Target.Health -= 40
	return runtime.Succeeded
}

// Wounded holds while health is low.
type Wounded struct {
	Self  *Actor  `st:"context"`
	Below float64 `st:"parameter" default:"25"`
}

func (w *Wounded) Test(*runtime.Context) bool { return w.Self.Health < w.Below }

// Tired scores higher as health falls.
type Tired struct {
	Self *Actor `st:"context"`
}

func (t *Tired) Score(*runtime.Context) float64 { return 1 - t.Self.Health/100 }
