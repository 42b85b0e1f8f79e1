package main

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
)

// savedOrder is an Order that is saved after each tick. It is a runtime.Machine too, so any host can run it.
type savedOrder struct {
	*Order
	store store
	done  chan struct{} // closed when its host has let go

	mu      sync.Mutex // held from the start of a tick to the end of its save
	senders []chan struct{}
}

// Tick panics if it cannot save, so that the host aborts the tree before it acts on what a restart would forget.
func (o *savedOrder) Tick(dt time.Duration) runtime.Status {
	o.mu.Lock()
	defer o.mu.Unlock()
	status := o.Order.Tick(dt)
	if err := o.save(); err != nil {
		panic(err)
	}
	for _, saved := range o.senders {
		close(saved)
	}
	o.senders = nil
	return status
}

func (o *savedOrder) save() (err error) {
	r := record{view: view{Purchase: o.Params}, Saved: time.Now()}
	switch o.Status() {
	case runtime.Running:
		r.State = runtime.Path(o)
		if r.Snapshot, err = snapshot.Save(o, snapshot.Options{}); err != nil {
			return err
		}
	case runtime.Succeeded:
		r.State = "Shipped"
	default:
		r.State, r.Reason = "Cancelled", o.Err().Error()
		if errors.Is(o.Err(), errRefundDeclined) {
			r.State = "RefundDeclined"
		}
	}
	return o.store.put(r)
}

// send returns when the store shows what came of the event.
func (o *savedOrder) send(ctx context.Context, tag string) error {
	saved := make(chan struct{})
	o.mu.Lock()
	err := runtime.SendTag(o, tag)
	if err == nil {
		o.senders = append(o.senders, saved)
	}
	o.mu.Unlock()
	if err != nil && !errors.Is(err, runtime.ErrNotRunning) {
		return err
	}
	select {
	case <-saved:
	case <-o.done:
	case <-ctx.Done():
		return ctx.Err()
	}
	return nil
}
