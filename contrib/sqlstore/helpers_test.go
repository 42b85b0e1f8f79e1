package sqlstore_test

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"github.com/stgen/stgen/contrib/sqlstore"
	"github.com/stgen/stgen/contrib/sqlstore/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

var (
	postgres   = flag.String("postgres", "", "the URL, with a query, of a PostgreSQL database to run the tests on too")
	postgresDo = flag.String("postgres-do", "", "a program that is given start or stop, and does that to the database")
)

type (
	job    = *testtrees.Job
	data   = testtrees.Data
	config = sqlstore.Config[data, job]
	view   = sqlstore.View[data, job]
)

// database is an empty one, of a test's own.
type database struct {
	Dialect        sqlstore.Dialect
	Driver, Source string
}

func (d database) open(t testing.TB) *sql.DB {
	t.Helper()
	db, err := sql.Open(d.Driver, d.Source)
	must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

func newDatabase(t testing.TB, name string) database {
	t.Helper()
	if name == "sqlite" {
		file := filepath.Join(t.TempDir(), "trees.db")
		return database{sqlstore.SQLite, "sqlite", file + "?_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)"}
	}
	if *postgres == "" {
		t.Skip("it needs -postgres, which .ci/postgres gives")
	}
	schema := "test_" + strings.ToLower(rand.Text())
	d := database{sqlstore.PostgreSQL, "pgx", *postgres + "&search_path=" + schema}
	_, err := d.open(t).Exec("CREATE SCHEMA " + schema)
	must(t, err)
	last := d.open(t)
	t.Cleanup(func() {
		_, err := last.Exec("DROP SCHEMA " + schema + " CASCADE")
		must(t, err)
	})
	return d
}

var databases = []string{"sqlite", "postgres"}

func onBoth(t *testing.T, test func(*testing.T, *rig)) {
	for _, name := range databases {
		t.Run(name, func(t *testing.T) { test(t, newRig(t, newDatabase(t, name))) })
	}
}

// rig is a store whose clock and backend the test works.
type rig struct {
	*sqlstore.Store[data, job]
	t        testing.TB
	database database
	db       *sql.DB
	config   config
	clock    *atomic.Int64 // since the epoch
	calls    chan call
	panicAt  *atomic.Value // the name of a hook
	log      *lines
}

// call is one that the backend has yet to answer.
type call struct {
	ctx           context.Context
	key, question string
	answer        chan<- string
}

var epoch = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

func newRig(t testing.TB, d database) *rig {
	t.Helper()
	r := &rig{t: t, database: d, clock: new(atomic.Int64), calls: make(chan call, 100), panicAt: new(atomic.Value), log: new(lines)}
	r.config = config{
		Dialect: d.Dialect, Table: "jobs", Poll: 5 * time.Millisecond, Logger: slog.New(slog.NewTextHandler(r.log, nil)),
		Now: func() time.Time { return epoch.Add(time.Duration(r.clock.Load())) },
		New: func(_ string, d *data) job { return testtrees.NewJob(r.world(d)) },
	}
	return r.another(func(*config) {})
}

// another is the store as a second process has it.
func (r *rig) another(edit func(*config)) *rig {
	r.t.Helper()
	other := *r
	edit(&other.config)
	other.db = r.database.open(r.t)
	var err error
	other.Store, err = sqlstore.Open(r.t.Context(), other.db, other.config)
	must(r.t, err)
	return &other
}

func (r *rig) world(d *data) *testtrees.World {
	return &testtrees.World{Data: d, Backend: r.backend, Hook: func(_ *runtime.Context, where string) {
		if r.panicAt.Load() == where {
			panic("at the " + where)
		}
	}}
}

func (r *rig) backend(ctx context.Context, question string) (string, error) {
	answer := make(chan string, 1)
	r.calls <- call{ctx, sqlstore.Key(ctx), question, answer}
	select {
	case text := <-answer:
		return text, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (r *rig) pass(d time.Duration) { r.clock.Add(int64(d)) }

func run(t testing.TB, store interface{ Run(context.Context) }) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { store.Run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return stop
}

// fire is the command that fires events. A string is a tag.
func fire(events ...any) sqlstore.Command[data, job] {
	return func(tree job, _ *data, _ *sql.Tx) (err error) {
		for _, event := range events {
			if tag, ok := event.(string); ok {
				err = errors.Join(err, runtime.FireTag(tree, tag))
			} else {
				err = errors.Join(err, runtime.Fire(tree, event))
			}
		}
		return err
	}
}

func (r *rig) create(id string, events ...any) {
	r.t.Helper()
	must(r.t, r.Create(r.t.Context(), id, data{}, fire(events...)))
}

func (r *rig) fire(id string, events ...any) error {
	return r.Update(r.t.Context(), id, fire(events...))
}

func (r *rig) read(id string) view {
	r.t.Helper()
	v, err := r.Read(r.t.Context(), id)
	must(r.t, err)
	return v
}

func (r *rig) exec(statement string) {
	r.t.Helper()
	_, err := r.db.Exec(statement)
	must(r.t, err)
}

// query returns each row as text, with spaces between its columns.
func query(t testing.TB, db *sql.DB, text string) (all []string) {
	t.Helper()
	rows, err := db.Query(text)
	must(t, err)
	defer rows.Close()
	names, err := rows.Columns()
	must(t, err)
	for rows.Next() {
		values, pointers := make([]any, len(names)), make([]any, len(names))
		for i := range values {
			pointers[i] = &values[i]
		}
		must(t, rows.Scan(pointers...))
		all = append(all, strings.TrimSuffix(fmt.Sprintln(values...), "\n"))
	}
	must(t, rows.Err())
	return all
}

func (r *rig) query(text string) string {
	r.t.Helper()
	return strings.Join(query(r.t, r.db, text), "\n")
}

// await waits until a query gives what is wanted.
func (r *rig) await(text, want string) {
	r.t.Helper()
	eventually(r.t, text+" gives "+want, func() bool { return r.query(text) == want })
}

func (r *rig) awaitLeaves(id, want string) {
	r.t.Helper()
	r.await("SELECT leaves FROM jobs WHERE id = '"+id+"'", want)
}

func (r *rig) nextCall() call {
	r.t.Helper()
	eventually(r.t, "a call is made", func() bool { return len(r.calls) > 0 })
	return <-r.calls
}

// expectNoCall gives Run many polls in which to make one.
func (r *rig) expectNoCall() {
	r.t.Helper()
	select {
	case c := <-r.calls:
		r.t.Fatalf("the backend was asked %q", c.question)
	case <-time.After(20 * r.config.Poll):
	}
}

func (r *rig) awaitLog(want string) {
	r.t.Helper()
	eventually(r.t, "the log has "+want, func() bool { return strings.Contains(r.log.String(), want) })
}

func eventually(t testing.TB, what string, so func() bool) {
	t.Helper()
	for limit := time.Now().Add(time.Minute); !so(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// lines is a log that several goroutines use.
type lines struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *lines) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *lines) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// fails checks an error against a target, unless that is nil, and against what its text must mention.
func fails(t testing.TB, err, target error, mention string) {
	t.Helper()
	if err == nil || target != nil && !errors.Is(err, target) || !strings.Contains(err.Error(), mention) {
		t.Errorf("got the error %v, want %v with %q", err, target, mention)
	}
}
