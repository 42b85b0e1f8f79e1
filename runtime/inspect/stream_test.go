package inspect_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/internal/testtrees/traced"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

func TestInstancesComeAndGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		all, one := r.connect(""), r.connect(fmt.Sprint("?instance=", r.id))
		back := door.NewDoor(new(door.Frame))
		remove := r.Add(back, trace.Name("back"), trace.NoData())
		back.Start()
		remove()
		back.Stop()
		r.door.NextTick()
		all.expect(t, trace.Removed, "entered Root", "entered Shut", "settled in Shut", "removed")
		all.expect(t, trace.Attached, "attached Running in Shut")
		if got := one.until(t, trace.Attached); len(got) != 1 || got[0].Instance.Name != "front" {
			t.Errorf("got %v", got)
		}

		r.Close()
		r.expect(503, "GET", "/stream", "")
		for _, _, more := all.next(); more; _, _, more = all.next() {
			continue
		}
	})
}

func TestASlowClientLosesRecordsAndIsTold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		v := r.connect("")
		made := 0
		trace.Attach(r.door, trace.Func(func(trace.Record) { made++ }))
		<-r.push()
		synctest.Wait() // the stream is stuck in a write
		for range 8500 {
			r.door.Tick(time.Microsecond)
		}
		r.door.Tick(time.Minute)

		got := v.until(t, trace.Lost)
		lost := got[len(got)-1].Count
		if len(got)-1+lost != made || len(got) > 8192+20 {
			t.Errorf("got %d records and lost %d, of %d", len(got)-1, lost, made)
		}
		v.expect(t, trace.Data, "attached Running in Open", "data Root {Context: *door.Frame#1}")
		r.door.Tick(time.Hour)
		if got := v.until(t, trace.Settled); got[0].Kind != trace.Selected {
			t.Errorf("then came %v", got)
		}
	})
}

func TestASlowClientStillHearsOfItsBreakpoint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		v := r.connect("")
		v.breakAt(204, `{"on":"exited","state":"Opening"}`)
		<-r.push()
		synctest.Wait()
		go func() {
			for range 8500 {
				r.door.Tick(time.Microsecond)
			}
			r.door.Tick(time.Minute)
		}()
		synctest.Wait()
		v.until(t, trace.Lost)
		v.expect(t, trace.Held, "attached Running in Opening", "data Root {Context: *door.Frame#1}",
			"data Opening Swing {Frame: *door.Frame#1, Speed: 45, Angle: 90}", "exited Opening", "held breakpoint at Opening")
	})
}

func TestALateClientSeesGlobalsThatOutliveAReselection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		r.remove()
		tree := traced.NewBusy(new(traced.World))
		r.Add(tree)
		r.connect("")
		tree.Start()
		tree.Request(traced.BusyStateRoot, runtime.Normal)
		tree.Tick(0)
		late := r.connect("")
		tree.Stop()
		var steps []string
		for _, record := range late.until(t, trace.Exited) {
			if record.Kind == trace.Data {
				steps = append(steps, record.State+"."+record.Fields[len(record.Fields)-1].Name)
			}
		}
		if got := fmt.Sprint(steps); got != "[Root.Context Root.Seen Root.count Plain.Ticks]" {
			t.Errorf("got the data of %s", got)
		}
	})
}

func TestAnUnwatchedTreeIsNotTraced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		<-r.push()
		allocations := func() float64 { return testing.AllocsPerRun(100, func() { r.door.Tick(1) }) }
		before := allocations()
		v := r.connect("")
		during := allocations()
		v.leave()
		synctest.Wait()
		if after := allocations(); before != 0 || during == 0 || after != 0 {
			t.Errorf("a tick allocates %v times before a client, %v with one, and %v after", before, during, after)
		}
	})
}

func TestClientsAndTreesChurnTogether(t *testing.T) {
	r := newRig(t)
	var trees sync.WaitGroup
	for range 4 {
		trees.Go(func() {
			for range 100 {
				d := door.NewDoor(new(door.Frame))
				remove := r.Add(d)
				d.Start()
				d.Stop()
				remove()
			}
		})
	}
	for range 12 {
		v := r.connect("")
		v.breakAt(204, `{"on":"entered","state":"Shut"}`)
		v.leave()
	}
	trees.Wait()
	r.expect(404, "GET", fmt.Sprint("/instances/", r.id+1), "")
}

// opaque hides all that a ResponseWriter can do but write, as careless middleware does.
type opaque struct{ http.ResponseWriter }

type unwrappable struct{ http.ResponseWriter }

func (w unwrappable) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func TestAStreamBehindMiddleware(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		for range 20 { // more than there may be clients
			w := httptest.NewRecorder()
			r.ServeHTTP(opaque{w}, request(ctx, "GET", "/stream", ""))
			if body := w.Body.String(); w.Code != 500 || !strings.Contains(body, "inspect_test.opaque") || !strings.Contains(body, "Unwrap") {
				t.Fatalf("got %d %s", w.Code, body)
			}
		}
		w := httptest.NewRecorder()
		r.ServeHTTP(unwrappable{w}, request(ctx, "GET", "/stream", ""))
		if w.Code != 200 || ctx.Err() == nil || !strings.Contains(w.Body.String(), `"name":"front"`) {
			t.Errorf("got %d %s, and the request's error is %v", w.Code, w.Body, ctx.Err())
		}
	})
}
