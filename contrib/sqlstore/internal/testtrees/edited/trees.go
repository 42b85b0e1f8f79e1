// Package edited holds the tree of package testtrees as a later release has it: Asking is renamed and has a second
// call in front of its first, Second is gone, and First has lost its timer.
package edited

import (
	"context"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/contrib/sqlstore/internal/testtrees"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//go:generate go tool stgen

//stgen:tree Job
func job(w *testtrees.World) {
	st.State("Idle", func() {
		st.OnTag("wait").Goto("First")
		st.OnTag("call").Goto("Calling")
	})
	st.State("First", nil)
	st.State("Calling", func() {
		st.WaitForAllTasks()
		st.Task(nodes.Async[string]{Run: func(ctx context.Context) (string, error) { return w.Backend(ctx, "new") }})
		ask := st.Task(nodes.Async[string]{Run: w.Ask})
		st.OnCompleted().Do(func(*runtime.Context) { w.Answers = append(w.Answers, ask.Value) }).Goto("Idle")
	})
}
