package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
)

func newEnvironment(ship func(context.Context, string) (string, error)) *testsuite.TestWorkflowEnvironment {
	env := new(testsuite.WorkflowTestSuite).NewTestWorkflowEnvironment()
	env.SetTestTimeout(time.Minute)
	env.SetWorkerOptions(worker.Options{DeadlockDetectionTimeout: time.Minute})
	env.RegisterActivityWithOptions(ship, activity.RegisterOptions{Name: "Ship"})
	return env
}

// fulfil pays for an order, which is shipped by the given activity.
func fulfil(ship func(context.Context, string) (string, error)) (order Order, err error) {
	env := newEnvironment(ship)
	env.RegisterDelayedCallback(func() {
		env.SignalWorkflow(sttemporal.EventSignal, sttemporal.Event{Payload: Paid{Cents: 1200}})
	}, 48*time.Hour)
	env.ExecuteWorkflow(Fulfil, sttemporal.Input[Order]{Data: Order{Item: "teapot"}})
	err = env.GetWorkflowResult(&order)
	return order, err
}

func TestAPaidOrderIsShipped(t *testing.T) {
	if order, err := fulfil(Ship); err != nil || order.Tracking != "parcel-of-teapot" {
		t.Errorf("the result is %+v, %v", order, err)
	}
}

func TestAnUpdateTellsWhetherItsPaymentWasTaken(t *testing.T) {
	env := newEnvironment(Ship)
	var taken []bool
	answer := &testsuite.TestUpdateCallback{OnComplete: func(_ any, err error) { taken = append(taken, err == nil) }}
	for i, cents := range []int{100, 1200, 1200} {
		pay := func() { env.UpdateWorkflow("pay", fmt.Sprint(i), answer, Paid{Cents: cents}) }
		env.RegisterDelayedCallback(pay, time.Duration(i)*time.Millisecond)
	}
	env.ExecuteWorkflow(Fulfil, sttemporal.Input[Order]{})
	if !slices.Equal(taken, []bool{false, true, false}) {
		t.Errorf("of too little, enough and a second payment, the order took %v", taken)
	}
}

// A tree that started again would wait to be paid a second time, and fail for that.
func TestAnOrderThatCannotBeShippedEndsWithTheCause(t *testing.T) {
	_, err := fulfil(func(context.Context, string) (string, error) {
		return "", temporal.NewNonRetryableApplicationError("it is sold out", "SoldOut", nil)
	})
	if cause, ok := errors.AsType[*temporal.ApplicationError](err); !ok || cause.Type() != "SoldOut" {
		t.Errorf("the workflow ended with %v", err)
	}
}
