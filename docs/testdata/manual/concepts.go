package manual

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime/nodes"
)

// Post is what the guard knows.
type Post struct{ Armed bool }

//stgen:tree Guard
func guard(post *Post) {
	st.State("Duty", func() {
		st.Task(Say{Name: "lantern"})
		st.OnTag("intruder").Goto("Alarm")

		st.State("Walk", func() {
			st.Task(nodes.Delay{Duration: 2 * time.Second})
			st.OnSucceeded().Goto("Rest")
		})
		st.State("Rest", func() { st.OnTimeout(time.Second).Goto("Walk") })
	})
	st.State("Alarm", func() {
		st.State("Fight", func() { st.EnterIf(post.Armed) })
		st.State("Flee", nil)
	})
}
