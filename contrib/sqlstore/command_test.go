package sqlstore_test

import (
	"database/sql"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stgen/stgen/contrib/sqlstore"
	"github.com/stgen/stgen/contrib/sqlstore/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

type (
	note     = testtrees.Note
	question = testtrees.Question
)

func TestACommandIsStoredWholeOrNotAtAll(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.exec("CREATE TABLE mine (what TEXT)")
		r.create("a")
		run(t, r)
		errMine := errors.New("mine")
		update := func(end func() error) error {
			return r.Update(t.Context(), "a", func(tree job, d *data, tx *sql.Tx) error {
				_, err := tx.Exec("INSERT INTO mine VALUES ('x')")
				must(t, errors.Join(err, fire(note("n"), question("q"))(tree, d, tx)))
				return end()
			})
		}
		before := r.query("SELECT * FROM jobs")
		same(t, true, update(func() error { return errMine }) == errMine) //nolint:errorlint // it is not to be wrapped
		fails(t, update(func() error { panic("oops") }), sqlstore.ErrBadTree, "panic: oops")
		same(t, before, r.query("SELECT * FROM jobs"))
		same(t, "", r.query("SELECT * FROM mine"))
		r.expectNoCall()

		must(t, update(func() error { r.expectNoCall(); return nil }))
		same(t, "x", r.query("SELECT * FROM mine"))
		same(t, []string{"n"}, r.read("a").Data.Notes)
		same(t, "q", r.nextCall().question)
	})
}

func TestCommandsToOneTreeTakeTurns(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.create("a")
		var senders sync.WaitGroup
		for _, process := range []*rig{r, r, r.another(func(*config) {})} {
			senders.Go(func() {
				for range 20 {
					if err := process.fire("a", note("n")); err != nil {
						t.Error(err)
					}
				}
			})
		}
		senders.Wait()
		same(t, 60, len(r.read("a").Data.Notes))
	})
}

func TestALateCommandMeetsTheStateThatItsDeadlinesLedTo(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.create("a", "wait")
		r.pass(9 * time.Hour)
		fails(t, r.fire("a", "cancel"), runtime.ErrUnhandled, "")
		must(t, r.fire("a"))
		v := r.read("a")
		same(t, "Expired", v.Leaves)
		same(t, epoch.Add(3*time.Hour), v.Changed)
		run(t, r)
		r.expectNoCall()
	})
}

func TestAClockThatIsBehindTurnsNoTimeBack(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.create("a", "wait")
		r.pass(-time.Hour)
		must(t, r.fire("a"))
		r.pass(time.Hour + time.Minute)
		must(t, r.fire("a"))
		same(t, "First", r.read("a").Leaves)
		same(t, epoch.Add(time.Hour), r.read("a").Due)
	})
}

func TestOnTickSeesWhatACommandHasChanged(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.create("a")
		r.pass(time.Minute)
		must(t, r.fire("a", "gate"))
		same(t, "Gate <nil>", r.query("SELECT leaves, wake_at FROM jobs"))
		must(t, r.Update(t.Context(), "a", func(_ job, d *data, _ *sql.Tx) error { d.Open = true; return nil }))
		same(t, "Idle", r.read("a").Leaves)
	})
}

func TestAnEndedTreeKeepsItsStatusAndCause(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.create("a", "wait", "refuse")
		r.pass(time.Hour)
		fails(t, r.fire("a", "cancel"), runtime.ErrNotRunning, "")
		must(t, r.fire("a"))
		same(t, "Failed refused  <nil>", r.query("SELECT status, cause, leaves, wake_at FROM jobs"))
		v := r.read("a")
		same(t, runtime.Failed, v.Tree.Status())
		same(t, epoch, v.Changed)
		fails(t, v.Tree.Err(), testtrees.ErrRefused, "")

		must(t, r.Update(t.Context(), "a", func(tree job, _ *data, _ *sql.Tx) error { tree.Restart(); return nil }))
		same(t, "Running  Idle", r.query("SELECT status, cause, leaves FROM jobs"))
	})
}

func TestReadingHasNoEffectsAndSaysWhenItIsOverdue(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.create("asking", question("q"))
		r.create("idle")
		before := r.query("SELECT * FROM jobs") + r.query("SELECT * FROM jobs_calls")
		same(t, []string{"refuse", "wait"}, runtime.PermittedTags(r.read("idle").Tree))

		r.pass(time.Hour - time.Microsecond)
		same(t, []string{"gate", "refuse", "wait"}, runtime.PermittedTags(r.read("idle").Tree))
		v := r.read("asking")
		same(t, false, v.Overdue)
		same(t, time.Microsecond, v.Tree.NextTick())
		fails(t, runtime.FireTag(v.Tree, "cancel"), runtime.ErrNotRunning, "")

		r.pass(time.Microsecond)
		v = r.read("asking")
		same(t, true, v.Overdue)
		same(t, testtrees.JobStateAsking, v.Tree.State())
		same(t, false, r.read("idle").Overdue)
		same(t, before, r.query("SELECT * FROM jobs")+r.query("SELECT * FROM jobs_calls"))
		r.expectNoCall()
	})
}

func TestCensus(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.create("a")
		r.pass(time.Minute)
		r.create("b")
		r.create("c", "wait")
		r.create("d", "refuse")
		r.pass(time.Minute)
		must(t, r.fire("a", note("stays")))
		got, err := r.Census(t.Context())
		must(t, err)
		same(t, []sqlstore.Group{
			{Status: "Failed", Count: 1, Longest: time.Minute},
			{Status: "Running", Leaves: "First", Count: 1, Longest: time.Minute},
			{Status: "Running", Leaves: "Idle", Count: 2, Longest: 2 * time.Minute},
		}, got)
	})
}

func TestNamesAndIDsStayText(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		odd := r.another(func(c *config) { c.Table = `jobs"; DROP TABLE jobs; -- $1 ?1 {calls} é` })
		run(t, odd)
		for _, id := range []string{`'; DELETE FROM jobs; --`, "007", "7", "a", "A", "%", strings.Repeat("é", 500)} {
			odd.create(id, question(id))
			odd.nextCall().answer <- id
			eventually(t, "it is answered", func() bool { return odd.read(id).Leaves == "Idle" })
			same(t, []string{id}, odd.read(id).Data.Answers)
			fails(t, odd.Create(t.Context(), id, data{}, nil), sqlstore.ErrExists, "")
		}
		same(t, "0", r.query("SELECT COUNT(*) FROM jobs"))

		_, unread := r.Read(t.Context(), "none")
		for _, err := range []error{unread, r.fire("none"), r.Delete(t.Context(), "none")} {
			fails(t, err, sqlstore.ErrNotFound, `"none"`)
		}
		for _, id := range []string{"", "a\x00", "\xff", strings.Repeat("a", 1001)} {
			_, unread := r.Read(t.Context(), id)
			for _, err := range []error{unread, r.fire(id), r.Delete(t.Context(), id), r.Create(t.Context(), id, data{}, nil)} {
				fails(t, err, sqlstore.ErrBadID, "")
			}
		}
	})
}
