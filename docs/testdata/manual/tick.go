package manual

import (
	"fmt"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

// Beat is a task that prints at each tick.
type Beat struct {
	Name string `st:"input"`
}

func (b *Beat) Tick(*runtime.Context) { fmt.Println("tick", b.Name) }

//stgen:tree Band
func band() {
	st.Task(Beat{Name: "drums"})

	st.State("Verse", func() {
		st.Task(Beat{Name: "voice"})
		st.OnTick().Next()
	})
	st.State("Solo", func() { st.Task(Beat{Name: "guitar"}) })
}
