package host_test

import (
	"context"
	goruntime "runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/host/internal/exampletrees"
	"github.com/stgen/stgen/runtime/host/internal/testtrees"
)

// BenchmarkRunEvent times an event from Send until a sleeping tree takes a transition on it, beside a value sent to a
// goroutine that waits on a channel. The ns/op also covers telling the sender.
func BenchmarkRunEvent(b *testing.B) {
	b.Run("channel", func(b *testing.B) {
		events, handled := make(chan int, 1), make(chan time.Time, 1)
		defer close(events)
		go func() {
			for range events {
				handled <- time.Now()
			}
		}()
		timeEvents(b, func() { events <- 1 }, handled)
	})
	b.Run("tree", func(b *testing.B) {
		handled := make(chan time.Time, 1)
		echo := testtrees.NewEcho(handled)
		echo.Start()
		ctx, cancel := context.WithCancel(b.Context())
		var hosts sync.WaitGroup
		defer hosts.Wait()
		defer cancel()
		hosts.Go(func() { _, _ = host.Run(ctx, echo, frame) })
		timeEvents(b, func() {
			if err := host.Send(ctx, echo, 1); err != nil {
				b.Fatal(err)
			}
		}, handled)
	})
}

// timeEvents reports quantiles of the latest delays, since a mean would mostly show what else the machine was doing.
func timeEvents(b *testing.B, send func(), handled <-chan time.Time) {
	delays, n := make([]time.Duration, 1<<17), 0
	b.ReportAllocs()
	for ; b.Loop(); n++ {
		sent := time.Now()
		send()
		delays[n%len(delays)] = (<-handled).Sub(sent)
	}
	delays = delays[:min(n, len(delays))]
	slices.Sort(delays)
	b.ReportMetric(float64(delays[len(delays)/2]), "median-ns")
	b.ReportMetric(float64(delays[len(delays)*99/100]), "p99-ns")
}

// BenchmarkRunIdle weighs trees that have had an event and sleep, each under its own Run. Use -benchtime 1x: later
// rounds reuse the first one's goroutines.
func BenchmarkRunIdle(b *testing.B) {
	const trees = 20_000
	for b.Loop() {
		ctx, cancel := context.WithCancel(b.Context())
		orders := make([]*exampletrees.Order, trees)
		empty, stacks := memoryInUse()
		for i := range orders {
			orders[i] = exampletrees.NewOrder()
			orders[i].Start()
			if err := runtime.Send(orders[i], exampletrees.Paid{}); err != nil {
				b.Fatal(err)
			}
		}
		alone, _ := memoryInUse()

		var hosts sync.WaitGroup
		for _, order := range orders {
			hosts.Go(func() { _, _ = host.Run(ctx, order, frame) })
			if err := host.WaitFor(ctx, order, exampletrees.OrderStatePacking); err != nil {
				b.Fatal(err)
			}
		}
		hosted, hostedStacks := memoryInUse()
		cancel()
		hosts.Wait()

		b.ReportMetric((alone-empty)/trees, "tree-B/tree")
		b.ReportMetric((hosted-alone)/trees, "host-B/tree")
		b.ReportMetric((hostedStacks-stacks)/trees, "stack-B/tree")
		b.ReportMetric(0, "ns/op")
	}
}

func memoryInUse() (heap, stacks float64) {
	goruntime.GC()
	var stats goruntime.MemStats
	goruntime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc), float64(stats.StackInuse)
}
