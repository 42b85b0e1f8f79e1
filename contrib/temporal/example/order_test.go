package main

import (
	"testing"
	"time"

	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
)

func TestAPaidOrderIsShipped(t *testing.T) {
	env := new(testsuite.WorkflowTestSuite).NewTestWorkflowEnvironment()
	env.SetTestTimeout(time.Minute)
	env.SetWorkerOptions(worker.Options{DeadlockDetectionTimeout: time.Minute})
	env.RegisterActivity(Ship)
	env.RegisterDelayedCallback(func() {
		env.SignalWorkflow(sttemporal.EventSignal, sttemporal.Event{Payload: Paid{Cents: 1200}})
	}, 48*time.Hour)
	env.ExecuteWorkflow(Fulfil, sttemporal.Input[Order]{Data: Order{Item: "teapot"}})

	var order Order
	if err := env.GetWorkflowResult(&order); err != nil || order.Tracking != "parcel-of-teapot" {
		t.Errorf("the result is %+v, %v", order, err)
	}
}
