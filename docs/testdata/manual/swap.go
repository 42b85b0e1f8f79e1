package manual

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

//stgen:subtree
func enemy(combat func(), refuge runtime.StateID) {
	st.State("Patrol", func() { st.OnTag("seen").Goto("Fight") })
	st.State("Fight", func() {
		combat()
		st.OnTag("hurt").GotoTarget(refuge)
	})
}

//stgen:subtree
func bow() { st.State("Aim", nil) }

//stgen:tree Archer
func archer() {
	st.State("Duty", func() { enemy(bow, st.Target("Tower")) })
	st.State("Tower", nil)
}
