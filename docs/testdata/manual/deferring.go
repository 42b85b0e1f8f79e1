package manual

import st "github.com/stgen/stgen/annotations"

// Door is open or shut.
type Door struct{ Shut bool }

//stgen:tree Lift
func lift(door *Door) {
	st.State("Waiting", func() {
		st.OnTag("up").If(door.Shut).Next()
		st.OnTag("up").Defer()
		st.OnTag("retry").Goto("Waiting")
	})
	st.State("Moving", nil)
}
