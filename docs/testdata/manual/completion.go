package manual

import (
	"errors"
	"fmt"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime/nodes"
)

var errNoInk = errors.New("no ink")

//stgen:tree Printer
func printer() {
	st.State("Job", func() {
		st.OnFailed().FailTreeWith(fmt.Errorf("printing: %w", st.Err()))

		st.State("WarmUp", func() {
			st.Task(nodes.Delay{Duration: 2 * time.Second})
			st.Task(Say{Name: "fan"})
			st.OnSucceeded().Next()
		})
		st.State("Print", func() {
			st.Task(nodes.Fail{Err: errNoInk})
			st.OnSucceeded().SucceedTree()
		})
	})
}
