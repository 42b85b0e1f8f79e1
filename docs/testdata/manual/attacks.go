package manual

import (
	"fmt"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

// Beast is what both trees control.
type Beast struct{ Distance float64 }

//stgen:subtree
func attacks(self *Beast, damage int) {
	st.State("Bite", func() {
		st.EnterIf(self.Distance < 1)
		st.Task(nodes.Call{Func: func(*runtime.Context) { fmt.Println("bite for", 2*damage) }})
		st.Task(nodes.Delay{Duration: time.Second})
	})
	st.State("Claw", func() {
		st.EnterIf(self.Distance < 3)
		st.Task(nodes.Call{Func: func(*runtime.Context) { fmt.Println("claw for", damage) }})
		st.Task(nodes.Delay{Duration: time.Second})
	})
}

//stgen:tree Wolf
func wolf(self *Beast) {
	st.State("Attack", func() {
		attacks(self, 5)
		st.OnCompleted().Goto("Circle")
	})
	st.State("Circle", func() { st.OnTimeout(time.Second).Goto("Root") })
}

//stgen:tree Bear
func bear(self *Beast) {
	st.OnCompleted().Goto("Root")

	st.State("Attack", func() { attacks(self, 20) })
	st.State("Charge", func() { st.OnTick().Goto("Attack") })
}
