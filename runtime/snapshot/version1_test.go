package snapshot_test

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"os"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/large"
)

// The files in testdata/version1 are never written again: every release must read them.
func open(t *testing.T, name string, m runtime.Machine, o options, inexact ...string) {
	t.Helper()
	data, err := os.ReadFile("testdata/version1/" + name)
	if err != nil {
		t.Fatal(err)
	}
	same(t, report{Inexact: inexact}, restore(t, m, data, o))
}

func TestVersion1OfWhatWaits(t *testing.T) {
	m := testtrees.NewListener(&kit.World{})
	open(t, "waits.json", m, options{},
		`Root: a waiting event is the error "out of paper", which lost its identity or that of one that it wraps`)
	m.Tick(time.Minute)
	logged(t, m.Context, "heard")
	same(t, testtrees.ListenerStateRung, m.State())
}

func TestVersion1OfABusyTree(t *testing.T) {
	m := large.Trees.Busy(&kit.World{})
	open(t, "busy.json", m, options{})
	same(t, "Work.Lead.Follow", runtime.Path(m))
}

// everything has a field for each way of writing a value.
type everything struct {
	Small, Large int64
	Level        slog.Level
	Floats       []float64
	Complex      complex128
	Text, Odd    string
	Bytes        []byte
	Map          map[int]bool
	Time, Late   time.Time
	Sealed       sealed
	State        runtime.StateID
	Err          error
	Actor, None  *kit.Actor
}

var version1Values = everything{
	Small: -5, Large: math.MinInt64, Level: slog.LevelWarn, Floats: []float64{0.1, math.Inf(-1), math.NaN()}, Complex: 1 + 2i,
	Text: "é", Odd: "\xff", Bytes: []byte{0, 1}, Map: map[int]bool{1: true}, Time: time.Unix(1e9, 1).UTC(), Late: time.Unix(1e12, 0).UTC(),
	Sealed: sealed{"wax"}, State: 1, Err: fmt.Errorf("late: %w", context.Canceled), Actor: &kit.Actor{Name: "bob"},
}

func TestVersion1OfValues(t *testing.T) {
	var got everything
	open(t, "values.json", testtrees.NewHolder(&kit.World{Pointer: &got}), options{Refs: byName})
	sameText := cmp.Comparer(func(a, b error) bool { return a.Error() == b.Error() })
	same(t, "", cmp.Diff(version1Values, got, cmpopts.EquateNaNs(), cmp.AllowUnexported(sealed{}), sameText))
}
