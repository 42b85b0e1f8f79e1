package game

import (
	"math"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

// Leap is the order to jump to a place.
type Leap struct{ To Vec }

// The legs run beside the mind, so the boss can circle while it spits.
//
//stgen:tree BossLegs
func legsTree(self *Boss) {
	st.OnTag("walk").If(!st.In("Walk")).Goto("Walk")
	st.OnTag("plant").Goto("Planted")
	st.OnTag("buckle").Goto("Buckled")
	st.OnEvent[Leap]().Goto("Leaping")

	st.State("Planted", nil)
	st.Group("Walk", func() {
		st.State("Approach", func() {
			st.Task(MoveTo{Body: &self.Body, To: self.World.Player.Pos, Speed: 65})
			st.OnTick().If(self.Range() < 150).Next()
			st.OnSucceeded().Next()
		})
		st.State("Circle", func() {
			st.Task(Sidestep{Speed: 75})
			st.OnTick().If(self.Range() > 230).Goto("Approach")
		})
	})
	st.State("Leaping", func() {
		leap := st.EnterOn[Leap]()
		st.Task(Jump{From: self.Pos, To: leap.To, Time: st.TimeInState()})
		st.OnSucceeded().Goto("Planted")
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
	To   Vec           `st:"input"`
	Time time.Duration `st:"input"` // since take-off
}

// Tick succeeds on landing.
func (j *Jump) Tick(*runtime.Context) runtime.Status {
	part := min(j.Time.Seconds()/leapTime.Seconds(), 1)
	j.Boss.Pos = j.From.Add(j.To.Sub(j.From).Scale(part * part))
	j.Boss.Facing = j.From.AngleTo(j.To)
	j.Boss.Altitude = math.Sin(part * math.Pi)
	if part < 1 {
		return runtime.Running
	}
	return runtime.Succeeded
}

// Exit brings the boss down, even from the middle of a leap.
func (j *Jump) Exit(*runtime.Context) { j.Boss.Altitude = 0 }
