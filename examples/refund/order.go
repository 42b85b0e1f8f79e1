// Package refund has an order that can refund money that it never took, and the same order mended. The manual finds the
// fault with sttest/explore.
//
// It belongs to an example, and is no part of stgen's API: any release may change it.
package refund

import (
	"context"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime/nodes"
)

//go:generate go tool stgen

// Bank moves a customer's money.
type Bank interface {
	Charge(context.Context) error
	Refund(context.Context) error
}

//stgen:tree Draft
func draft(bank Bank) {
	st.OnTag("cancel").Goto("Refund")

	st.State("Charge", func() {
		st.Task(nodes.Go{Run: bank.Charge})
		st.OnSucceeded().Next()
		st.OnFailed().FailTree()
	})
	st.State("Pack", func() {
		st.OnTimeout(time.Hour).SucceedTree()
	})
	st.State("Refund", func() {
		st.Task(nodes.Go{Run: bank.Refund})
		st.OnSucceeded().FailTree()
		st.OnFailed().Goto("Refund")
	})
}

//stgen:tree Order
func order(bank Bank) {
	st.State("Charge", func() {
		st.Task(nodes.Go{Run: bank.Charge})
		st.OnSucceeded().Next()
		st.OnFailed().FailTree()
	})
	st.State("Pack", func() {
		st.OnTag("cancel").Goto("Refund")
		st.OnTimeout(time.Hour).SucceedTree()
	})
	st.State("Refund", func() {
		st.Task(nodes.Go{Run: bank.Refund})
		st.OnSucceeded().FailTree()
		st.OnFailed().Goto("Refund")
	})
}
