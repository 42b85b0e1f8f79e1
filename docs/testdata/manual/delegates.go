package manual

import (
	"fmt"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

// Kettle is a task that signals when it has boiled.
type Kettle struct {
	Boiled runtime.Delegate `st:"output"`
}

func (k *Kettle) Tick(c *runtime.Context) {
	k.Boiled.Broadcast(c)
	fmt.Println("the kettle's tick ends")
}

// Whistle is a task with a method that can listen.
type Whistle struct{}

func (*Whistle) Enter(*runtime.Context) {}
func (*Whistle) Blow(*runtime.Context)  { fmt.Println("whistle") }

//stgen:tree Tea
func tea() {
	st.State("Boil", func() {
		kettle := st.Task(Kettle{})
		whistle := st.Task(Whistle{})
		st.Listen(kettle.Boiled, whistle.Blow)
		st.OnDelegate(kettle.Boiled).Next()
	})
	st.State("Pour", nil)
}
