package manual

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//stgen:tree Villager
func villager() {
	st.OnTag("called").Goto("Walk")
	st.OnTag("shot").Priority(runtime.Critical).Goto("Dead")

	st.State("Sit", func() {
		st.Task(Say{Name: "seat"})
		st.LeaveVia("StandUp")

		st.State("Seated", nil)
		st.State("StandUp", func() { st.Task(nodes.Delay{Duration: 2 * time.Second}) })
	})
	st.State("Walk", nil)
	st.State("Dead", nil)
}
