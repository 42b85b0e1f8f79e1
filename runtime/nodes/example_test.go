package nodes_test

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/nodes"
	"github.com/stgen/stgen/runtime/nodes/internal/exampletrees"
)

// The state Heat of a Kettle holds
//
//	st.Task(nodes.Set[bool]{Variable: &k.Light, Value: true})
//	st.Task(nodes.Delay{Duration: 90 * time.Second})
//	st.OnSucceeded().Next()
func ExampleDelay() {
	kitchen := &exampletrees.Kitchen{Logger: slog.New(slog.DiscardHandler)}
	kettle := exampletrees.NewKettle(kitchen)
	kettle.Start()
	kettle.Tick(time.Minute)
	fmt.Println(kettle.State(), kitchen.Light, kettle.NextTick())
	kettle.Tick(kettle.NextTick())
	fmt.Println(kettle.State(), kitchen.Light)
	// Output:
	// Heat true 30s
	// Ready false
}

// The state Ask of a Quote holds
//
//	price := st.Task(nodes.Async[int]{Run: func(ctx context.Context) (int, error) {
//		return shop.Price(ctx, item)
//	}})
//	st.OnSucceeded().Do(func(*runtime.Context) { fmt.Println(item, price.Value) }).SucceedTree()
func ExampleAsync() {
	shop := &exampletrees.Shop{Price: func(context.Context, string) (int, error) { return 12, nil }}
	fmt.Println(host.Run(context.Background(), exampletrees.NewQuote(shop), time.Millisecond))
	// Output:
	// teapot 12
	// Succeeded <nil>
}

// The state Busy of a Worker holds
//
//	job := st.EnterOn[Job]()
//	st.Task(nodes.Run{Tree: job.Tree})
//	st.OnTag("cancel").Goto("Idle")
func ExampleRun() {
	kettle := exampletrees.NewKettle(&exampletrees.Kitchen{Logger: slog.New(slog.DiscardHandler)})
	worker := exampletrees.NewWorker()
	worker.Start()

	_ = runtime.Send(worker, exampletrees.Job{Tree: kettle})
	worker.Tick(0)
	fmt.Println(worker.State(), kettle.State(), worker.NextTick())

	_ = runtime.SendTag(worker, "cancel")
	worker.Tick(0)
	fmt.Println(worker.State(), kettle.Status())
	// Output:
	// Busy Heat 1m30s
	// Idle Stopped
}

func ExamplePiecewise() {
	for _, hour := range []float64{3, 7.5, 12} {
		curve := nodes.Piecewise{Input: hour, Points: []nodes.Point{{X: 6, Y: 0}, {X: 9, Y: 1}}}
		fmt.Println(curve.Score(nil))
	}
	// Output:
	// 0
	// 0.5
	// 1
}
