package door

import st "github.com/stgen/stgen/annotations"

//stgen:tree Door
func door() {
	st.State("Shut", func() { st.OnTag("push").Goto("Opne") })
	st.State("Open", nil)
}
