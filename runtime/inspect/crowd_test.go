package inspect_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

type crowd struct {
	Count, Unheard int
	States         map[string]struct {
		Count     int
		Instances []struct{ Name string }
	}
}

// count asks for the doors' crowd. The owner does its work while the handler waits to hear.
func (r *rig) count(owner func()) crowd { return r.countOf("Door", owner) }

func (r *rig) countOf(tree string, owner func()) (c crowd) {
	r.t.Helper()
	done := make(chan struct{})
	time.AfterFunc(time.Millisecond, func() {
		defer close(done)
		owner()
	})
	if err := json.Unmarshal([]byte(r.expect(200, "GET", "/trees/"+tree+"/crowd", "")), &c); err != nil {
		r.t.Fatal(err)
	}
	<-done
	return c
}

func (c crowd) expect(t *testing.T, want string) {
	t.Helper()
	counts := map[string]int{}
	for path, state := range c.States {
		counts[path] = state.Count
	}
	if got := fmt.Sprintf("%d, %d unheard: %v", c.Count, c.Unheard, counts); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestACrowdIsCountedAndGetsItsFastPathBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		doors := []*door.Door{r.door}
		for range 150 {
			d := door.NewDoor(new(door.Frame))
			d.Start()
			r.Add(d)
			doors = append(doors, d)
		}
		r.Add(door.NewDoor(new(door.Frame)))
		_ = runtime.Send(r.door, door.Push{Force: 3})
		c := r.count(func() {
			for _, d := range doors {
				d.Tick(0)
			}
		})
		c.expect(t, "152, 1 unheard: map[Opening:1 Root:151 Shut:150]")
		if opening, shut := c.States["Opening"].Instances, c.States["Shut"].Instances; opening[0].Name != "front" || len(shut) != 100 {
			t.Errorf("%v are opening, and %d shut ones are named", opening, len(shut))
		}
		r.door.Tick(0)
		r.door.Tick(0)
		if engine.Ref(r.door.Stgen()).Instance().Core.Begin(0) == 0 {
			t.Error("the door is still kept from its fast path")
		}
	})
}

func TestAnIdleInstanceIsWokenOnlyForTheFirstCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		wakes := 0
		r.door.SetWake(func() { wakes++ })
		r.count(func() { r.door.NextTick() }).expect(t, "1, 0 unheard: map[Root:1 Shut:1]")
		r.count(func() {}).expect(t, "1, 0 unheard: map[Root:1 Shut:1]")
		if wakes != 1 {
			t.Errorf("it was woken %d times", wakes)
		}
		<-r.push()
		r.count(func() {}).expect(t, "1, 0 unheard: map[Opening:1 Root:1]")

		r.door.Tick(0)
		r.door.Tick(0)
		r.count(func() {}).expect(t, "1, 1 unheard: map[Opening:1 Root:1]")
		r.count(r.door.Stop).expect(t, "1, 0 unheard: map[]")
		r.remove()
		r.count(func() {}).expect(t, "0, 0 unheard: map[]")
	})
}

func TestAHeldInstanceIsCountedWhereItWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		v := r.connect("")
		v.breakAt(204, `{"on":"entered","state":"Opening"}`)
		r.push()
		v.until(t, trace.Held)
		r.count(func() {}).expect(t, "1, 0 unheard: map[Opening:1 Root:1]")
	})
}
