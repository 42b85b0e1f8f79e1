package trace_test

import (
	"fmt"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

func Example() {
	front := door.NewDoor(&door.Frame{Locked: true})
	front.Start()

	detach := trace.Attach(front, trace.NewPrinter(os.Stdout), trace.Name("front"), trace.DeepData())
	defer detach()

	_ = runtime.Send(front, door.Push{Force: 3})
	front.Tick(time.Second)
	// Output:
	// front, tick 0 at 0s
	//   attached  Running in Shut
	//   data      Root {Context: &{Locked: true, Jammed: false}}
	// front, tick 1 at 1s
	//   received  event 1 door.Push{Force: 3}
	//   refused   Opening: `!frame.Locked` is false
	//   declined  Shut OnEvent[door.Push].If(p.Force > 2).Goto(Opening) on event 1: its destination cannot be selected
	//   dropped   event 1 door.Push{Force: 3}: no transition took it
}

func ExampleExplain() {
	front := door.NewDoor(&door.Frame{Locked: true})
	ring := trace.NewRing(1000)
	trace.Attach(front, ring)
	front.Start()
	_ = runtime.Send(front, door.Push{Force: 3})
	front.Tick(time.Second)

	why, err := trace.Explain(ring.Records(), "Opening")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(why)
	// Output:
	// Opening is not active; the tree is in Shut.
	// A selection last passed it over in tick 2 at 1s:
	//   refused   Opening: `!frame.Locked` is false
	// Transitions that lead to it:
	//   Shut OnEvent[door.Push].If(p.Force > 2).Goto(Opening): declined in tick 2 at 1s: its destination cannot be selected
}

func withoutTime(_ []string, a slog.Attr) slog.Attr {
	if a.Key == slog.TimeKey {
		return slog.Attr{}
	}
	return a
}

func ExampleNewLog() {
	logger := slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: withoutTime}))
	front := door.NewDoor(new(door.Frame))
	trace.Attach(front, trace.NewLog(logger), trace.Name("front"))
	front.Start()
	_ = runtime.Send(front, door.Push{Force: 1})
	_ = runtime.Send(front, door.Push{Force: 3})
	front.Tick(time.Second)
	// Output:
	// level=INFO msg=attached instance=front tick=0 elapsed=0s status=Unset
	// level=INFO msg=started instance=front tick=1 elapsed=0s state=Root
	// level=INFO msg=settled instance=front tick=1 elapsed=0s state=Shut
	// level=INFO msg=taken instance=front tick=2 elapsed=1s state=Shut transition="OnEvent[door.Push].If(p.Force > 2).Goto(Opening)" to=Opening event.id=2 event.type=door.Push event.payload="{Force: 3}"
	// level=INFO msg=dropped instance=front tick=2 elapsed=1s reason=overtaken event.id=1 event.type=door.Push event.payload="{Force: 1}"
	// level=INFO msg=settled instance=front tick=2 elapsed=1s state=Opening
}

func ExampleCreate() {
	name := filepath.Join(os.TempDir(), fmt.Sprint("doors-", os.Getpid(), ".jsonl"))
	defer func() { _ = os.Remove(name) }()
	doors := []*door.Door{door.NewDoor(new(door.Frame)), door.NewDoor(new(door.Frame))}

	file, err := trace.Create(name, func(err error) { log.Print(err) })
	if err != nil {
		log.Panic(err)
	}
	for i, d := range doors {
		trace.Attach(d, file, trace.Name(fmt.Sprint("door-", i)))
		d.Start()
	}
	if err := file.Close(); err != nil {
		log.Panic(err)
	}

	in, err := os.Open(name)
	if err != nil {
		log.Panic(err)
	}
	defer func() { _ = in.Close() }()
	for r, err := range trace.Read(in) {
		if err != nil {
			log.Panic(err)
		}
		if r.Kind == trace.Settled {
			fmt.Println(r.Instance.Name, "is", r.State)
		}
	}
	// Output:
	// door-0 is Shut
	// door-1 is Shut
}
