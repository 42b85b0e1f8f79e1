package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"time"

	"github.com/stgen/stgen/internal/stored"
)

type callKey struct{}

// Key returns the key of the call whose context this is, or "" outside a store. It is the same at each repeat of the
// call, and differs for each entry of the task. Send it to the other side, which can then ignore the repeats.
func Key(ctx context.Context) string {
	key, _ := ctx.Value(callKey{}).(string)
	return key
}

// liveCalls holds, by key, how to cancel each call that is under way in this process.
type liveCalls struct{ sync.Map }

func (l *liveCalls) cancel(keys ...string) {
	for _, key := range keys {
		if cancel, ok := l.LoadAndDelete(key); ok {
			(*cancel.(*context.CancelFunc))()
		}
	}
}

// makeCall makes a call that this process has claimed, and gives its result to the tree.
func (s *Store[D, T]) makeCall(running context.Context, id, key string, call stored.Call) {
	ctx, cancel := context.WithCancel(context.WithValue(running, callKey{}, key))
	defer cancel()
	if _, underWay := s.live.LoadOrStore(key, &cancel); underWay { // its lease ended while the database was away
		return
	}

	returned := make(chan struct{})
	go func() {
		defer close(returned)
		call.Make(ctx)
	}()
	stopRenewing := s.keepLease(ctx, id, key, cancel)
	<-returned
	found, err := s.deliver(running, ctx, id, call)
	stopRenewing()
	s.live.CompareAndDelete(key, &cancel)

	switch {
	case err == nil, errors.Is(err, ErrNotFound):
	case running.Err() != nil:
		s.giveBack(running, id, key)
	case ctx.Err() == nil:
		s.postpone(running, found, err)
	}
}

// keepLease renews the lease of a call until it is stopped, and cancels the call if the tree no longer waits for it.
func (s *Store[D, T]) keepLease(ctx context.Context, id, key string, cancel func()) (stop func()) {
	stopped := make(chan struct{})
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for sleep(ctx, s.config.Lease/3, stopped) {
			waits, err := s.table.writeOne(ctx, s.table.leaseCall, id, key, s.now().Add(s.config.Lease).UnixMicro())
			if err != nil && ctx.Err() == nil {
				s.config.Logger.Error("sqlstore: cannot renew the lease of a call", "id", id, "error", err)
			} else if !waits {
				cancel()
			}
		}
	})
	return func() {
		close(stopped)
		renewing.Wait()
	}
}

// deliver applies the result of a call, unless the call was cancelled: the result may then say only that. While the
// database fails, it tries again for as long as a lease lasts. After that, another may be repeating the call.
func (s *Store[D, T]) deliver(running, ctx context.Context, id string, call stored.Call) (found row, err error) {
	for giveUp := time.Now().Add(s.config.Lease); ; sleep(ctx, s.config.Poll, nil) {
		if ctx.Err() != nil {
			return found, ctx.Err()
		}
		found, _, err = s.transact(running, errand[D, T]{lock: s.lockRow(running, id), act: func(v *visit[D, T], _ *sql.Tx) error {
			v.calls.Complete(call)
			return nil
		}})
		if err == nil || errors.Is(err, ErrBadTree) || errors.Is(err, ErrNotFound) || time.Now().After(giveUp) {
			found.id = id
			return found, err
		}
	}
}

// giveBack ends the lease of a call that a shutdown has cut short, so that another process need not wait for that.
func (s *Store[D, T]) giveBack(ended context.Context, id, key string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ended), time.Second)
	defer cancel()
	_, _ = s.table.writeOne(ctx, s.table.leaseCall, id, key, s.now().UnixMicro()) // or else it ends by itself
}

// sleep reports whether it has slept for all of d.
func sleep(ctx context.Context, d time.Duration, wake <-chan struct{}) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
	case <-wake:
	}
	return false
}
