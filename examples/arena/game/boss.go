package game

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

// Boss is the spider. One region of its tree chooses attacks, and another moves its legs to suit.
type Boss struct {
	Body
	Health   int
	Pain     float64  // recent stings; enough of them are a Blow
	Altitude float64  // from 0 to 1, in a leap
	Threat   Circle   // where it is about to strike, with the Progress of the wind-up
	Mind     BossMind `json:"-"`
}

// Blow is the event of many stings at once.
type Blow struct{ Daze time.Duration }

const leapTime = 1100 * time.Millisecond

//stgen:tree BossMind
func bossTree(self *Boss) {
	st.Group("Alive", func() {
		st.OnTick().If(self.Health <= 0).Priority(runtime.Critical).Goto("Dead")

		st.Region("Mind", func() {
			st.OnEvent[Blow]().Goto("Stagger")

			// Each phase picks the best move that has cooled down, and picks again when that is done.
			st.Group("Wary", func() {
				st.Select(st.HighestUtility)
				st.OnSucceeded().Goto("Wary")
				st.OnTick().If(self.Health <= BossHealth/2).Goto("Roar")

				st.State("Prowl", func() {
					st.Utility(0.3, 1)
					st.Tag("walking")
					st.Task(nodes.Delay{Duration: 1500 * time.Millisecond})
				})
				st.State("Spit", func() {
					st.Utility(0.8, st.Score(nodes.Linear{Input: self.Range(), From: 100, To: 300}))
					st.Cooldown(4 * time.Second)
					st.Tag("walking")
					st.Task(Shoot{Body: &self.Body, Volleys: 3, Shots: 3})
				})
				st.State("Slam", func() {
					st.Utility(1, st.Score(nodes.Linear{Input: self.Range(), From: 240, To: 120}))
					st.Cooldown(3 * time.Second)
					st.Task(Smash{At: self.Pos, Radius: 170, WindUp: 1200 * time.Millisecond})
				})
			})
			st.State("Roar", func() {
				st.Task(Smash{At: self.Pos, Radius: 280, WindUp: 2 * time.Second})
				st.OnSucceeded().Next()
			})
			st.Group("Furious", func() {
				st.Select(st.HighestUtility)
				st.OnSucceeded().Goto("Furious")

				st.State("Hunt", func() {
					st.Utility(0.3, 1)
					st.Tag("walking")
					st.Task(nodes.Delay{Duration: time.Second})
				})
				st.State("Spiral", func() {
					st.Utility(0.6, 1)
					st.Cooldown(6 * time.Second)
					st.Task(Shoot{Body: &self.Body, Volleys: 10, Every: 220 * time.Millisecond, Shots: 6, Spread: fullTurn / 6, Turn: 0.2})
				})
				st.State("Pounce", func() {
					st.Utility(1, st.Score(nodes.Logistic{Input: self.Range(), Midpoint: 140, Steepness: 0.03}))
					st.Cooldown(3 * time.Second)
					st.Tag("leaping")
					target := self.World.Player.Pos
					st.Task(Smash{At: target, Radius: 110, WindUp: leapTime})
				})
			})

			// Back returns to the move that was cut short or, while that cools down, to its phase.
			st.State("Stagger", func() {
				blow := st.EnterOn[Blow]()
				st.Cooldown(4 * time.Second)
				st.Tag("dazed")
				st.OnTimeout(blow.Daze).Back() //stgen:ignore back-cannot-return the phase then picks another move
			})
		})
		st.Region("Legs", func() { gait(self) })
	})
	st.State("Dead", nil)
}

// Smash is a task that marks a circle on the ground, and then strikes it.
type Smash struct {
	Boss   *Boss         `st:"context"`
	At     Vec           `st:"input"`
	Radius float64       `st:"input"`
	WindUp time.Duration `st:"input"`
}

// Tick succeeds as the blow lands.
func (s *Smash) Tick(c *runtime.Context) runtime.Status {
	threat := &s.Boss.Threat
	*threat = Circle{At: s.At, Radius: s.Radius, Progress: threat.Progress + c.DeltaSeconds()/s.WindUp.Seconds()}
	if threat.Progress < 1 {
		return runtime.Running
	}
	s.Boss.World.blast(s.At, s.Radius)
	return runtime.Succeeded
}

// Exit clears the mark, whether the blow landed or a stagger cut it short.
func (s *Smash) Exit(*runtime.Context) { s.Boss.Threat = Circle{} }
