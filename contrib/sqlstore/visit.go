package sqlstore

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"github.com/stgen/stgen/internal/stored"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
)

// visit is one load of a tree, from its row and back to it.
type visit[D any, T runtime.Machine] struct {
	*Store[D, T]
	row  row
	data *D
	tree T

	time     time.Time // that the tree has reached
	calls    stored.Calls
	hadCalls bool
}

// errand says what a transaction is for.
type errand[D any, T runtime.Machine] struct {
	lock func(*sql.Tx) (row, error)
	// act, if there is one, is called once the tree is up to date.
	act   func(*visit[D, T], *sql.Tx) error
	isNew bool // the tree is to be started
	wakes bool // it is Run's, which has room for so many calls
	room  int
}

// transact locks a row, brings its tree up to the present, acts on it and stores it. It returns the row as it found it,
// and the calls that it has claimed. An error of the errand's own is returned as it is.
func (s *Store[D, T]) transact(ctx context.Context, e errand[D, T]) (found row, claimed map[string]stored.Call, err error) {
	v := &visit[D, T]{Store: s}
	var outcome callChanges
	err = s.table.write(ctx, func(tx *sql.Tx) (err error) {
		if found, err = e.lock(tx); err != nil {
			return err
		}
		v.row = found
		defer s.catchPanic(found.id, &err)
		if err := v.build(); err != nil {
			return err
		}
		v.calls = stored.HoldCalls(v.tree)
		defer stored.Abandon(v.tree)
		if err := v.resume(e.isNew); err != nil {
			return err
		}
		if e.act != nil {
			if err := e.act(v, tx); err != nil {
				return err
			}
			v.settle()
		}
		if wanted := v.wantedCalls(); e.wakes || v.hadCalls || len(wanted) > 0 {
			if outcome, err = v.storeCalls(ctx, tx, wanted, e.room); err != nil {
				return err
			}
		}
		// A tree that goes wrong when it is given a result must still be tried less and less often.
		if len(outcome.claimed) == 0 {
			v.row.failures, v.row.fault = 0, ""
		}
		return v.save(ctx, tx)
	})
	if err != nil {
		return found, nil, err
	}
	s.live.cancel(outcome.removed...)
	if dueSoon := v.row.due.Valid && instant(v.row.due.Int64).Sub(v.time) < s.config.Poll; outcome.added || dueSoon {
		s.nudge()
	}
	return found, outcome.claimed, nil
}

// catchPanic is deferred around all that calls the user's code.
func (s *Store[D, T]) catchPanic(id string, err *error) {
	if value := recover(); value != nil {
		s.config.Logger.Error("sqlstore: a tree panicked", "id", id, "panic", value, "stack", string(debug.Stack()))
		*err = badTree(fmt.Errorf("panic: %v", value))
	}
}

func badTree(cause error) error { return fmt.Errorf("%w: %w", ErrBadTree, cause) }

// build makes an instance from the row's data.
func (v *visit[D, T]) build() error {
	v.data = new(D)
	if err := json.Unmarshal([]byte(v.row.data), v.data); err != nil {
		return badTree(fmt.Errorf("its data cannot be read: %w", err))
	}
	if v.tree = v.config.New(v.row.id, v.data); v.tree.Status() != runtime.Unset {
		return badTree(errors.New("Config.New must return a new instance, and not start it"))
	}
	return nil
}

// resume starts or restores the tree, and passes the time since it was saved.
func (v *visit[D, T]) resume(isNew bool) error {
	v.time = instant(v.row.saved)
	if isNew {
		stored.SetClockTime(v.tree, v.time)
		v.tree.Start()
	} else {
		report, err := snapshot.Restore(v.tree, []byte(v.row.snapshot), v.config.Snapshot)
		if err != nil {
			return badTree(err)
		}
		v.reports.log(v.config.Logger, v.row.id, report)
		v.hadCalls = len(v.wantedCalls()) > 0 || len(report.Lost) > 0
	}
	v.noteLeaves()
	downtime := v.row.downtime(v.now())
	present := v.time.Add(downtime)
	runtime.Advance(timed[D, T]{v.tree, v}, downtime)
	v.time = present // a tree that is paused, or has ended, has not got that far
	stored.SetClockTime(v.tree, present)
	v.settle()
	return nil
}

// timed is the tree as Advance sees it, so that a change is dated when it fell due and not when the row was loaded.
type timed[D any, T runtime.Machine] struct {
	runtime.Machine
	visit *visit[D, T]
}

func (t timed[D, T]) Tick(dt time.Duration) runtime.Status {
	status := t.Machine.Tick(dt)
	t.visit.time = t.visit.time.Add(dt)
	t.visit.noteLeaves()
	return status
}

// noteLeaves updates the columns that say where the tree is, and reports whether they have changed.
func (v *visit[D, T]) noteLeaves() bool {
	status, leaves := v.tree.Status().String(), strings.Join(runtime.Paths(v.tree), " ")
	if status == v.row.status && leaves == v.row.leaves {
		return false
	}
	v.row.status, v.row.leaves, v.row.changed = status, leaves, v.time.UnixMicro()
	return true
}

// mostFrames bounds the frames that one visit gives a tree which goes on changing state.
const mostFrames = 100

// settle does what waits. A tree that wants frames, as one with an OnTick does, gets them until one changes no state.
func (v *visit[D, T]) settle() {
	runtime.Advance(v.tree, 0)
	v.noteLeaves()
	for range mostFrames {
		if restless, _ := stored.NextMoment(v.tree); restless || v.tree.NextTick() != 0 {
			return
		}
		v.tree.Tick(0)
		runtime.Advance(v.tree, 0)
		if !v.noteLeaves() {
			return
		}
	}
}

// wantedCalls are none while the tree is paused, since it could not take their results. They keep their keys.
func (v *visit[D, T]) wantedCalls() map[string]stored.Call {
	if all := v.calls.ByKey(rand.Text); !v.tree.IsPaused() {
		return all
	}
	return nil
}

func (v *visit[D, T]) save(ctx context.Context, tx *sql.Tx) error {
	data, err := json.Marshal(v.data)
	if err != nil {
		return badTree(fmt.Errorf("its data cannot be written: %w", err))
	}
	saved, err := snapshot.Save(v.tree, v.config.Snapshot)
	if err != nil {
		return badTree(err)
	}
	r := &v.row
	r.data, r.snapshot, r.cause, r.saved, r.due = string(data), string(saved), asText(v.tree.Err()), v.time.UnixMicro(), v.due()
	_, err = tx.ExecContext(ctx, v.table.update, r.values()...)
	return err
}

// due is when the tree is to be woken, if ever.
func (v *visit[D, T]) due() sql.NullInt64 {
	restless, wait := stored.NextMoment(v.tree)
	if restless { // it has had its ticks for this moment
		wait = min(wait, v.config.Poll)
	}
	if paced := v.tree.NextTick(); paced > 0 {
		wait = min(wait, paced)
	}
	if wait == runtime.Never {
		return sql.NullInt64{}
	}
	roundedUp := v.time.Add(wait).Add(time.Microsecond - 1)
	return sql.NullInt64{Int64: roundedUp.UnixMicro(), Valid: true}
}
