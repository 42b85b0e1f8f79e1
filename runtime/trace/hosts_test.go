package trace_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/runtime/trace"
)

func TestATreeThatSleepsInAHostIsHeardFromAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tree := door.NewDoor(new(door.Frame))
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		go func() { _, _ = host.Run(ctx, tree, time.Second) }()
		synctest.Wait()
		ring := trace.NewRing(10)
		trace.Attach(tree, ring, trace.NoData())
		synctest.Wait()
		(&tape{records: ring.Records()}).expect(t, "attached Running in Shut")
	})

	var scheduler host.Scheduler
	tree := door.NewDoor(new(door.Frame))
	tree.Start()
	scheduler.Add(tree)
	scheduler.Advance(time.Second)
	p := record(tree, trace.NoData())
	scheduler.Advance(time.Second)
	p.expect(t, "attached Running in Shut")
}

func TestARestoreIsToldFromAStart(t *testing.T) {
	saved := door.NewDoor(new(door.Frame))
	saved.StartAt(door.DoorStateOpen)
	saved.Tick(time.Minute)
	data, err := snapshot.Save(saved, snapshot.Options{})
	must(t, err)

	tree := door.NewDoor(new(door.Frame))
	p := record(tree, trace.NoData())
	_, err = snapshot.Restore(tree, data, snapshot.Options{})
	must(t, err)
	p.expect(t, "attached Unset\nstarted at Open (restored)\nentered Root (restored)\nentered Open (restored)\nsettled in Open")
}
