package manual

import (
	"fmt"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

// Server is what is being called.
type Server struct {
	Call func(*runtime.Context) error
}

//stgen:tree Upload
func upload(server *Server) {
	failures := 0

	st.State("Try", func() {
		st.Task(nodes.Try{Func: server.Call})
		st.OnSucceeded().SucceedTree()
		st.OnFailed().If(failures < 3).Do(func(*runtime.Context) { failures++ }).Goto("Wait")
		st.OnFailed().FailTreeWith(fmt.Errorf("gave up: %w", st.Err()))
	})
	st.State("Wait", func() {
		st.OnTimeout(time.Second << (failures - 1)).Goto("Try")
	})
}
