package manual

import (
	"time"

	st "github.com/stgen/stgen/annotations"
)

//stgen:tree Monster
func monster() {
	st.Region("Legs", func() {
		st.State("Stand", func() { st.OnTag("seen").Next() })
		st.State("Run", func() { st.OnTimeout(time.Second).Goto("Stand") })
	})
	st.Region("Jaws", func() {
		st.State("Shut", func() { st.OnTag("near").Next() })
		st.State("Open", nil)
	})
}
