package manual

import (
	"fmt"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

// Coin is an event's payload.
type Coin struct{ Cents int }

//stgen:tree Turnstile
func turnstile() {
	st.State("Locked", func() {
		st.OnEvent[Coin]().Do(func(_ *runtime.Context, c Coin) { fmt.Println("paid", c.Cents) }).Next()
	})
	st.State("Unlocked", func() { st.OnTag("push").Do(say("one through")).Goto("Locked") })
}

//stgen:tree Soldier
func soldier() {
	st.OnTag("dead").Priority(runtime.High).Goto("Dead")
	st.OnTag("run").Goto("Run")
	st.OnTag("hit").Do(say("ouch")).Stay()

	st.State("Stand", nil)
	st.State("Run", nil)
	st.State("Dead", nil)
}

//stgen:tree Session
func session() {
	st.State("Closed", func() { st.OnTag("open").Next() })
	st.State("Opening", func() { st.OnTick().Next() })
	st.State("Ready", func() { st.OnTag("query").Do(say("answered")).Stay() })
}
