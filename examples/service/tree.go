package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/examples/service/payment"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//go:generate go tool stgen

// Purchase is what a customer asks for.
type Purchase struct {
	ID    string `json:"id"`
	Card  string `json:"card"`
	Cents int    `json:"cents"`
}

// Bank is a *payment.Client, or a fake of one.
type Bank interface {
	Charge(ctx context.Context, order, card string, cents int) (receipt string, err error)
	Refund(ctx context.Context, order string) (receipt string, err error)
}

var (
	errCancelled  = errors.New("the customer cancelled")
	errNoAnswer   = errors.New("the payment server did not answer")
	errNotShipped = errors.New("it was not shipped in time")

	errRefundDeclined = errors.New("the refund was declined")
)

//stgen:tree Order
func orderTree(bank Bank, p Purchase) {
	var reason error

	// A completion that no transition takes would start the tree again from its root, and charge the card again.
	st.OnCompleted().FailTree()

	st.Group("Open", func() {
		st.OnTag("cancel").Do(func(*runtime.Context) { reason = errCancelled }).Goto("Refund")
		// The store may hold an order that was opened again when its refund was declined. It must not ship.
		st.OnTimeout(0).If(reason != nil).Goto("Refund")

		st.State("Charge", func() {
			retry(func(ctx context.Context) (string, error) { return bank.Charge(ctx, p.ID, p.Card, p.Cents) })
			st.OnSucceeded().Next()
			st.OnFailed().FailTree() // declined, so there is nothing to undo
			// With no answer, the money may or may not have been taken.
			st.OnTimeout(time.Minute).Do(func(*runtime.Context) { reason = errNoAnswer }).Goto("Refund")
		})
		st.State("Packing", func() {
			st.OnTag("ship").SucceedTree()
			st.OnTimeout(48 * time.Hour).Do(func(*runtime.Context) { reason = errNotShipped }).Goto("Refund")
		})
	})
	st.State("Refund", func() {
		retry(func(ctx context.Context) (string, error) { return bank.Refund(ctx, p.ID) })
		st.OnSucceeded().Next()
		st.OnFailed().FailTreeWith(fmt.Errorf("%w, and %w", reason, errRefundDeclined))
	})
	st.State("Refunded", func() {
		st.Task(nodes.Fail{Err: reason})
		st.OnFailed().FailTree()
	})
}

// retry makes a call until it works or is declined.
//
//stgen:subtree
func retry(call func(context.Context) (string, error)) {
	failures := 0

	// The first wait takes no time, but it ends the tick: the decision to call is saved before the call is made.
	st.State("Wait", func() {
		st.Task(nodes.Delay{Duration: backoff(failures), RandomDeviation: backoff(failures) / 4})
		st.OnSucceeded().Next()
	})
	st.State("Call", func() {
		st.Task(nodes.Async[string]{Run: call})
		st.OnSucceeded().SucceedTree()
		st.OnFailed().If(errors.Is(st.Err(), payment.ErrDeclined)).FailTree()
		st.OnFailed().Do(func(*runtime.Context) { failures = min(failures+1, longestBackoff) }).Goto("Wait")
		st.OnTimeout(2 * time.Second).Do(func(*runtime.Context) { failures = min(failures+1, longestBackoff) }).Goto("Wait")
	})
}

// longestBackoff is the number of failures after which the wait grows no more.
const longestBackoff = 8

// backoff is 0, and then doubles from 0.1 s to 12.8 s.
func backoff(failures int) time.Duration {
	if failures == 0 {
		return 0
	}
	return 100 * time.Millisecond << (min(failures, longestBackoff) - 1)
}
