package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/stgen/stgen/examples/service/payment"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/runtime/trace"
)

// service runs a tree for each unfinished order.
type service struct {
	store store
	bank  *payment.Client
	ctx   context.Context // the trees stop when it is done
	fail  func(error)     // shuts the service down

	placing sync.Mutex
	running sync.Map // from id to *savedOrder
	hosts   sync.WaitGroup
}

// place returns when the order is stored. It leaves alone one that is there already, so a client may ask again.
func (s *service) place(p Purchase) error {
	s.placing.Lock()
	defer s.placing.Unlock()
	if _, err := s.store.get(p.ID); !errors.Is(err, errNotFound) {
		return err
	}
	o := s.newOrder(p)
	o.Start()
	if err := o.save(); err != nil {
		o.Stop()
		return err
	}
	s.host(o)
	return nil
}

// resume goes on with the orders that the last process left.
func (s *service) resume() error {
	records, err := s.store.unfinished()
	if err != nil {
		return err
	}
	for _, r := range records {
		o := s.newOrder(r.Purchase)
		report, err := snapshot.Restore(o, r.Snapshot, snapshot.Options{Downtime: time.Since(r.Saved)})
		if err != nil {
			return fmt.Errorf("order %s: %w", r.ID, err)
		}
		slog.Info("resumed", "instance", r.ID, "state", r.State,
			"restarted", report.Restarted, "lost", report.Lost, "inexact", report.Inexact)
		if err := o.save(); err != nil {
			return err
		}
		s.host(o)
	}
	return nil
}

func (s *service) newOrder(p Purchase) *savedOrder {
	o := &savedOrder{Order: NewOrder(s.bank, p), store: s.store, done: make(chan struct{})}
	trace.Attach(o, trace.NewLog(nil), trace.Name(p.ID), trace.NoData()) // the data holds the card
	return o
}

func (s *service) host(o *savedOrder) {
	if !o.IsRunning() {
		return // Run would start it again
	}
	id := o.Params.ID
	s.running.Store(id, o)
	s.hosts.Go(func() {
		defer close(o.done)
		defer s.running.Delete(id)
		// At shutdown Run stops the tree. That is no tick, so the last snapshot stands.
		_, err := host.Run(s.ctx, o, time.Millisecond)
		if _, aborted := errors.AsType[*host.PanicError](err); aborted {
			s.fail(fmt.Errorf("order %s: %w", id, err))
		}
	})
}

// send does nothing for an order that is not running.
func (s *service) send(ctx context.Context, id, tag string) error {
	s.placing.Lock() // an order is stored before it is running
	o, ok := s.running.Load(id)
	s.placing.Unlock()
	if !ok {
		return nil
	}
	return o.(*savedOrder).send(ctx, tag)
}
