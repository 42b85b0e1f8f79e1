package main

import (
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"strings"
)

func (s *service) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("PUT /orders/{id}", func(w http.ResponseWriter, r *http.Request) {
		p, err := readPurchase(w, r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		s.answer(w, r, s.place(p), func(v view) bool { return v.Purchase == p })
	})
	mux.HandleFunc("GET /orders/{id}", func(w http.ResponseWriter, r *http.Request) {
		s.answer(w, r, nil, func(view) bool { return true })
	})
	mux.HandleFunc("POST /orders/{id}/ship", func(w http.ResponseWriter, r *http.Request) {
		err := s.send(r.Context(), r.PathValue("id"), "ship")
		s.answer(w, r, err, func(v view) bool { return v.State == "Shipped" })
	})
	mux.HandleFunc("POST /orders/{id}/cancel", func(w http.ResponseWriter, r *http.Request) {
		err := s.send(r.Context(), r.PathValue("id"), "cancel")
		s.answer(w, r, err, func(v view) bool { return v.State == "Cancelled" || strings.HasPrefix(v.State, "Refund") })
	})
	return mux
}

func readPurchase(w http.ResponseWriter, r *http.Request) (p Purchase, err error) {
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1024)).Decode(&p); err != nil {
		return p, err
	}
	if p.ID = r.PathValue("id"); !validID(p.ID) {
		return p, errors.New("an id is at most 64 letters, digits and hyphens")
	}
	if p.Card == "" || p.Cents <= 0 {
		return p, errors.New("an order needs a card, and more than 0 cents")
	}
	return p, nil
}

var validID = regexp.MustCompile(`^[A-Za-z0-9-]{1,64}$`).MatchString

// answer shows the order as it is stored, never as it is in memory, so a crash cannot take an answer back.
func (s *service) answer(w http.ResponseWriter, r *http.Request, err error, granted func(view) bool) {
	var stored record
	if err == nil {
		stored, err = s.store.get(r.PathValue("id"))
	}
	switch {
	case errors.Is(err, errNotFound):
		http.Error(w, err.Error(), http.StatusNotFound)
	case err != nil:
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	default:
		w.Header().Set("Content-Type", "application/json")
		if !granted(stored.view) {
			w.WriteHeader(http.StatusConflict)
		}
		_ = json.NewEncoder(w).Encode(stored.view) // it fails only if the client has gone
	}
}
