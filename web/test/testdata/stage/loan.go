package main

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//stgen:tree Loan
func loanTree() {
	st.OnTag("withdraw").From("Review", "Shelved").Goto("Closed")

	st.State("Review", func() {
		rounds := st.Keep(0)
		st.Tag("open")
		st.OnTag("pay").Defer()
		st.OnTag("shelve").Goto("Shelved")
		st.OnEvery(time.Hour).Do(func(*runtime.Context) { rounds++ }).Stay()
		st.OnSucceeded().Goto("Paying")

		st.Region("Legal", func() {
			st.State("Reading", func() { st.OnTag("legal").Next() })
			st.State("Cleared", func() { st.Task(nodes.Succeed{}) })
		})
		st.Region("Finance", func() { checked(credit, st.Target("Closed")) })
	})
	st.State("Shelved", func() { st.OnTag("resume").GotoHistory("Review") })
	st.State("Paying", func() {
		st.LeaveVia("Settling")
		st.OnTag("close").Goto("Closed")

		st.State("Due", func() { st.OnTag("pay").Next() })
		st.State("Paid", nil)
		st.State("Settling", func() {
			st.State("Posting", func() { st.OnTag("posted").Next() })
			st.State("Posted", func() { st.Task(nodes.Succeed{}) })
		})
	})
	st.State("Closed", nil)
}

//stgen:subtree
func checked(check func(), refused runtime.StateID) {
	st.State("Checking", func() {
		st.OnTag("refuse").GotoTarget(refused)
		check()
	})
}

//stgen:subtree
func credit() {
	st.State("Scoring", func() { st.OnTag("finance").Next() })
	st.State("Scored", func() { st.Task(nodes.Succeed{}) })
}
