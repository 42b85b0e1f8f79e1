package explore

import (
	"fmt"
	"slices"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/sttest"
	"github.com/stgen/stgen/sttest/explore/internal/situation"
)

// explorer is what a search, the walks and a replay share. A world cannot be copied, since closures hold its parts, so
// the way back to a situation is to build a new world and take the same steps.
type explorer struct {
	setup func(*World)
	*settings
	reader   situation.Reader
	coverage sttest.Coverage

	promises []promise // of the first world, whose functions are not for any other
	kept     []bool    // by promise: it has held somewhere
	drawing  string    // a tree that has drawn from its random stream
	told     time.Time // when progress last was
}

func newExplorer(setup func(*World), options []Option) *explorer {
	return &explorer{setup: setup, settings: settingsOf(options), told: time.Now()}
}

func (e *explorer) newWorld() *World { return &World{setup: e.setup, settings: e.settings} }

func (e *explorer) cover(t situation.Tree) { e.coverage.Watch(t.Machine) }

// repeat takes a run's steps again, which have all worked before. Only what comes after them counts as coverage.
func (e *explorer) repeat(run []step) (*World, *failure) {
	w := e.newWorld()
	if len(run) == 0 {
		w.watch = e.cover
		return w, nil
	}
	for i, s := range run {
		if f := w.take(s.move, following(s.picks)); f != nil || len(w.made) != len(s.picks) {
			return nil, e.unsteady(run[:i+1])
		}
	}
	for _, t := range w.memory.Trees {
		e.cover(t)
	}
	return w, nil
}

// sight is what is seen of a situation.
type sight struct {
	print situation.Fingerprint
	holds []bool // by promise
}

// look returns a failure if an Always does not hold.
func (e *explorer) look(w *World) (seen sight, f *failure) {
	if e.promises == nil {
		e.promises, e.kept = append([]promise{}, w.promises...), make([]bool, len(w.promises))
	}
	if !slices.EqualFunc(e.promises, w.promises, func(a, b promise) bool { return a.kind == b.kind && a.name == b.name }) {
		return seen, &failure{name: unsteadySetup, detail: "It must make the same promises each time."}
	}
	seen.holds = make([]bool, len(w.promises))
	if f := w.guard(func() {
		seen.print = e.reader.Fingerprint(&w.memory)
		for i, p := range w.promises {
			seen.holds[i] = p.holds()
		}
	}); f != nil {
		return seen, f
	}
	for i, p := range w.promises {
		if e.kept[i] = e.kept[i] || seen.holds[i]; p.kind == always && !seen.holds[i] {
			return seen, p.broken("does not hold here.")
		}
	}
	e.noteDraws(w)
	return seen, nil
}

// advance takes a step and looks at where it has led.
func (e *explorer) advance(w *World, m move, pick picker) (sight, *failure) {
	if f := w.take(m, pick); f != nil {
		return sight{}, f
	}
	return e.look(w)
}

// movesOf asks the nodes for their NextTick, which may panic.
func movesOf(w *World) (moves []move, f *failure) {
	if !w.started {
		return []move{{kind: starting}}, nil
	}
	f = w.guard(func() { moves = w.moves() })
	return moves, f
}

var undrawn = func() engine.Rand {
	var c engine.Core
	c.Seed(seed)
	return *c.Rand()
}()

func (e *explorer) noteDraws(w *World) {
	for _, t := range w.memory.Trees {
		if *t.Core.Rand() != undrawn {
			e.drawing = t.Name
		}
	}
}

// neverKept returns a failure for the first Sometimes that has not held.
func (e *explorer) neverKept(situations int) *failure {
	for i, p := range e.promises {
		if p.kind == sometimes && !e.kept[i] {
			return p.broken(fmt.Sprintf("holds in none of the %d situations that were seen.", situations))
		}
	}
	return nil
}

// tell reports progress, if it is time for that.
func (e *explorer) tell(format string, args ...any) {
	if e.progress != nil && time.Since(e.told) >= e.progressEvery {
		e.told = time.Now()
		e.progress(format, args...)
	}
}
