package manual

import (
	"fmt"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

// Tuning holds the numbers.
type Tuning struct {
	Speed  float64 `default:"1"`
	Sprint float64 `default:"3"` // in seconds
}

// Pace is a task that prints its speed.
type Pace struct {
	Speed float64 `st:"input"`
}

func (p *Pace) Tick(*runtime.Context) { fmt.Println("speed", p.Speed) }

//stgen:tree Runner
func runner(_ struct{}, t Tuning) {
	st.State("Sprint", func() {
		st.Task(Pace{Speed: t.Speed})
		st.OnTimeout(time.Duration(t.Sprint * float64(time.Second))).Next()
	})
	st.State("Rest", nil)
}
