package main

import (
	"time"

	st "github.com/stgen/stgen/annotations"
)

// Rating is a lamp's parameters.
type Rating struct {
	Watts  int           `default:"40"`
	Warmup time.Duration `default:"2 * time.Second"`
	Dimmed bool
}

//stgen:tree Lamp
func lampTree(_ struct{}, rating Rating) {
	st.Group("Working", func() {
		st.OnTick().If(rating.Watts > 100).Goto("Blown")

		st.State("Off", func() { st.OnTag("flick").Goto("On") })
		st.State("On", func() { st.OnTag("flick").Goto("Off") })
	})
	st.State("Blown", nil)
}

//stgen:tree Bell
func bellTree() {
	st.State("Quiet", func() { st.OnTag("flick").Goto("Ringing") })
	st.State("Ringing", func() { st.OnTag("flick").Goto("Quiet") })
}
