package manual

import st "github.com/stgen/stgen/annotations"

//stgen:tree Patrol
func patrol() {
	st.OnTag("again").Goto("Outside")

	st.State("Outside", func() {
		st.Task(Say{Name: "torch"})

		st.State("Walk", func() {
			st.Task(Say{Name: "walk"})
			st.OnTag("noise").Do(say("what was that?")).Goto("Look")
		})
		st.State("Look", func() { st.Task(Say{Name: "look"}) })
	})
}
