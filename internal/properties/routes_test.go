package properties

import (
	"errors"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/properties/internal/testtrees"
	"github.com/stgen/stgen/internal/testtrees/random/script"
	"github.com/stgen/stgen/runtime"
)

// byTables ticks from the tables alone.
func byTables(r *script.Run) func(time.Duration) runtime.Status {
	twin := r.Instance().Twin
	return func(dt time.Duration) runtime.Status { return runtime.Status(engine.Tick(twin, dt)) }
}

// byTurns changes the route every few ticks, so that each must leave things as the others expect them.
func byTurns(r *script.Run) func(time.Duration) runtime.Status {
	ticks, tables, core, watcher := 0, byTables(r), r.Instance().Core, &observer{func(engine.Note) {}}
	return func(dt time.Duration) runtime.Status {
		switch ticks++; ticks % 11 {
		case 2, 5, 6:
			return tables(dt)
		case 8:
			core.Attach(watcher)
		case 10:
			core.Detach(watcher)
		}
		return r.Tick(dt)
	}
}

func TestEveryRouteMakesTheSameCalls(t *testing.T) {
	eachRun(t, func(t *testing.T, tree script.Tree, seed uint64) {
		// No shortcut is taken while an observer is attached.
		reference := tree.New(seed)
		reference.Advance = byTables(reference)
		observe(reference.Instance(), func(engine.Note) {})
		want := play(reference)

		fast, tables, mixed := tree.New(seed), tree.New(seed), tree.New(seed)
		tables.Advance, mixed.Advance = byTables(tables), byTurns(mixed)
		for route, r := range map[string]*script.Run{"its own Tick": fast, "the tables": tables, "each route in turn": mixed} {
			if diff := script.Diff(want, play(r)); diff != "" {
				t.Errorf("by %s, the tree differs from an observed one at %s", route, diff)
			}
		}
	})
}

func TestTheSameSeedGivesTheSameRun(t *testing.T) {
	eachRun(t, func(t *testing.T, tree script.Tree, seed uint64) {
		want := play(tree.New(seed))

		// Instances share nothing, so one that runs in between makes no difference.
		again, other := tree.New(seed), tree.New(seed+1)
		for step := range steps {
			again.Play(step, step+1)
			other.Play(step, step+1)
		}
		again.Stop()
		if diff := script.Diff(want, again.Log); diff != "" {
			t.Errorf("the second run differs at %s", diff)
		}
	})
}

func TestAFailedReturnToTheRootTriesItOnce(t *testing.T) {
	s := &testtrees.Stage{}
	tree := testtrees.NewStranded(s)
	tree.Start()
	if tree.Tick(time.Second); !errors.Is(tree.Err(), runtime.ErrNoState) || s.Done != 2 {
		t.Errorf("the tree's Err is %v after %d tests, want ErrNoState after 2", tree.Err(), s.Done)
	}
}
