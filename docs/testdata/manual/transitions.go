package manual

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//stgen:tree Clerk
func clerk() {
	st.OnTag("bell").Goto("Counter")
	st.OnTag("alarm").Priority(runtime.High).Goto("Outside")

	st.State("Lunch", func() {
		st.OnTag("bell").Do(say("not now")).Stay()
		st.OnTag("alarm.test").If(st.TimeInState() > time.Hour).Priority(runtime.Critical).Stay()
	})
	st.State("Counter", nil)
	st.State("Outside", nil)
}

//stgen:tree Relay
func relay() {
	st.State("A", func() { st.OnTick().Next() })
	st.State("B", func() {
		st.Task(nodes.Succeed{})
		st.OnSucceeded().Do(say("through B")).Next()
	})
	st.State("C", func() { st.OnTick().Next() })
	st.State("D", nil)
}

// Road is what the driver sees.
type Road struct{ Ice, Rain bool }

//stgen:tree Driver
func driver(road *Road) {
	st.OnTick().If(road.Ice).Goto("Crawl")
	st.OnTick().If(road.Rain).Goto("Slow")

	st.State("Fast", nil)
	st.State("Slow", nil)
	st.State("Crawl", func() { st.Task(Say{Name: "crawl"}) })
}
