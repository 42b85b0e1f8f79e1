package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/contrib/sqlstore"
)

// The bubble's clock starts at 2000-01-01, and passes at once whenever the service sleeps.
func TestARolloutIsServedFromStartToEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "rollouts.db")+"?_pragma=synchronous(OFF)")
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		db.SetMaxOpenConns(1)
		var pushes []string
		fleet := func(_ context.Context, version string, percent int) error {
			if pushes = append(pushes, fmt.Sprint(time.Now().UTC().Format("04:05 "), version, " ", percent)); len(pushes) <= 2 {
				return errors.New("busy")
			}
			return nil
		}
		store, err := sqlstore.Open(t.Context(), db, sqlstore.Config[Plan, *Rollout]{
			Dialect: sqlstore.SQLite, Table: "rollouts", Poll: time.Minute,
			New: func(_ string, plan *Plan) *Rollout { return NewRollout(&Job{Plan: plan, Fleet: fleet}) },
		})
		if err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithCancel(t.Context())
		var running sync.WaitGroup
		running.Go(func() { store.Run(ctx) })
		defer running.Wait()
		defer stop()

		expect := func(method, path, body string, status int, want string) {
			t.Helper()
			got := httptest.NewRecorder()
			service{store}.routes().ServeHTTP(got, httptest.NewRequest(method, path, strings.NewReader(body)))
			if got.Code != status || !strings.Contains(got.Body.String(), want) {
				t.Errorf("%s %s: got %d %s, want %d and %s", method, path, got.Code, got.Body, status, want)
			}
		}
		expect(http.MethodPut, "/rollouts/a", `{"version":"2.0","soakSeconds":600}`, 200, `"commands":["approve","cancel"]`)
		expect(http.MethodPut, "/rollouts/a", `{"version":"2.1"}`, 409, "already")
		expect(http.MethodPut, "/rollouts/b", `{"release":"2.1"}`, 400, "release")
		expect(http.MethodPut, "/rollouts/b", `{"version":"2.1","soakSeconds":3600,"deadline":"2000-01-01T00:30:00Z"}`, 200, "Draft")
		expect(http.MethodGet, "/rollouts/c", "", 404, "no such")
		expect(http.MethodPost, "/rollouts/a/promote", "", 409, "[approve cancel]")
		expect(http.MethodPost, "/rollouts/a/approve", "", 200, `"commands":["abort"]`)

		time.Sleep(5 * time.Minute)
		expect(http.MethodGet, "/rollouts", "", 200, `[{"status":"Running","state":"Draft","count":1,"longest":"5m0s"},`+
			`{"status":"Running","state":"Live.Soak","count":1,"longest":"4m57s"}]`)
		expect(http.MethodPost, "/rollouts/b/approve", "", 200, "Live")

		time.Sleep(time.Hour)
		expect(http.MethodGet, "/rollouts/a", "", 200, `"status":"Succeeded"`)
		expect(http.MethodGet, "/rollouts/b", "", 200, `"cause":"rolled back","since":"2000-01-01T00:30:00Z"`)
		expect(http.MethodPost, "/rollouts/b/promote", "", 409, "[]")
		synctest.Wait()
		want := []string{"00:00 2.0 5", "00:01 2.0 5", "00:03 2.0 5", "05:00 2.1 5", "10:03 2.0 100", "30:00 2.1 0"}
		if !slices.Equal(pushes, want) {
			t.Errorf("the fleet got %q, want %q", pushes, want)
		}
	})
}
