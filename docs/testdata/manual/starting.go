package manual

import st "github.com/stgen/stgen/annotations"

//stgen:tree Shop
func shop() {
	st.GlobalTask(Say{Name: "lights"})

	st.State("Open", func() {
		st.Task(Say{Name: "till"})
		st.OnTag("close").Do(say("count the money")).SucceedTree()
	})
}
