package manual

import st "github.com/stgen/stgen/annotations"

//stgen:tree Knight
func knight() {
	st.State("Idle", func() { st.OnTag("draw").Goto("Swing") })
	st.State("Swing", func() { st.Tag("combat.melee") })
}
