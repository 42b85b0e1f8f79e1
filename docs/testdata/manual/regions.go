package manual

import st "github.com/stgen/stgen/annotations"

//stgen:tree Car
func car() {
	st.State("On", func() {
		st.OnTag("night").Do(say("the parent hears it")).Stay()
		st.OnTag("off").Goto("Off")

		st.Region("Lights", func() {
			st.Task(Say{Name: "lights"})
			st.State("Dark", func() { st.OnTag("night").Next() })
			st.State("Lit", nil)
		})
		st.Region("Dial", func() {
			st.Task(Say{Name: "dial"})
			st.State("Bright", func() { st.OnTag("night").If(st.In("Lit")).Next() })
			st.State("Dim", nil)
		})
	})
	st.State("Off", nil)
}
