package host_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/host/internal/exampletrees"
	"github.com/stgen/stgen/runtime/snapshot"
)

type saved struct {
	runtime.Machine
	store func(data []byte, err error)
}

func (s saved) Tick(dt time.Duration) runtime.Status {
	status := s.Machine.Tick(dt)
	if status == runtime.Running {
		s.store(snapshot.Save(s.Machine, snapshot.Options{}))
	}
	return status
}

// A type that embeds a tree can act between its ticks, here to save it.
func ExampleRun_saved() {
	ctx, shutDown := context.WithCancel(context.Background())
	defer shutDown()
	order := exampletrees.NewOrder()
	order.Start()
	if err := runtime.Send(order, exampletrees.Paid{Cents: 1200}); err != nil {
		log.Print(err)
	}

	var stored []byte
	fmt.Println(host.Run(ctx, saved{order, func(data []byte, err error) {
		if err != nil {
			log.Print(err)
		}
		stored = data
		shutDown()
	}}, 10*time.Millisecond))

	order = exampletrees.NewOrder()
	_, err := snapshot.Restore(order, stored, snapshot.Options{})
	fmt.Println(order.State(), err)
	// Output:
	// Stopped context canceled
	// Packing <nil>
}
