package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stgen/stgen/examples/service/payment"
)

var seed = flag.Uint64("seed", 1, "chooses the orders, and the moments of the kills")

const price = 1200

func TestKillsLoseNoOrderAndChargeNoneTwice(t *testing.T) {
	// The bank outlives the kills. It answers late, so that many fall between a payment and the news of it.
	bank := new(payment.Server)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		bank.ServeHTTP(w, r)
		time.Sleep(10 * time.Millisecond)
	}))
	defer server.Close()
	db := filepath.Join(t.TempDir(), "orders.db")

	shop := &shop{acknowledged: map[string]string{}}
	shop.orders.Store("")
	ctx, goHome := context.WithCancel(t.Context())
	var customers sync.WaitGroup
	defer customers.Wait()
	defer goHome()
	for n := range uint64(8) {
		customers.Go(func() { shop.visit(ctx, n) })
	}

	// A life is measured in lines of the log, so a slow machine gets as far as a fast one, and has fewer lives.
	random, kills := rand.New(rand.NewPCG(*seed, 0)), 0
	for began := time.Now(); kills < 10 || kills < 100 && time.Since(began) < 6*time.Second; kills++ {
		p := start(t, db, server.URL)
		counting := random.IntN(5) == 0 // some lives may end while the orders are being resumed
		for lines := 1 + random.IntN(150); lines > 0; {
			if orders := p.next(t); orders != "" {
				shop.orders.Store(orders)
				counting = true
			}
			if counting {
				lines--
			}
		}
		time.Sleep(time.Duration(random.IntN(2000)) * time.Microsecond)
		shop.orders.Store("")
		_ = p.end(os.Kill)
	}
	goHome()
	customers.Wait()

	p := start(t, db, server.URL)
	orders, ends := p.ready(t), map[string]string{}
	for _, id := range shop.asked {
		ends[id] = finish(t, orders+id)
	}
	_ = p.end(os.Kill)

	for id, want := range shop.acknowledged {
		if ends[id] == "" || want != "" && ends[id] != want {
			t.Errorf("order %s was acknowledged %s, and ended as %q", id, cmp.Or(want, "as placed"), ends[id])
		}
	}
	checkAccounts(t, bank, ends)
	t.Logf("%d kills, %d orders acknowledged", kills, len(shop.acknowledged))
}

func checkAccounts(t *testing.T, bank *payment.Server, ends map[string]string) {
	charges, kept := map[string]int{}, map[string]int{}
	for _, p := range bank.Payments() {
		if p.Cents > 0 {
			charges[p.Order]++
		}
		if !p.Refunded {
			kept[p.Order] += p.Cents
		}
	}
	if len(charges) == 0 {
		t.Error("no order got as far as a charge")
	}
	for id, end := range ends {
		owed := 0
		if end == "Shipped" {
			owed = price
		}
		if charges[id] > 1 || kept[id] != owed {
			t.Errorf("order %s ended as %q, with %d charges and %d cents kept", id, end, charges[id], kept[id])
		}
	}
}

// finish ships an order if it can be shipped, and returns the state that it ends in, or "" if it is unknown.
func finish(t *testing.T, order string) string {
	t.Helper()
	for began := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		status, v := call(http.MethodPost, order+"/ship", "")
		if status == http.StatusNotFound || v.State == "Shipped" || v.State == "Cancelled" || v.State == "RefundDeclined" {
			return v.State
		}
		if time.Since(began) > 2*time.Minute {
			t.Fatalf("%s is stuck: status %d, %+v", order, status, v)
		}
	}
}

// shop is the customers' side of the story.
type shop struct {
	orders atomic.Value // their URL, or "" while the service is down

	mu           sync.Mutex
	asked        []string
	acknowledged map[string]string // the end that was promised, if any
}

// visit places orders, and ships or cancels each. It repeats no request, since that could hide a loss.
func (s *shop) visit(ctx context.Context, customer uint64) {
	random := rand.New(rand.NewPCG(*seed, 1+customer))
	for n := 0; s.waitUntilOpen(ctx); n++ {
		id := fmt.Sprint(customer, "-", n)
		card := strings.Fields("good good good good flaky declined")[random.IntN(6)]
		step, end := "/ship", "Shipped"
		if random.IntN(2) == 0 {
			step, end = "/cancel", "Cancelled"
		}
		pause := time.Duration(random.IntN(60)) * time.Millisecond

		s.mu.Lock()
		s.asked = append(s.asked, id)
		s.mu.Unlock()
		s.ask(http.MethodPut, id, "", fmt.Sprintf(`{"card": %q, "cents": %d}`, card, price), "")
		time.Sleep(pause)
		if s.waitUntilOpen(ctx) {
			s.ask(http.MethodPost, id, step, "", end)
		}
	}
}

func (s *shop) waitUntilOpen(ctx context.Context) bool {
	for ctx.Err() == nil && s.orders.Load() == "" {
		time.Sleep(time.Millisecond)
	}
	return ctx.Err() == nil
}

func (s *shop) ask(method, id, step, body, end string) {
	if status, _ := call(method, s.orders.Load().(string)+id+step, body); status == http.StatusOK {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.acknowledged[id] = end
	}
}
