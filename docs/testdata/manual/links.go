package manual

import st "github.com/stgen/stgen/annotations"

//stgen:subtree
func unlock() {
	st.State("Turn", func() {
		st.OnTag("click").SucceedTree()
		st.OnTag("snap").FailTree()
	})
}

//stgen:tree Burglar
func burglar() {
	st.State("Gate", func() {
		unlock()
		st.OnSucceeded().Next()
		st.OnFailed().Goto("Flee")
	})
	st.State("Safe", func() {
		unlock()
		st.OnCompleted().Goto("Flee")
	})
	st.State("Flee", nil)
}
