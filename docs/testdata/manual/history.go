package manual

import (
	"fmt"

	st "github.com/stgen/stgen/annotations"
)

// Page is an event that asks for a book to be opened.
type Page struct{ Number int }

//stgen:tree Reader
func reader() {
	st.OnEvent[Page]().Goto("Read")
	st.OnTag("phone").Goto("Talk")

	st.State("Idle", nil)
	st.State("Read", func() {
		page := st.EnterOn[Page]()
		st.Task(Say{Name: fmt.Sprint("page ", page.Number)})
	})
	st.State("Talk", func() {
		st.OnTag("resume").BackAndResume()
		st.OnTag("back").Back() //stgen:ignore back-cannot-return shown on purpose
	})
}

//stgen:tree Worker
func worker() {
	st.OnTag("phone").Goto("Phone")
	st.OnTag("door").Goto("Door")

	st.State("Work", nil)
	st.State("Phone", func() { st.OnTag("done").Back() })
	st.State("Door", func() { st.OnTag("done").Back() })
}
