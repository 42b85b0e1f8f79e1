package manual

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime/nodes"
)

//stgen:tree Contract
func contract() {
	st.State("Review", func() {
		st.Region("Legal", func() {
			st.State("Waiting", func() { st.OnTag("legal.ok").Next() })
			st.State("Approved", func() { st.Task(nodes.Succeed{}) })
		})
		st.Region("Finance", func() {
			st.State("Waiting", func() { st.OnTag("finance.ok").Next() })
			st.State("Approved", func() { st.Task(nodes.Succeed{}) })
		})
		st.OnSucceeded().Goto("Signed")
		st.OnTimeout(72 * time.Hour).Goto("Expired")
	})
	st.State("Signed", nil)
	st.State("Expired", nil)
}
