package composed

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//stgen:tree Claim
func claim(o *Office) {
	st.State("Draft", func() {
		st.OnTag("submit").Goto("Review")
		st.OnTag("resume").GotoHistory("Review")
	})
	st.State("Review", func() {
		st.OnTag("withdraw").Goto("Draft")
		st.OnSucceeded().Goto("Signed")
		st.OnFailed().FailTree()
		st.Region("Legal", func() {
			st.State("Reading", func() {
				st.Task(nodes.Delay{Duration: 24 * time.Hour})
				st.OnSucceeded().Next()
				st.OnTag("legal").Next()
				st.OnTag("note").Defer()
			})
			st.State("Cleared", func() {
				st.Task(nodes.Succeed{})
				st.OnTag("note").Stay()
			})
		})
		st.Region("Finance", func() {
			st.State("Counting", func() {
				st.EnterIf(!o.Closed)
				st.Task(nodes.Delay{Duration: time.Hour})
				st.OnSucceeded().Next()
				st.OnTag("counted").Next()
			})
			st.State("Checking", func() {
				st.EnterIf(!o.Closed)
				st.Task(nodes.Delay{Duration: 0})
				st.OnSucceeded().Next()
			})
			st.State("Paying", func() {
				st.EnterIf(!o.Closed)
				st.Task(nodes.Go{Run: o.Pay})
			})
		})
	})
	st.State("Signed", nil)
}

//stgen:tree Sitter
func sitter(o *Office) {
	st.State("Sit", func() {
		st.Tag("resting")
		st.LeaveVia("StandUp")
		st.OnTag("nap").Goto("Nap")
		st.OnTag("run").Priority(runtime.High).Goto("Run")
		st.State("Seated", func() { st.OnTag("walk").Goto("Walk") })
		st.State("StandUp", func() { st.Task(nodes.Delay{Duration: time.Second}) })
	})
	st.State("Walk", func() { st.EnterIf(!o.Blocked) })
	st.State("Run", nil)
	st.State("Nap", nil)
}
