package snapshot_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/large"
)

var jams = options{Errors: map[string]error{"jammed": kit.ErrJammed}}

// disturb does at random what a host might do to a Busy between two ticks.
func disturb(m large.Run, dice *rand.Rand) {
	w := m.World
	switch dice.IntN(40) {
	case 0, 1, 2:
		for range 1 + dice.IntN(3) {
			_ = runtime.Send(m, kit.Hit{Damage: dice.IntN(9)})
		}
	case 3, 4:
		_ = runtime.Send(m, kit.Bang{Level: dice.IntN(9)})
	case 5, 6:
		_ = runtime.SendTag(m, "note.short")
	case 7, 8, 9:
		w.Noise = !w.Noise
	case 10:
		w.Shut = !w.Shut
	case 11:
		m.Request(dice.IntN(20), runtime.Priority(dice.IntN(3)))
	case 12:
		m.Pause()
	case 13:
		w.Handle.Broadcast(w.Bell)
	case 18:
		_ = runtime.SendTag(m, "late")
	case 14:
		w.Handle.Wake()
	case 15, 16, 17:
		w.Aide.Fail(kit.ErrJammed)
	default:
		m.Resume()
	}
}

// play runs a Busy, and lets between put another instance in its place before each tick.
func play(seed uint64, ticks int, between func(large.Run) large.Run) []string {
	dice, w := rand.New(rand.NewPCG(seed, 0)), &kit.World{}
	m := large.Trees.Busy(w)
	m.Seed(seed)
	m.Start()
	for range ticks {
		disturb(m, dice)
		m = between(m)
		w.Say("=", runtime.Path(m), m.NextTick(), m.IsPaused())
		m.Tick(time.Duration(dice.IntN(3)) * time.Second)
	}
	return w.Log
}

func TestRestoringAtAnyTickChangesNothingThatFollows(t *testing.T) {
	var all []byte
	for seed := range uint64(20) {
		want := play(seed, 150, func(m large.Run) large.Run { return m })
		got := play(seed, 150, func(old large.Run) large.Run {
			data := save(t, old, jams)
			all = append(all, data...)
			m := large.Trees.Busy(old.World)
			same(t, report{}, restore(t, m, data, jams))
			same(t, string(data), string(save(t, m, jams)))
			return m
		})
		if same(t, want, got); t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
	// The property means little unless the runs came to all that a snapshot holds.
	for _, member := range []string{
		"paused", "woken", "entered", "completion", "announced", "pending", "cause", "variables", "$payload", "unstarted",
		"passedOver", "finishing", "due", "trigger", "heldSince", "marked", "exited", "back", "requests", "by", "carried",
		"fired", "broadcasts", "Trip.Errand.Carry.Carry.Walk",
	} {
		if !bytes.Contains(all, fmt.Appendf(nil, "%q", member)) {
			t.Errorf("no snapshot had %q", member)
		}
	}
}

func TestSavingChangesNothingThatFollows(t *testing.T) {
	for seed := range uint64(5) {
		same(t,
			play(seed, 150, func(m large.Run) large.Run { return m }),
			play(seed, 150, func(m large.Run) large.Run { save(t, m, jams); return m }))
	}
}

func TestAUsedInstanceForgetsItsOwnRun(t *testing.T) {
	for seed := range uint64(5) {
		same(t,
			play(seed, 150, func(m large.Run) large.Run { return m }),
			play(seed, 150, func(m large.Run) large.Run {
				data, log := save(t, m, jams), m.World.Take()
				_ = runtime.Send(m, kit.Hit{})
				m.Tick(time.Minute)
				m.Stop()
				restore(t, m, data, jams)
				m.World.Log = log
				return m
			}))
	}
}

func sizes() map[string]func() runtime.Machine {
	w := &kit.World{}
	return map[string]func() runtime.Machine{
		"small": func() runtime.Machine { return large.Trees.Small(w) },
		"large": func() runtime.Machine { return large.Trees.Large(w) },
	}
}

func startedSnapshot(t testing.TB, m runtime.Machine) []byte {
	t.Helper()
	m.Seed(1)
	m.Start()
	return save(t, m, jams)
}

func TestSizeFollowsTheActivePath(t *testing.T) {
	same(t, len(startedSnapshot(t, sizes()["small"]())), len(startedSnapshot(t, sizes()["large"]())))
}

func BenchmarkSave(b *testing.B) {
	for name, create := range sizes() {
		b.Run(name, func(b *testing.B) {
			m := create()
			size := len(startedSnapshot(b, m))
			for b.Loop() {
				save(b, m, options{})
			}
			b.ReportMetric(float64(size), "bytes")
		})
	}
}

func BenchmarkRestore(b *testing.B) {
	for name, create := range sizes() {
		b.Run(name, func(b *testing.B) {
			data := startedSnapshot(b, create())
			for b.Loop() {
				restore(b, create(), data, jams)
			}
		})
	}
}
