package manual

import st "github.com/stgen/stgen/annotations"

//stgen:tree Job
func job() {
	st.OnTag("start").From("Pending").Goto("Running")
	st.OnTag("fail").From("Pending", "Running").Goto("Failed")
	st.OnTag("retry").From("Failed").Goto("Pending")

	st.State("Pending", nil)
	st.State("Running", nil)
	st.State("Failed", nil)
}
