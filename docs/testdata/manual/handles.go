package manual

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

// Desk is where a question waits for its answer.
type Desk struct{ Question runtime.Handle }

// AskDesk is a task that waits until someone finishes it.
type AskDesk struct {
	Desk *Desk `st:"context"`
}

func (a *AskDesk) Enter(c *runtime.Context) runtime.Status {
	a.Desk.Question = c.Handle()
	return runtime.Running
}

//stgen:tree Enquiry
func enquiry(*Desk) {
	st.State("Asking", func() {
		st.Task(AskDesk{})
		st.OnCompleted().Next()
	})
	st.State("Answered", nil)
}
