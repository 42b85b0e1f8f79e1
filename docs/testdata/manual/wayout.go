package manual

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime/nodes"
)

//stgen:tree Diner
func diner() {
	st.State("Table", func() {
		st.LeaveVia("Pay")
		st.OnTag("home").Do(say("goodbye")).Goto("Home")
		st.OnTag("bar").Goto("Bar")

		st.State("Eat", nil)
		st.State("Pay", func() { st.Task(nodes.Delay{Duration: 2 * time.Second}) })
	})
	st.State("Home", func() { st.OnTag("bar").Do(say("too tired")).Stay() })
	st.State("Bar", nil)
}
