package sqlstore_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stgen/stgen/contrib/sqlstore"
	"github.com/stgen/stgen/contrib/sqlstore/internal/testtrees/edited"
	"github.com/stgen/stgen/runtime"
)

const contents = "SELECT data, snapshot, status, leaves, changed_at, saved_at, due_at FROM jobs WHERE id = 'bad'"

// expectBackoff lets the row "bad" fail three times, and checks that each wait is twice the last.
func (r *rig) expectBackoff(tried func()) {
	r.t.Helper()
	for i := range 3 {
		tried()
		wait := r.config.Poll << i
		r.await("SELECT failures, wake_at FROM jobs WHERE id = 'bad'", fmt.Sprint(i+1, r.config.Now().Add(wait).UnixMicro()))
		if i < 2 {
			r.pass(wait)
		}
	}
}

func TestADamagedRowIsKeptAndHarmsNoOther(t *testing.T) {
	for _, c := range []struct{ name, damage, repair, want string }{
		{"cut", "snapshot = '[' || snapshot", "snapshot = substr(snapshot, 2)", "not JSON"},
		{"altered", "snapshot = replace(snapshot, '1h0m0s', '2h0m1s')", "snapshot = replace(snapshot, '2h0m1s', '1h0m0s')", "checksum"},
		{"emptied", "cause = snapshot, snapshot = ''", "snapshot = cause", "empty"},
		{"data", "data = '[' || data", "data = substr(data, 2)", "its data cannot be read"},
	} {
		t.Run(c.name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, r *rig) {
				r.create("bad", "wait")
				r.exec("UPDATE jobs SET " + c.damage)
				r.pass(time.Second)
				r.create("good", "wait")
				before := r.query(contents)
				_, unread := r.Read(t.Context(), "bad")
				fails(t, unread, sqlstore.ErrBadTree, c.want)
				fails(t, r.fire("bad", "cancel"), sqlstore.ErrBadTree, c.want)

				r.pass(time.Hour)
				run(t, r)
				r.awaitLeaves("good", "Second")
				r.expectBackoff(func() {})
				r.awaitLog(c.want)
				same(t, before, r.query(contents))
				same(t, true, strings.Contains(r.query("SELECT fault FROM jobs WHERE id = 'bad'"), c.want))
				groups, err := r.Census(t.Context())
				must(t, err)
				same(t, 1, groups[0].Faulty)

				r.exec("UPDATE jobs SET " + c.repair + " WHERE id = 'bad'")
				r.pass(time.Second)
				r.await("SELECT leaves, failures, fault FROM jobs WHERE id = 'bad'", "Second 0 ")
			})
		})
	}
}

func TestATreeThatPanicsAtATimerIsKept(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.create("bad", "wait")
		before := r.query(contents)
		r.panicAt.Store("timer")
		r.pass(2 * time.Hour)
		run(t, r)
		r.expectBackoff(func() {})
		same(t, before, r.query(contents))
		v := r.read("bad")
		same(t, true, v.Overdue)
		same(t, "the tree cannot go on: panic: at the timer", v.Fault)
		r.awaitLog("helpers_test.go")

		r.panicAt.Store("")
		r.pass(time.Second)
		r.awaitLeaves("bad", "Asking")
	})
}

func TestATreeThatPanicsAtAResultHasItsCallRepeated(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r = r.another(func(c *config) { c.Lease = time.Millisecond * 3 })
		r.panicAt.Store("answer")
		r.create("bad", question("q"))
		run(t, r)
		keys := map[string]bool{}
		answer := func() {
			c := r.nextCall()
			keys[c.key] = true
			c.answer <- "yes"
		}
		r.expectBackoff(answer)
		r.panicAt.Store("")
		r.pass(time.Second)
		answer()
		r.await("SELECT leaves, failures FROM jobs", "Idle 0")
		same(t, 1, len(keys))
	})
}

func TestAReleaseEditsTheTree(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.create("bad", "wait")
		r.pass(time.Hour)
		must(t, r.fire("bad"))
		r.create("first", "wait")
		r.create("asking", question("q"))
		stop := run(t, r)
		old := r.nextCall()
		stop()

		release := func(lenient bool) *sqlstore.Store[data, *edited.Job] {
			c := sqlstore.Config[data, *edited.Job]{
				Dialect: r.config.Dialect, Table: "jobs", Poll: r.config.Poll, Now: r.config.Now, Logger: r.config.Logger,
				New: func(_ string, d *data) *edited.Job { return edited.NewJob(r.world(d)) },
			}
			c.Snapshot.Rename, c.Snapshot.Lenient = map[string]string{"Asking": "Calling"}, lenient
			store, err := sqlstore.Open(t.Context(), r.db, c)
			must(t, err)
			return store
		}
		store, before := release(false), r.query(contents)
		fails(t, store.Update(t.Context(), "bad", nil), runtime.ErrUnknownState, "Second")
		stop = run(t, store)
		for range 2 {
			c := r.nextCall()
			same(t, c.question == "q", c.key == old.key)
			c.answer <- "yes"
		}
		r.awaitLeaves("asking", "Idle")

		r.pass(time.Hour)
		r.await("SELECT leaves, wake_at FROM jobs WHERE id = 'first'", "First <nil>")
		r.awaitLog(`id=first lost=`)
		r.await("SELECT failures FROM jobs WHERE id = 'bad'", "1")
		same(t, before, r.query(contents))
		stop()

		must(t, release(true).Update(t.Context(), "bad", nil))
		same(t, "Idle 0", r.query("SELECT leaves, failures FROM jobs WHERE id = 'bad'"))
	})
}

// takeAway stops PostgreSQL as a crash would. SQLite has no server, and is kept locked by another program.
func (r *rig) takeAway() (bringBack func()) {
	do := func(verb string) {
		if out, err := exec.Command(*postgresDo, verb).CombinedOutput(); err != nil {
			r.t.Fatalf("%v\n%s", err, out)
		}
	}
	if r.database.Dialect == sqlstore.PostgreSQL {
		do("stop")
		return func() { do("start") }
	}
	other, err := r.database.open(r.t).Conn(r.t.Context())
	must(r.t, err)
	_, err = other.ExecContext(r.t.Context(), "BEGIN EXCLUSIVE")
	must(r.t, err)
	return func() {
		_, err = other.ExecContext(r.t.Context(), "ROLLBACK")
		must(r.t, err)
		must(r.t, other.Close())
	}
}

func TestTheDatabaseGoesAwayAndComesBack(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		if r.database.Dialect == sqlstore.PostgreSQL && *postgresDo == "" {
			t.Skip("it needs -postgres-do")
		}
		impatient := *r
		impatient.database.Source = strings.Replace(r.database.Source, "10000", "10", 1)
		process := impatient.another(func(c *config) { c.Lease = time.Minute })
		r.create("asking", question("q"))
		must(t, r.Create(t.Context(), "dated", data{Deadline: epoch.Add(time.Second)}, nil))
		run(t, process)
		c := r.nextCall()

		bringBack := r.takeAway()
		r.pass(time.Second)
		c.answer <- "yes"
		fails(t, process.fire("asking", note("lost")), nil, `sqlstore: "asking": `)
		r.awaitLog("cannot look for trees that are due")
		bringBack()

		r = r.another(func(*config) {})
		r.await("SELECT leaves, failures FROM jobs ORDER BY id", "Idle 0\nExpired 0")
		eventually(t, "a command is taken", func() bool { return process.fire("asking", note("kept")) == nil })
		same(t, data{Notes: []string{"kept"}, Question: "q", Answers: []string{"yes"}}, *r.read("asking").Data)
		r.expectNoCall()
	})
}
