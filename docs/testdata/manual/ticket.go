package manual

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime/nodes"
)

//stgen:tree Ticket
func ticket() {
	st.State("New", func() { st.OnTag("submit").Next() })
	st.State("Checked", func() {
		st.Task(nodes.Succeed{})
		st.OnSucceeded().Next()
	})
	st.State("Queued", nil)
}
