package game

import (
	"math"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

// gait does what the tags of the mind's states call for. It runs beside the mind, so the boss can circle while it spits.
//
//stgen:subtree
func gait(self *Boss) {
	st.OnTick().If(st.InTag("dazed")).Goto("Buckled")
	st.OnTick().If(st.InTag("leaping")).Goto("Leaping")
	st.OnTick().If(st.InTag("walking")).Goto("Walk")
	st.OnTick().Goto("Planted")

	st.State("Planted", nil)
	st.Group("Walk", func() {
		st.State("Approach", func() {
			st.Task(MoveTo{Body: &self.Body, To: self.World.Player.Pos, Speed: 65}, st.Background)
			st.OnTick().If(self.Range() < 150).Next()
		})
		st.State("Circle", func() {
			st.Task(Sidestep{Speed: 75})
			st.OnTick().If(self.Range() > 230).Goto("Approach")
		})
	})
	st.State("Leaping", func() {
		st.Task(Jump{From: self.Pos, To: self.World.Player.Pos, Time: st.TimeInState()})
	})
	st.State("Buckled", nil)
}

// Sidestep is a task that walks around the player.
type Sidestep struct {
	Boss  *Boss   `st:"context"`
	Speed float64 `st:"input"`
}

// Tick never finishes.
func (s *Sidestep) Tick(c *runtime.Context) {
	b := s.Boss
	b.facePlayer()
	b.Pos = b.Pos.Add(Polar(b.Facing+fullTurn/4, s.Speed*c.DeltaSeconds())).inside(BossRadius)
}

// Jump is a task that flies in an arc for leapTime.
type Jump struct {
	Boss *Boss         `st:"context"`
	From Vec           `st:"input,once"`
	To   Vec           `st:"input,once"`
	Time time.Duration `st:"input"` // since take-off
}

// Tick never finishes: the mind's move ends the leap.
func (j *Jump) Tick(*runtime.Context) {
	part := min(j.Time.Seconds()/leapTime.Seconds(), 1)
	j.Boss.Pos = j.From.Add(j.To.Sub(j.From).Scale(part * part))
	j.Boss.Facing = j.From.AngleTo(j.To)
	j.Boss.Altitude = math.Sin(part * math.Pi)
}

// Exit brings the boss down, even from the middle of a leap.
func (j *Jump) Exit(*runtime.Context) { j.Boss.Altitude = 0 }
