package manual

import (
	"fmt"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

// Kitchen holds a value that changes.
type Kitchen struct{ Heat int }

// Gauge is a task that prints its fields at each tick.
type Gauge struct {
	Now   int `st:"input"`
	Once  int `st:"input,once"`
	Began int `st:"input"`
}

func (g *Gauge) Tick(*runtime.Context) { fmt.Printf("%+v\n", *g) }

//stgen:tree Oven
func oven(k *Kitchen) {
	st.State("Bake", func() {
		began := k.Heat
		st.Task(Gauge{Now: k.Heat, Once: k.Heat, Began: began})
	})
}

// Hunter may have no prey.
type Hunter struct{ Prey *struct{ Near bool } }

//stgen:tree Hunt
func hunt(hunter *Hunter) {
	st.State("Pounce", func() { st.EnterIf(hunter.Prey.Near) })
	st.State("Stalk", func() { st.EnterIf(!hunter.Prey.Near) })
	st.State("Roam", nil)
}
