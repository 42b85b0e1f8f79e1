package manual

import (
	"time"

	st "github.com/stgen/stgen/annotations"
)

// Sensor says whether there is smoke.
type Sensor struct{ Smoke bool }

//stgen:tree Detector
func detector(s *Sensor) {
	st.State("Quiet", func() {
		st.OnTick().If(s.Smoke).For(2 * time.Second).Goto("Ringing")
		st.OnTick().If(s.Smoke).After(2 * time.Second).Do(say("there was smoke")).Stay()
		st.OnTimeout(4 * time.Second).Do(say("self-test")).Stay()
	})
	st.State("Ringing", nil)
}
