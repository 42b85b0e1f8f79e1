package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/stgen/stgen/examples/service/payment"
	"github.com/stgen/stgen/runtime/snapshot"
)

const goodCard = `{"card": "good", "cents": 1200}`

func TestAnOrderGoesOnAfterAShutdown(t *testing.T) {
	bank, db := newBank(t, new(payment.Server)), filepath.Join(t.TempDir(), "orders.db")
	p := start(t, db, bank.URL)
	if status, _ := call(http.MethodPut, p.ready(t)+"a", goodCard); status != http.StatusOK {
		t.Fatalf("placing gave %d", status)
	}
	if err := p.end(syscall.SIGTERM); err != nil {
		t.Fatalf("the shutdown gave %v", err)
	}
	p = start(t, db, bank.URL)
	if end := finish(t, p.ready(t)+"a"); end != "Shipped" {
		t.Errorf("the order ended as %q", end)
	}
	_ = p.end(syscall.SIGKILL)
}

func newService(t *testing.T) *service {
	store, err := openStore(filepath.Join(t.TempDir(), "orders.db"))
	if err != nil {
		t.Fatal(err)
	}
	s := &service{store: store, bank: newBank(t, new(payment.Server))}
	s.ctx, s.fail = context.WithCancelCause(t.Context())
	t.Cleanup(func() {
		s.hosts.Wait()
		store.Close()
	})
	return s
}

func TestAnswers(t *testing.T) {
	routes := newService(t).routes()
	for _, c := range []struct {
		method, path, body string
		want               int
	}{
		{"PUT", "a", `{"card": "good"`, 400},
		{"PUT", "a", `{"card": "good", "cents": -1}`, 400},
		{"PUT", strings.Repeat("a", 65), goodCard, 400},
		{"GET", "a", "", 404},
		{"POST", "a/ship", "", 404},
		{"PUT", "a", goodCard, 200},
		{"PUT", "a", goodCard, 200},
		{"PUT", "a", `{"card": "good", "cents": 1}`, 409},
		{"GET", "a", "", 200},
		{"POST", "a/cancel", "", 200},
		{"POST", "a/cancel", "", 200},
		{"POST", "a/ship", "", 409},
	} {
		w := httptest.NewRecorder()
		routes.ServeHTTP(w, httptest.NewRequest(c.method, "/orders/"+c.path, strings.NewReader(c.body)))
		if w.Code != c.want {
			t.Errorf("%s %s %s gave %d, want %d: %s", c.method, c.path, c.body, w.Code, c.want, w.Body)
		}
	}
}

func TestDeadlinesCountDowntime(t *testing.T) {
	s := newService(t)
	o := s.newOrder(Purchase{ID: "a"})
	o.StartAt(OrderStateOpenPacking)
	saved := o.save()
	r, read := s.store.get("a")
	r.Saved = r.Saved.Add(-49 * time.Hour)
	if err := errors.Join(saved, read, s.store.put(r), s.resume()); err != nil {
		t.Fatal(err)
	}
	if r, _ = s.store.get("a"); r.State == "Open.Packing" {
		t.Fatal("the order is still waiting")
	}
	s.hosts.Wait()
	if r, _ = s.store.get("a"); r.Reason != errNotShipped.Error() {
		t.Errorf("the order ended as %+v", r.view)
	}
}

// The file has the records that the first release stored, one in each state. "revived" had a refund declined.
func TestStoredOrdersGoOn(t *testing.T) {
	s := newService(t)
	s.bank = newBank(t, decliningRefunds(new(payment.Server)))
	file, err := os.ReadFile("testdata/version1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(file) {
		var r record
		read := json.Unmarshal(line, &r)
		r.Saved = time.Now()
		if err := errors.Join(read, s.store.put(r)); err != nil {
			t.Fatal(err)
		}
		if r.Snapshot != nil {
			o := NewOrder(&payment.Client{}, r.Purchase)
			if report, err := snapshot.Restore(o, r.Snapshot, snapshot.Options{}); err != nil || len(report.Lost) > 0 {
				t.Errorf("restoring %s gave %+v, %v", r.ID, report, err)
			}
			o.Stop()
		}
	}
	if err := s.resume(); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(s.routes())
	defer server.Close()
	for end, ids := range map[string][]string{
		"Shipped":        {"placed", "charging", "packing", "shipped"},
		"RefundDeclined": {"cancelled", "refunding", "revived"},
	} {
		for _, id := range ids {
			if got := finish(t, server.URL+"/orders/"+id); got != end {
				t.Errorf("%s ended as %q, want %s", id, got, end)
			}
		}
	}
	if r, _ := s.store.get("revived"); r.Reason != "the customer cancelled, and the refund was declined" {
		t.Errorf("the reason is %q", r.Reason)
	}
}

func TestATreeThatCannotBeSavedCallsNobody(t *testing.T) {
	s, bank := newService(t), new(payment.Server)
	s.bank = newBank(t, bank)
	o := s.newOrder(Purchase{ID: "a"})
	o.StartAt(OrderStateOpenPacking)
	s.store.Close()
	s.host(o)
	_ = s.send(t.Context(), "a", "cancel")
	s.hosts.Wait()
	if cause := context.Cause(s.ctx); !errors.Is(cause, bolterrors.ErrDatabaseNotOpen) || len(bank.Payments()) > 0 {
		t.Errorf("the service ended with %v, and the bank has %v", cause, bank.Payments())
	}
}
