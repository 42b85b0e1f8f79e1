package inspect_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/internal/testtrees/traced"
	"github.com/stgen/stgen/runtime/trace"
)

func expectHeld(t *testing.T, done <-chan struct{}, want bool) {
	t.Helper()
	synctest.Wait()
	select {
	case <-done:
		if want {
			t.Fatal("the tick has returned")
		}
	default:
		if !want {
			t.Fatal("the tree is held")
		}
	}
}

func TestStepThroughATransition(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		v := r.connect("")
		v.breakAt(204, `{"on":"taken","transition":1,"tree":"Door"}`)
		v.breakAt(400, `{"on":"entered","state":"Ajar"}`)
		v.ask(409, "continue")
		done := r.push()
		if held := v.until(t, trace.Held); held[len(held)-1].Transition != 1 || held[len(held)-2].Kind != trace.Taken {
			t.Fatal(held)
		}
		expectHeld(t, done, true)
		if list := r.expect(200, "GET", "/instances", ""); !strings.Contains(list, `"held":true`) {
			t.Error(list)
		}
		v.ask(204, "step")
		v.expect(t, trace.Held, "released", "handled event 1 door.Push{Force: 3} in Shut", "exited Shut", "held step at Shut")
		v.ask(204, "step")
		v.expect(t, trace.Held, "entered Opening", "held step at Opening")
		v.ask(204, "step")
		v.expect(t, trace.Held,
			"data Opening Swing {Frame: *door.Frame#1, Speed: 45, Angle: 0}", "settled in Opening", "held step at Opening")
		expectHeld(t, done, true)
		v.ask(204, "continue")
		expectHeld(t, done, false)
	})
}

func TestStepStopsARunningTreeUnlessContinueFollows(t *testing.T) {
	for _, held := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(t)
			v := r.connect("")
			if v.ask(204, "step"); !held {
				v.ask(204, "continue")
			}
			expectHeld(t, r.push(), held)
		})
	}
}

func TestABreakpointCanBeNarrowedAndCleared(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		v := r.connect("")
		back := door.NewDoor(new(door.Frame))
		r.Add(back)
		v.breakAt(204, fmt.Sprintf(`{"on":"exited","state":"Shut","instance":%d}`, r.id))
		back.Start()
		back.Stop()

		done := r.push()
		v.expect(t, trace.Held, "exited Shut", "held breakpoint at Shut")
		v.breakAt(204, "")
		expectHeld(t, done, true)
		v.ask(204, "continue")
		expectHeld(t, done, false)
		r.door.Restart()
		expectHeld(t, r.push(), false)
	})
}

func TestAHeldTreeIsReleased(t *testing.T) {
	for name, release := range map[string]func(*rig, *viewer){
		"when its client goes away":     func(_ *rig, v *viewer) { v.leave() },
		"when its client stops reading": func(*rig, *viewer) { time.Sleep(31 * time.Second) },
		"when the handler closes":       func(r *rig, _ *viewer) { r.Close() },
		"when it is removed":            func(r *rig, _ *viewer) { r.remove() },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r := newRig(t)
				v := r.connect("")
				v.breakAt(204, `{"on":"exited","state":"Shut"},{"on":"entered","state":"Opening"}`)
				done := r.push()
				expectHeld(t, done, true)
				release(r, v)
				expectHeld(t, done, false)
				if r.door.State() != door.DoorStateOpening {
					t.Errorf("the door is %v", r.door.State())
				}
			})
		})
	}
}

func TestATreeWaitsForAllWhoHoldIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		first, second := r.connect(""), r.connect(fmt.Sprint("?instance=", r.id, "&instance=", r.id))
		first.breakAt(204, `{"on":"entered","state":"Opening"}`)
		second.breakAt(204, `{"on":"entered","state":"Opening"}`)
		done := r.push()
		expectHeld(t, done, true)

		late := r.connect("")
		late.expect(t, trace.Data, "attached Running in Opening", "data Root {Context: *door.Frame#1}")
		late.ask(409, "continue")

		first.ask(204, "continue")
		expectHeld(t, done, true)
		second.ask(204, "continue")
		expectHeld(t, done, false)
	})
}

func TestAClientThatReadsMayHoldATreeForLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		v := r.connect("")
		v.ask(204, "step")
		done := r.push()
		go func() {
			time.Sleep(time.Hour)
			v.ask(204, "continue")
		}()
		from := time.Now()
		v.until(t, trace.Released)
		if <-done; time.Since(from) != time.Hour {
			t.Errorf("released after %v", time.Since(from))
		}
	})
}

func TestALenientBreakpointWaitsForItsTree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		v := r.connect("")
		list := `"breakpoints":[{"on":"taken","tree":"Picky","state":"Junction","text":"OnTick.If(w.C).Goto(Closed.Inside)","transition":1}]`
		r.expect(400, "PUT", "/clients/"+v.id+"/breakpoints", "{"+list+"}")
		r.expect(204, "PUT", "/clients/"+v.id+"/breakpoints", `{"lenient":true,`+list+"}")
		picky := traced.NewPicky(&traced.World{C: true})
		r.Add(picky)
		go picky.Start()
		v.expect(t, trace.Held, "held breakpoint at Junction OnTick.If(w.C).Goto(Closed.Inside)")
	})
}

func TestWatchingFewerLetsNoHeldTreeGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		back := door.NewDoor(new(door.Frame))
		r.Add(back)
		v := r.connect("")
		back.Start()
		watched, onlyBack := "/clients/"+v.id+"/instances", fmt.Sprintf(`{"instances":[%d]}`, v.until(t, trace.Settled)[0].Instance.ID)
		v.breakAt(204, `{"on":"entered","state":"Opening"}`)
		done := r.push()
		v.until(t, trace.Held)
		r.expect(409, "PUT", watched, onlyBack)
		r.expect(404, "PUT", watched, `{"instances":[0]}`)
		expectHeld(t, done, true)

		held := fmt.Sprintf(`{"tuning":false,"held":[{"instance":%d,"name":"front"}]}`, r.id)
		for query, want := range map[string]string{"": held, "?client=" + v.id: `{"tuning":false,"held":[]}`} {
			if got := r.expect(200, "GET", "/program"+query, ""); got != want {
				t.Errorf("/program%s: got %s", query, got)
			}
		}
		v.ask(204, "continue")
		<-done
		r.expect(204, "PUT", watched, onlyBack)
		if gap := v.until(t, trace.Gap); gap[len(gap)-1].Instance.Name != "front" {
			t.Error(gap)
		}
		r.door.Restart()
		expectHeld(t, r.push(), false)

		r.expect(204, "PUT", watched, `{}`)
		r.door.Tick(0)
		v.expect(t, trace.Attached, "attached Running in Opening")
	})
}
