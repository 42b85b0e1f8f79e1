package game

import "github.com/stgen/stgen/runtime"

// Body is what every agent has.
type Body struct {
	Pos    Vec
	Facing float64
	World  *World `json:"-"`
}

// Range is the distance to the player.
func (b *Body) Range() float64 { return b.Pos.Dist(b.World.Player.Pos) }

func (b *Body) facePlayer() { b.Facing = b.Pos.AngleTo(b.World.Player.Pos) }

// MoveTo is a task that goes straight to a place, which may itself be moving.
type MoveTo struct {
	Body  *Body   `st:"context"`
	To    Vec     `st:"input"`
	Speed float64 `st:"input"`
}

// Tick succeeds on arrival.
func (m *MoveTo) Tick(c *runtime.Context) runtime.Status {
	if m.Body.Pos == m.To {
		return runtime.Succeeded
	}
	m.Body.Facing = m.Body.Pos.AngleTo(m.To)
	m.Body.Pos = m.Body.Pos.Toward(m.To, m.Speed*c.DeltaSeconds())
	return runtime.Running
}
