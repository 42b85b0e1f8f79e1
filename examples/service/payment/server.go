package payment

import (
	"fmt"
	"net/http"
	"strconv"
	"sync"
)

// Server keeps its accounts in memory. Like a real provider, it takes requests with the same key for one payment.
//
// The card "declined" is refused. "flaky" gets two errors first. "silent" is charged, and gets no answer.
type Server struct {
	mu       sync.Mutex
	payments map[string]*Payment
}

// Payment is what the server knows of one key.
type Payment struct {
	Order    string
	Requests int // to charge it
	Cents    int // that were taken
	Refunded bool
}

// Payments returns a copy of the accounts.
func (s *Server) Payments() (all []Payment) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.payments {
		all = append(all, *p)
	}
	return all
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	cents, _ := strconv.Atoi(r.FormValue("cents"))
	key, card := r.FormValue("key"), r.FormValue("card")
	status := s.book(r.URL.Path, key, r.FormValue("order"), card, cents)
	if card == "silent" {
		<-r.Context().Done()
	}
	w.Header().Set("Content-Type", "text/plain")
	w.WriteHeader(status)
	if status == http.StatusOK {
		fmt.Fprint(w, "receipt-", key)
	}
}

func (s *Server) book(path, key, order, card string, cents int) (status int) {
	if key == "" || path != "/refund" && (path != "/charge" || cents <= 0) {
		return http.StatusBadRequest
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.payments == nil {
		s.payments = map[string]*Payment{}
	}
	if s.payments[key] == nil {
		s.payments[key] = &Payment{Order: order}
	}
	p := s.payments[key]
	if path == "/refund" {
		p.Refunded = true
		return http.StatusOK
	}
	p.Requests++
	switch {
	case card == "declined", p.Refunded:
		return http.StatusPaymentRequired
	case card == "flaky" && p.Requests <= 2:
		return http.StatusServiceUnavailable
	}
	p.Cents = cents
	return http.StatusOK
}
