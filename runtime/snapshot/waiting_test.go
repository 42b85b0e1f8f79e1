package snapshot_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/edited"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

func startedListener() *testtrees.Listener {
	m := testtrees.NewListener(&kit.World{})
	m.Start()
	return m
}

func reload(t *testing.T, old *testtrees.Listener, o options) *testtrees.Listener {
	t.Helper()
	m := testtrees.NewListener(&kit.World{})
	same(t, report{}, restore(t, m, save(t, old, o), o))
	return m
}

func TestAPausedTreeKeepsItsRequests(t *testing.T) {
	m := startedListener()
	m.Request(testtrees.ListenerStateRung, runtime.Low)
	m.Request(99, runtime.Critical)
	m.Request(testtrees.ListenerStateOver, runtime.High)
	m.Pause()
	m = reload(t, m, options{})
	m.Tick(0)
	same(t, true, m.IsPaused())
	same(t, testtrees.ListenerStateWait, m.State())
	m.Resume()
	m.Tick(0)
	same(t, testtrees.ListenerStateOver, m.State())
}

func TestRestoreWakesTheHost(t *testing.T) {
	m, woken := testtrees.NewListener(&kit.World{}), false
	m.SetWake(func() { woken = true })
	restore(t, m, save(t, startedListener(), options{}), options{})
	same(t, true, woken)
}

func TestWhatAHandleAcceptedIsKept(t *testing.T) {
	m := startedListener()
	m.Context.Handle.Fail(fmt.Errorf("gave up: %w", context.DeadlineExceeded))
	m = reload(t, m, options{})
	same(t, false, m.Context.Handle.Finish(runtime.Succeeded))
	m.Tick(0)
	logged(t, m.Context, "completed Failed gave up: context deadline exceeded")

	m = startedListener()
	m.Context.Handle.Broadcast(m.Context.Bell)
	m = reload(t, m, options{})
	m.Tick(0)
	logged(t, m.Context, "heard")
	same(t, testtrees.ListenerStateRung, m.State())
}

func TestATimerKeepsItsEvent(t *testing.T) {
	m := startedListener()
	send(t, m, kit.Hit{Damage: 3})
	m.Tick(time.Second)
	m = reload(t, m, options{})
	m.Tick(time.Minute - 1)
	logged(t, m.Context)
	m.Tick(1)
	logged(t, m.Context, "hit 3")

	// A timer that saturated is never due, even at the end of time.
	m.Tick(runtime.Never)
	m = reload(t, m, options{})
	m.Tick(time.Second)
	same(t, testtrees.ListenerStateWait, m.State())
}

func TestAPayloadOfAnInterfaceNeedsItsTypeInEvents(t *testing.T) {
	m := startedListener()
	send[kit.Noise](t, m, kit.Bang{Level: 9})
	_, err := snapshot.Save(m, options{})
	mentions(t, err, "kit.Bang", "Options.Events")

	o := options{Events: []any{kit.Bang{}, nil}}
	_, err = snapshot.Restore(testtrees.NewListener(m.Context), save(t, m, o), options{})
	mentions(t, err, "kit.Bang", "Options.Events")

	m = reload(t, m, o)
	m.Tick(0)
	m = reload(t, m, o)
	tag(t, m, "show")
	logged(t, m.Context, "9")
}

func TestPayloadsComeBackAsTheyWereSent(t *testing.T) {
	type box[T any] struct{ Of T }
	payloads := []any{
		nil, 7, "text", []kit.Hit{{Damage: 1}}, box[kit.Hit]{kit.Hit{Damage: 2}}, box[time.Duration]{3},
		&kit.Actor{Name: "bob"}, (*kit.Actor)(nil), testtrees.Coin{Worth: 1}, edited.Coin{Worth: 2},
	}
	var want, got []runtime.Event[any]
	m := startedListener()
	for i, payload := range payloads {
		want = append(want, runtime.Event[any]{Tag: fmt.Sprint("a.\xff", i), Origin: "desk\x00", Payload: payload})
		same(t, nil, runtime.SendEvent(m, want[i]))
	}
	m = reload(t, m, options{Events: payloads, Refs: byName})
	m.Context.Hook = func(c *runtime.Context) {
		for e := range runtime.Events[any](c) {
			got = append(got, e)
		}
	}
	m.Tick(0)
	same(t, want, got)
}

func TestATypeOfTheSameNameIsNotTakenForAnother(t *testing.T) {
	type Hit struct{ Damage int }
	m := startedListener()
	send(t, m, Hit{})
	_, err := snapshot.Save(m, options{})
	mentions(t, err, "snapshot_test.Hit", "Options.Events")
}

func TestAnErrorThatWaitsIsKeptAsText(t *testing.T) {
	m := startedListener()
	send(t, m, errors.New("out of paper"))
	for range 2 {
		data := save(t, m, options{})
		m = testtrees.NewListener(&kit.World{})
		same(t, 1, len(restore(t, m, data, options{}).Inexact))
	}
	m.Tick(0)
	logged(t, m.Context, "out of paper")
}

func TestAFullQueueIsStillFull(t *testing.T) {
	m := startedListener()
	for range 64 {
		send(t, m, kit.Hit{})
	}
	m = reload(t, m, options{})
	same(t, true, errors.Is(runtime.SendTag(m, "more"), runtime.ErrQueueFull))
	m.Tick(0)
	send(t, m, kit.Hit{})
}

func TestSendersMayGoOnDuringSaveAndRestore(t *testing.T) {
	m := startedListener()
	ctx, stop := context.WithCancel(t.Context())
	var senders sync.WaitGroup
	senders.Go(func() {
		for ctx.Err() == nil {
			_ = runtime.Send(m, kit.Hit{})
		}
	})
	defer senders.Wait()
	defer stop()
	for range 50 {
		data := save(t, m, options{})
		m.Stop()
		restore(t, m, data, options{})
		same(t, runtime.Running, m.Tick(time.Minute))
	}
}
