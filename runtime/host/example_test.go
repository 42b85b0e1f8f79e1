package host_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/host/internal/exampletrees"
)

func ExampleRun() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	order := exampletrees.NewOrder()
	order.Start() // before anything is sent to it

	go func() {
		if err := host.Send(ctx, order, exampletrees.Paid{Cents: 1200}); err != nil {
			log.Print(err)
		}
		if err := host.WaitFor(ctx, order, exampletrees.OrderStatePacking); err != nil {
			log.Print(err)
		}
		fmt.Println("packing")
		if err := host.SendTag(ctx, order, "shipped"); err != nil {
			log.Print(err)
		}
	}()

	status, err := host.Run(ctx, order, 10*time.Millisecond)
	fmt.Println(status, err)
	// Output:
	// packing
	// Succeeded <nil>
}

func ExampleAsk() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	order := exampletrees.NewOrder()
	order.Start()
	go func() { _, _ = host.Run(ctx, order, 10*time.Millisecond) }()

	for range 2 {
		switch err := host.Ask(ctx, order, exampletrees.Paid{Cents: 1200}); {
		case err == nil:
			fmt.Println("thank you")
		case errors.Is(err, runtime.ErrUnhandled):
			fmt.Println("this order needs no payment")
		default:
			log.Print(err)
		}
	}
	// Output:
	// thank you
	// this order needs no payment
}

func ExampleScheduler() {
	scheduler := host.Scheduler{
		OnEnd: func(m runtime.Machine) { fmt.Println("ended:", m.Status(), m.Err()) },
	}
	town := &exampletrees.Town{}
	citizens := make([]exampletrees.Citizen, 1000)
	for i := range citizens {
		citizens[i].Context = town
		citizens[i].Params.Rest = time.Duration(1+i%10) * time.Second
		scheduler.Add(&citizens[i])
	}

	for range 500 {
		scheduler.Advance(20 * time.Millisecond)
	}
	fmt.Println(town.Chores, "chores, and the next tree is due in", scheduler.Next())
	// Output:
	// 400 chores, and the next tree is due in 1s
}
