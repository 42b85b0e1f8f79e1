package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stgen/stgen/runtime"
)

// Run wakes the trees that are due and makes their calls, until ctx is done. Then it cancels the calls that are under
// way, waits for them to return, and leaves them for the next Run to repeat.
//
// Without a Run, in this process or in another, no timer fires until the next command and no call is made. There may be
// any number. Each wakes one tree at a time, and passes over those that are locked. It logs what goes wrong, and tries again.
func (s *Store[D, T]) Run(ctx context.Context) {
	l := loop[D, T]{Store: s}
	defer l.calls.Wait()
	for ctx.Err() == nil {
		now := s.now()
		// Timers and calls take turns, so that a backlog of one does not hold up the other.
		timer, err := l.wakeOne(ctx, s.table.lockDue, now)
		call := false
		if err == nil && l.room() > 0 {
			call, err = l.wakeOne(ctx, s.table.lockDueCall, now)
		}
		wait := time.Duration(0)
		if err == nil && !timer && !call {
			wait, err = l.untilNext(ctx, now)
		}
		if err != nil && ctx.Err() == nil {
			s.config.Logger.Error("sqlstore: cannot look for trees that are due", "error", err)
			sleep(ctx, s.config.Poll, nil)
		} else if wait > 0 {
			sleep(ctx, wait, s.nudges)
		}
	}
}

// loop is one call of Run.
type loop[D any, T runtime.Machine] struct {
	*Store[D, T]
	calls    sync.WaitGroup
	underWay atomic.Int64
}

func (l *loop[D, T]) room() int { return l.config.MaxCalls - int(l.underWay.Load()) }

// wakeOne wakes the tree that a query locks, and reports whether there was one. A tree's own fault is no error.
func (l *loop[D, T]) wakeOne(ctx context.Context, query string, now time.Time) (bool, error) {
	found, claimed, err := l.transact(ctx, errand[D, T]{wakes: true, room: l.room(), lock: func(tx *sql.Tx) (row, error) {
		return scanRow(tx.QueryRowContext(ctx, query, now.UnixMicro()))
	}})
	switch {
	case found.id == "" && errors.Is(err, ErrNotFound):
		return false, nil
	case err != nil && (found.id == "" || ctx.Err() != nil || !l.postpone(ctx, found, err)):
		return false, err
	}
	for key, call := range claimed {
		l.underWay.Add(1)
		l.calls.Go(func() {
			l.makeCall(ctx, found.id, key, call)
			if l.underWay.Add(-1) == int64(l.config.MaxCalls)-1 {
				l.nudge()
			}
		})
	}
	return true, nil
}

// untilNext is how long the loop may sleep, if it found nothing to do at the given time.
func (l *loop[D, T]) untilNext(ctx context.Context, looked time.Time) (time.Duration, error) {
	wait := l.config.Poll
	for _, query := range []string{l.table.nextDue, l.table.nextLease} {
		var next sql.NullInt64
		if err := l.table.db.QueryRowContext(ctx, query, looked.UnixMicro()).Scan(&next); err != nil {
			return 0, err
		}
		if next.Valid {
			wait = min(wait, instant(next.Int64).Sub(l.now()))
		}
	}
	return wait, nil
}

const longestBackoff = 10 * time.Minute

// postpone reports why a tree could not be woken, and has it left alone for a while: for Poll, and then twice as long
// each time. It says whether the database took that.
func (s *Store[D, T]) postpone(ctx context.Context, found row, cause error) bool {
	backoff := s.config.Poll
	for n := found.failures; n > 0 && backoff < longestBackoff; n-- {
		backoff = min(2*backoff, longestBackoff)
	}
	s.config.Logger.Error("sqlstore: cannot wake a tree", "id", found.id, "error", cause, "retry", backoff)
	retry := s.now().Add(backoff).UnixMicro()
	return s.table.write(ctx, func(tx *sql.Tx) error {
		// If another has had the row meanwhile, what it has found stands.
		same, err := changes(tx.ExecContext(ctx, s.table.postpone, found.id, found.saved, found.failures, asText(cause), retry))
		if same {
			_, err = tx.ExecContext(ctx, s.table.postponeCalls, found.id, retry)
		}
		return err
	}) == nil
}
