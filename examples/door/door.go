// Door is the smallest example: a door that opens when it is pushed, and swings shut by itself.
package main

import (
	"fmt"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

//go:generate go tool stgen

// Doorway is the world that the tree sees.
type Doorway struct{ Angle float64 }

// Push is an event.
type Push struct{ Force float64 }

// Swing is a task: it turns the door, and succeeds when it gets there.
type Swing struct {
	Doorway *Doorway `st:"context"`
	To      float64  `st:"input"`
	Speed   float64  `st:"parameter" default:"45"`
}

// Tick turns the door a little.
func (s *Swing) Tick(c *runtime.Context) runtime.Status {
	step := s.Speed * c.DeltaSeconds()
	s.Doorway.Angle = min(max(s.To, s.Doorway.Angle-step), s.Doorway.Angle+step)
	if s.Doorway.Angle == s.To {
		return runtime.Succeeded
	}
	return runtime.Running
}

//stgen:tree Door
func doorTree(*Doorway) {
	st.OnEvent[Push]().Goto("Opening")

	st.State("Shut", nil)
	st.State("Opening", func() {
		push := st.EnterOn[Push]()
		st.Task(Swing{To: 90, Speed: push.Force})
		st.OnSucceeded().Next()
	})
	st.State("Open", func() {
		st.OnTimeout(2 * time.Second).Next()
	})
	st.State("Closing", func() {
		st.Task(Swing{To: 0})
		st.OnSucceeded().Goto("Shut")
	})
}

func main() {
	doorway := &Doorway{}
	door := NewDoor(doorway)
	door.Start()
	if err := runtime.Send(door, Push{Force: 90}); err != nil {
		panic(err)
	}
	for range 6 {
		door.Tick(time.Second)
		fmt.Println(door.State(), doorway.Angle)
	}
}
