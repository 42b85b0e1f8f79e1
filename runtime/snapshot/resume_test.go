package snapshot_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// disturb does at random what a host might do to a Busy between two ticks.
func disturb(m *testtrees.Busy, dice *rand.Rand) {
	w := m.Context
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
		m.Request(testtrees.BusyState(dice.IntN(20)), runtime.Priority(dice.IntN(3)))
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
func play(seed uint64, ticks int, between func(*testtrees.Busy) *testtrees.Busy) []string {
	dice, w := rand.New(rand.NewPCG(seed, 0)), &kit.World{}
	m := testtrees.NewBusy(w)
	m.Seed(seed)
	m.Start()
	for range ticks {
		disturb(m, dice)
		m = between(m)
		w.Say("=", m.State(), m.NextTick(), m.IsPaused())
		m.Tick(time.Duration(dice.IntN(3)) * time.Second)
	}
	return w.Log
}

func TestRestoringAtAnyTickChangesNothingThatFollows(t *testing.T) {
	var all []byte
	for seed := range uint64(20) {
		want := play(seed, 150, func(m *testtrees.Busy) *testtrees.Busy { return m })
		got := play(seed, 150, func(old *testtrees.Busy) *testtrees.Busy {
			data := save(t, old, options{})
			all = append(all, data...)
			m := testtrees.NewBusy(old.Context)
			same(t, report{}, restore(t, m, data, options{}))
			same(t, string(data), string(save(t, m, options{})))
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
			play(seed, 150, func(m *testtrees.Busy) *testtrees.Busy { return m }),
			play(seed, 150, func(m *testtrees.Busy) *testtrees.Busy { save(t, m, options{}); return m }))
	}
}

func TestAUsedInstanceForgetsItsOwnRun(t *testing.T) {
	for seed := range uint64(5) {
		same(t,
			play(seed, 150, func(m *testtrees.Busy) *testtrees.Busy { return m }),
			play(seed, 150, func(m *testtrees.Busy) *testtrees.Busy {
				data, log := save(t, m, options{}), m.Context.Take()
				_ = runtime.Send(m, kit.Hit{})
				m.Tick(time.Minute)
				m.Stop()
				restore(t, m, data, options{})
				m.Context.Log = log
				return m
			}))
	}
}

func sizes() map[string]func() runtime.Machine {
	w := &kit.World{}
	return map[string]func() runtime.Machine{
		"small": func() runtime.Machine { return testtrees.NewSmall(w) },
		"large": func() runtime.Machine { return testtrees.NewLarge(w) },
	}
}

func startedSnapshot(t testing.TB, m runtime.Machine) []byte {
	t.Helper()
	m.Seed(1)
	m.Start()
	return save(t, m, options{})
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
				restore(b, create(), data, options{})
			}
		})
	}
}
