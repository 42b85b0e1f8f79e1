package sqlstore_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stgen/stgen/contrib/sqlstore"
	"github.com/stgen/stgen/contrib/sqlstore/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

func TestTimersFireWithNoCommand(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.create("chain", "wait")
		must(t, r.Create(t.Context(), "dated", data{Deadline: epoch.Add(100 * time.Minute)}, nil))
		run(t, r.another(func(*config) {}))
		r.pass(90 * time.Minute)
		r.awaitLeaves("chain", "Second")
		same(t, "Idle", r.read("dated").Leaves)
		r.pass(30 * time.Minute)
		r.awaitLeaves("dated", "Expired")
		same(t, epoch.Add(100*time.Minute), r.read("dated").Changed)
		r.nextCall().answer <- "yes"
		r.awaitLeaves("chain", "Idle")
	})
}

func TestACallIsMadeOnceAndHoldsNoLock(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		run(t, r)
		run(t, r.another(func(*config) {}))
		r.create("a", question("q"))
		c := r.nextCall()
		for range 3 {
			must(t, r.fire("a", note("n")))
			r.read("a")
		}
		r.expectNoCall()
		c.answer <- "yes"
		r.awaitLeaves("a", "Idle")
		same(t, data{Notes: []string{"n", "n", "n"}, Question: "q", Answers: []string{"yes"}}, *r.read("a").Data)
		same(t, "", r.query("SELECT * FROM jobs_calls"))
	})
}

func TestAResultIsOnlyForTheRunThatAskedForIt(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		run(t, r)
		elsewhere := r.another(func(*config) {})
		r.create("a", question("q"))
		first := r.nextCall()
		must(t, elsewhere.fire("a", "again"))
		second := r.nextCall()
		if first.key == "" || first.key == second.key {
			t.Errorf("the keys are %q and %q", first.key, second.key)
		}
		first.answer <- "stale"
		<-first.ctx.Done()
		same(t, "Asking", r.read("a").Leaves)
		second.answer <- "fresh"
		r.awaitLeaves("a", "Idle")
		same(t, []string{"fresh"}, r.read("a").Data.Answers)
	})
}

func TestACallThatIsNoLongerWantedIsCancelled(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r = r.another(func(c *config) { c.Lease = 30 * time.Millisecond })
		run(t, r)
		elsewhere := r.another(func(*config) {})
		for i, end := range []func(id string) error{
			func(id string) error { return r.fire(id, "cancel") },
			func(id string) error { return elsewhere.fire(id, "refuse") },
			func(id string) error { return elsewhere.Delete(t.Context(), id) },
			func(string) error { r.pass(time.Hour); return nil },
		} {
			r.create(fmt.Sprint(i), question("q"))
			c := r.nextCall()
			must(t, end(fmt.Sprint(i)))
			eventually(t, "the call is cancelled", func() bool { return c.ctx.Err() != nil })
		}
		r.await("SELECT id, status, leaves FROM jobs ORDER BY id", "0 Running Idle\n1 Failed \n3 Running Expired")
		same(t, "", r.query("SELECT * FROM jobs_calls"))
	})
}

func TestALiveCallKeepsItsLeaseAndAnotherIsRepeated(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		const lease = 30 * time.Millisecond
		r = r.another(func(c *config) { c.Lease = lease })
		run(t, r)
		r.create("a", question("q"))
		first := r.nextCall()
		run(t, r.another(func(*config) {}))
		for i := range 4 {
			r.pass(lease / 2)
			r.await("SELECT lease_ends FROM jobs_calls", fmt.Sprint(epoch.Add(time.Duration(i+3)*lease/2).UnixMicro()))
		}
		r.expectNoCall()

		must(t, r.db.Close()) // for all that the others can tell, the process has died
		r = r.another(func(*config) {})
		r.pass(lease)
		repeat := r.nextCall()
		same(t, first.key, repeat.key)
		repeat.answer <- "yes"
		r.awaitLeaves("a", "Idle")
	})
}

func TestAShutdownLeavesItsCallsToTheNextRun(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		stop := run(t, r)
		r.create("a", question("q"))
		first := r.nextCall()
		stop()
		same(t, "Asking", r.read("a").Leaves)
		run(t, r)
		same(t, first.key, r.nextCall().key)
	})
}

func TestAPausedTreeMakesItsCallWhenItIsResumed(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		run(t, r)
		r.create("a", question("q"))
		first := r.nextCall()
		must(t, r.Update(t.Context(), "a", func(tree job, _ *data, _ *sql.Tx) error { tree.Pause(); return nil }))
		r.pass(9 * time.Hour)
		r.expectNoCall()
		must(t, r.Update(t.Context(), "a", func(tree job, _ *data, _ *sql.Tx) error { tree.Resume(); return nil }))
		same(t, first.key, r.nextCall().key)
		same(t, epoch.Add(10*time.Hour), r.read("a").Due)
	})
}

func TestCallsBeyondTheLimitWaitAndTimersDoNot(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		run(t, r.another(func(c *config) { c.MaxCalls = 1 }))
		r.create("a", question("a"))
		first := r.nextCall()
		r.create("b", question("b"))
		must(t, r.Create(t.Context(), "dated", data{Deadline: epoch.Add(time.Second)}, nil))
		r.pass(time.Second)
		r.awaitLeaves("dated", "Expired")
		r.expectNoCall()
		first.answer <- "yes"
		same(t, "b", r.nextCall().question)
	})
}

func TestACallsErrorOrPanicIsTheTasksFailure(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		run(t, r.another(func(c *config) {
			c.New = func(id string, d *data) job {
				return testtrees.NewJob(&testtrees.World{Data: d, Backend: func(context.Context, string) (string, error) {
					if id == "panics" {
						panic("oops")
					}
					return "", errors.New("not \x00 text \xff")
				}})
			}
		}))
		r.create("fails", question("q"))
		r.create("panics", question("q"))
		r.await("SELECT status, cause FROM jobs ORDER BY id", "Failed not \uFFFD text \uFFFD\nFailed panic: oops")
	})
}

func TestRunPassesOverARowThatIsLocked(t *testing.T) {
	r := newRig(t, newDatabase(t, "postgres")) // SQLite locks no single row
	r.create("held", question("q"))
	r.pass(time.Second)
	r.create("free", "wait")
	errUndo := errors.New("undo")
	fails(t, r.Update(t.Context(), "held", func(job, *data, *sql.Tx) error {
		r.pass(time.Hour)
		run(t, r.another(func(*config) {}))
		r.awaitLeaves("free", "Second")
		return errUndo
	}), errUndo, "")
	r.awaitLeaves("held", "Expired")
	same(t, "", sqlstore.Key(t.Context()))
}

func (r *rig) openOuter() *sqlstore.Store[data, *testtrees.Outer] {
	store, err := sqlstore.Open(r.t.Context(), r.db, sqlstore.Config[data, *testtrees.Outer]{
		Dialect: r.config.Dialect, Table: "jobs", Poll: r.config.Poll, Now: r.config.Now,
		New: func(_ string, d *data) *testtrees.Outer {
			w := r.world(d)
			w.Inner = testtrees.NewJob(w)
			return testtrees.NewOuter(w)
		},
	})
	must(r.t, err)
	return store
}

func send(e runtime.Event[any]) sqlstore.Command[data, *testtrees.Outer] {
	return func(tree *testtrees.Outer, _ *data, _ *sql.Tx) error { return runtime.SendEvent(tree, e) }
}

func TestEachRegionHasItsOwnCall(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		store := r.openOuter()
		must(t, store.Create(t.Context(), "a", data{}, send(runtime.Event[any]{Tag: "fork"})))
		stop := run(t, store)
		made := map[string]call{}
		for range 2 {
			c := r.nextCall()
			made[c.question] = c
		}
		made["right"].answer <- "yes"
		r.awaitLeaves("a", "Both.Left.Asks.Call Both.Right.Asks.Done")
		stop()
		run(t, store)
		same(t, made["left"].key, r.nextCall().key)
		r.expectNoCall()
	})
}

func TestInnerTreesAndTreesThatNeverSleep(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		store := r.openOuter()
		const dueIn = "SELECT leaves, due_at - saved_at FROM jobs"
		must(t, store.Create(t.Context(), "a", data{}, send(runtime.Event[any]{Payload: question("q")})))
		same(t, fmt.Sprint("Runs ", time.Hour.Microseconds()), r.query(dueIn))
		r.expectNoCall()

		stop := run(t, store)
		first := r.nextCall()
		stop()
		run(t, store)
		repeat := r.nextCall()
		same(t, first.key, repeat.key)
		repeat.answer <- "yes"
		r.await(dueIn, "Runs <nil>")

		must(t, store.Update(t.Context(), "a", send(runtime.Event[any]{Tag: "refuse"})))
		same(t, fmt.Sprint("Polls ", time.Minute.Microseconds()), r.query(dueIn))
		r.exec(`UPDATE jobs SET data = '{"Open": true}'`)
		r.pass(time.Minute)
		r.await(dueIn, fmt.Sprint("Spins ", r.config.Poll.Microseconds()))
	})
}
