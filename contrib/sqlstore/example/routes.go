package main

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/stgen/stgen/contrib/sqlstore"
	"github.com/stgen/stgen/runtime"
)

type service struct {
	store *sqlstore.Store[Plan, *Rollout]
}

func (s service) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /rollouts", route(s.census))
	mux.Handle("GET /rollouts/{id}", route(s.show))
	mux.Handle("PUT /rollouts/{id}", route(s.create))
	mux.Handle("POST /rollouts/{id}/{command}", route(s.command))
	return http.MaxBytesHandler(mux, 1<<16)
}

func (s service) create(r *http.Request) (any, error) {
	var plan Plan
	body := json.NewDecoder(r.Body)
	body.DisallowUnknownFields()
	if err := body.Decode(&plan); err != nil {
		return nil, fmt.Errorf("%w: %w", errBadPlan, err)
	}
	if plan.Version == "" {
		return nil, fmt.Errorf("%w: it has no version", errBadPlan)
	}
	if err := s.store.Create(r.Context(), r.PathValue("id"), plan, nil); err != nil {
		return nil, err
	}
	return s.show(r)
}

func (s service) command(r *http.Request) (any, error) {
	command := r.PathValue("command")
	err := s.store.Update(r.Context(), r.PathValue("id"), func(tree *Rollout, _ *Plan, _ *sql.Tx) error {
		if !runtime.CanTag(tree, command) {
			return fmt.Errorf("%w: %v", errNotValid, runtime.PermittedTags(tree))
		}
		return runtime.FireTag(tree, command)
	})
	if err != nil {
		return nil, err
	}
	return s.show(r)
}

type report struct {
	*Plan
	Status   string    `json:"status"`
	Cause    string    `json:"cause,omitempty"`
	State    string    `json:"state,omitempty"`
	Since    time.Time `json:"since"`
	Commands []string  `json:"commands,omitempty"`
	Overdue  bool      `json:"overdue,omitempty"`
}

func (s service) show(r *http.Request) (any, error) {
	view, err := s.store.Read(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	shown := report{
		Plan: view.Data, Status: view.Tree.Status().String(), State: view.Leaves, Since: view.Changed,
		Commands: runtime.PermittedTags(view.Tree), Overdue: view.Overdue,
	}
	if cause := view.Tree.Err(); cause != nil {
		shown.Cause = cause.Error()
	}
	return shown, nil
}

type tally struct {
	Status  string `json:"status"`
	State   string `json:"state,omitempty"`
	Count   int    `json:"count"`
	Longest string `json:"longest"`
}

func (s service) census(r *http.Request) (any, error) {
	groups, err := s.store.Census(r.Context())
	tallies := []tally{}
	for _, g := range groups {
		tallies = append(tallies, tally{g.Status, g.Leaves, g.Count, g.Longest.Round(time.Second).String()})
	}
	return tallies, err
}

var (
	errBadPlan  = errors.New("the plan cannot be used")
	errNotValid = errors.New("only these commands are valid now")
)

// route answers with JSON.
type route func(*http.Request) (any, error)

func (f route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer, err := f(r)
	w.Header().Set("Content-Type", "application/json")
	if err != nil {
		answer = map[string]string{"error": err.Error()}
		w.WriteHeader(statusOf(err))
	}
	_ = json.NewEncoder(w).Encode(answer) // the client may have gone
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, errBadPlan), errors.Is(err, sqlstore.ErrBadID):
		return http.StatusBadRequest
	case errors.Is(err, sqlstore.ErrNotFound):
		return http.StatusNotFound
	case errors.Is(err, errNotValid), errors.Is(err, sqlstore.ErrExists):
		return http.StatusConflict
	}
	return http.StatusInternalServerError
}
