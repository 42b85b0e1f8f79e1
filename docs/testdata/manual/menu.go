package manual

import st "github.com/stgen/stgen/annotations"

//stgen:tree Menu
func menu() {
	st.State("Game", func() {
		st.OnTag("open").Goto("Settings")
		st.OnTag("last-page").GotoHistory("Settings")
		st.OnTag("last-tab").GotoShallowHistory("Settings")
	})
	st.State("Settings", func() {
		st.OnTag("close").Goto("Game")

		st.State("Video", func() { st.OnTag("next").Next() })
		st.State("Sound", func() {
			st.State("Music", func() { st.OnTag("next").Next() })
			st.State("Voices", nil)
		})
	})
}
