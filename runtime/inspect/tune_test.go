package inspect_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/runtime/trace"
)

// The archive golden/runs/tuning tries parameters, which a door does not have.

func (r *rig) tune(status int, order string) string {
	r.t.Helper()
	return r.expect(status, "POST", fmt.Sprintf("/instances/%d/tune", r.id), order)
}

func TestTuningIsOffUnlessAllowed(t *testing.T) {
	r := newRig(t)
	for _, got := range []string{
		r.tune(403, `{"state":"Open"}`),
		r.expect(403, "POST", "/trees/Door/tune", `{"tag":"knock"}`),
		r.expect(403, "GET", fmt.Sprintf("/instances/%d/params", r.id), ""),
	} {
		if !strings.Contains(got, "AllowTuning") {
			t.Error(got)
		}
	}
	if r.door.Tick(0); r.door.State() != door.DoorStateShut {
		t.Errorf("the door is %v", r.door.State())
	}
}

func TestTuningWaitsForTheOwnerAndIsInEveryTrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		r.AllowTuning()
		ring := trace.NewRing(100)
		trace.Attach(r.door, ring)
		v := r.connect("")
		r.tune(202, `{"tag":"knock"}`)
		r.tune(202, `{"state":"Open","priority":10}`)
		if len(ring.Records()) > 0 || r.door.NextTick() != 0 {
			t.Fatal("the change was not left to the owner, or asks for no tick")
		}
		r.door.Tick(0)
		if r.door.State() != door.DoorStateOpen {
			t.Errorf("the door is %v", r.door.State())
		}
		want := []string{`tuned     sent the tag "knock"`, "tuned     requested Open, with priority 10", `received  event 1 tagged "knock" from "inspect"`}
		for _, records := range [][]trace.Record{ring.Records(), v.until(t, trace.Settled)} {
			var got []string
			for _, record := range records {
				if record.Kind == trace.Tuned || record.Kind == trace.Received {
					got = append(got, record.String())
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("got %q", got)
			}
		}
	})
}

func TestBadOrdersNameTheCause(t *testing.T) {
	r := newRig(t)
	r.AllowTuning()
	for order, want := range map[string]string{
		`{}`:                              "just one of",
		`{"tag":"a","state":"Open"}`:      "just one of",
		`{"state":"Ajar"}`:                "no state",
		`{"state":"Open","priority":200}`: "priority",
		`{"params":{"Speed":1}}`:          "no parameter",
		`{"tag":"` + strings.Repeat("a", 257) + `"}`: "256 bytes",
	} {
		if got := r.tune(400, order); !strings.Contains(got, want) {
			t.Errorf("%.60s: got %s, want %q", order, got, want)
		}
	}
	r.expect(404, "POST", "/trees/Gate/tune", `{"tag":"knock"}`)
	r.door.Stop()
	if got := r.tune(409, `{"state":"Open"}`); !strings.Contains(got, "not running") {
		t.Error(got)
	}
	r.door.Start()
	for range 64 {
		r.tune(202, `{"state":"Open"}`)
	}
	r.tune(409, `{"state":"Open"}`)
	r.remove()
	if r.door.Tick(0); r.door.State() != door.DoorStateShut {
		t.Errorf("off the list, the door went to %v", r.door.State())
	}
}
