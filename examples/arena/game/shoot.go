package game

import (
	"time"

	"github.com/stgen/stgen/runtime"
)

// Shoot is a task that fires volleys at the player. Its tree may sleep between them.
type Shoot struct {
	Body    *Body         `st:"context"`
	Volleys int           `st:"parameter" default:"1"`
	Every   time.Duration `st:"parameter" default:"500ms"` // the wait before each volley
	Shots   int           `st:"parameter" default:"1"`     // in a volley
	Spread  float64       `st:"parameter" default:"0.3"`   // radians between shots
	Turn    float64       `st:"parameter"`                 // radians added to the aim for each volley

	fired int
	wait  time.Duration
}

// Enter takes aim.
func (s *Shoot) Enter(*runtime.Context) {
	s.wait = s.Every
	s.Body.facePlayer()
}

// Tick succeeds after the last volley.
func (s *Shoot) Tick(c *runtime.Context) runtime.Status {
	if s.wait -= c.Delta(); s.wait > 0 {
		return runtime.Running
	}
	s.Body.facePlayer()
	first := s.Body.Facing + s.Turn*float64(s.fired) - s.Spread*float64(s.Shots-1)/2
	for i := range s.Shots {
		s.Body.World.fire(s.Body.Pos, first+s.Spread*float64(i))
	}
	s.wait = s.Every
	if s.fired++; s.fired >= s.Volleys {
		return runtime.Succeeded
	}
	return runtime.Running
}

// NextTick is the time until the next volley.
func (s *Shoot) NextTick() time.Duration { return s.wait }

// Persist lets a loaded game fire only the volleys that were left.
func (s *Shoot) Persist(_ *runtime.Context, a *runtime.Archive) {
	a.Field("fired", &s.fired)
	a.Field("wait", &s.wait)
}
