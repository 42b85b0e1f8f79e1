package main

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/stgen/stgen/examples/service/payment"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest"
)

func newBank(t *testing.T, bank http.Handler) *payment.Client {
	server := httptest.NewServer(bank)
	t.Cleanup(server.Close)
	return &payment.Client{URL: server.URL}
}

// startCharge returns as the first call to the bank begins.
func startCharge(t *testing.T, card string) (*sttest.Run[OrderState], *payment.Server) {
	bank := new(payment.Server)
	run := sttest.Start(t, NewOrder(newBank(t, bank), Purchase{ID: "a", Card: card, Cents: price}))
	run.Until(OrderStateOpenChargeRetryCall, time.Second)
	return run, bank
}

func expectPayment(t *testing.T, bank *payment.Server, want payment.Payment) {
	t.Helper()
	if got := bank.Payments(); !slices.Equal(got, []payment.Payment{want}) {
		t.Errorf("the bank has %+v, want %+v", got, want)
	}
}

func TestRetriesBackOff(t *testing.T) {
	run, bank := startCharge(t, "flaky")
	for _, want := range []time.Duration{100 * time.Millisecond, 200 * time.Millisecond} {
		run.Await(OrderStateOpenChargeRetryWait)
		if got := run.Until(OrderStateOpenChargeRetryCall, time.Minute); (got - want).Abs() > want/4 {
			t.Errorf("it waited %v, want about %v", got, want)
		}
	}
	run.Await(OrderStateOpenPacking)
	run.SendTag("ship")
	run.ExpectStatus(runtime.Succeeded)
	expectPayment(t, bank, payment.Payment{Order: "a", Requests: 3, Cents: price})
}

func TestADeclinedCardIsNotTriedAgain(t *testing.T) {
	run, bank := startCharge(t, "declined")
	run.AwaitEnd(runtime.Failed)
	run.ExpectErr(payment.ErrDeclined)
	expectPayment(t, bank, payment.Payment{Order: "a", Requests: 1})
}

func TestAChargeWithNoAnswerIsRefunded(t *testing.T) {
	run, bank := startCharge(t, "silent")
	run.Until(OrderStateRefundRetryCall, 2*time.Minute)
	run.AwaitEnd(runtime.Failed)
	run.ExpectErr(errNoAnswer)
	if got := bank.Payments(); len(got) != 1 || !got[0].Refunded {
		t.Errorf("the bank has %+v", got)
	}
}

// decliningRefunds is the bank, but for its refunds.
func decliningRefunds(bank *payment.Server) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/charge", bank)
	mux.HandleFunc("/refund", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusPaymentRequired) })
	return mux
}

func TestADeclinedRefundEndsTheOrder(t *testing.T) {
	for reason, giveUp := range map[error]func(*sttest.Run[OrderState]){
		errCancelled:  func(run *sttest.Run[OrderState]) { run.SendTag("cancel") },
		errNotShipped: func(*sttest.Run[OrderState]) {},
	} {
		bank := new(payment.Server)
		run := sttest.Start(t, NewOrder(newBank(t, decliningRefunds(bank)), Purchase{ID: "a", Card: "good", Cents: price}))
		run.Until(OrderStateOpenChargeRetryCall, time.Second)
		run.Await(OrderStateOpenPacking)
		giveUp(run)
		run.Until(OrderStateRefundRetryCall, 49*time.Hour)
		run.AwaitEnd(runtime.Failed)
		run.ExpectErr(reason)
		run.ExpectErr(errRefundDeclined)
		expectPayment(t, bank, payment.Payment{Order: "a", Requests: 1, Cents: price})
	}
}

func TestAnOrderThatIsNotShippedIsRefunded(t *testing.T) {
	run, bank := startCharge(t, "good")
	run.Await(OrderStateOpenPacking)
	run.Until(OrderStateRefundRetryCall, 49*time.Hour)
	run.AwaitEnd(runtime.Failed)
	run.ExpectErr(errNotShipped)
	expectPayment(t, bank, payment.Payment{Order: "a", Requests: 1, Cents: price, Refunded: true})
}
