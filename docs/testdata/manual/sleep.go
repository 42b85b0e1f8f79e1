package manual

import (
	"time"

	st "github.com/stgen/stgen/annotations"
)

//stgen:tree Sentry
func sentry(s *Sensor) {
	st.State("Off", func() { st.OnTag("on").Next() })
	st.State("Arming", func() { st.OnTimeout(time.Minute).Next() })
	st.State("Watching", func() {
		st.TickEvery(time.Second)
		st.OnTick().If(s.Smoke).Goto("Off")
	})
}
