package manual

import (
	"fmt"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

// Dig is an order.
type Dig struct{ Loads int }

//stgen:tree Miner
func miner() {
	st.OnEvent[Dig]().Goto("Digging")
	st.OnTag("wolf").Goto("Hiding")

	st.State("Resting", nil)
	st.State("Digging", func() {
		order := st.EnterOn[Dig]()
		dug := st.Keep(0)
		st.OnEvery(time.Second).Do(func(*runtime.Context) {
			dug++
			fmt.Println("load", dug, "of", order.Loads)
		}).Stay()
		st.OnTick().If(dug == order.Loads).Goto("Resting")
	})
	st.State("Hiding", func() { st.OnTag("safe").BackAndResume() })
}
