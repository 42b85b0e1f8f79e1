package explore

import (
	"fmt"
	"slices"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/sttest/explore/internal/situation"
)

// explorer is what a search, the walks and a replay share. A world cannot be copied, since closures hold its parts, so
// the way back to a situation is to build a new world and take the same steps.
type explorer struct {
	setup func(*World)
	*settings
	reader situation.Reader
	sightings

	promises []promise // of the first world, whose functions are not for any other
	kept     []bool    // by promise: it has held somewhere
	declares int       // steps, in the first world
	drawing  string    // a tree that has drawn from its random stream
	told     time.Time // when progress last was
}

func newExplorer(setup func(*World), options []Option) *explorer {
	return &explorer{setup: setup, settings: settingsOf(options), sightings: sightings{known: map[sighting]bool{}}, told: time.Now()}
}

func (e *explorer) newWorld(watch func(*World, *situation.Tree)) *World {
	return &World{setup: e.setup, settings: e.settings, watch: watch, declared: make([]declaredStep, 0, e.declares)}
}

// rerun takes a run's steps in a new world, and says whether each went as it did before.
func (e *explorer) rerun(run []step, watch func(*World, *situation.Tree)) (w *World, alike bool) {
	w = e.newWorld(watch)
	w.run = make([]step, 0, len(run)+4)
	for _, s := range run {
		if f := w.take(s.move, following(s.picks)); f != nil || len(w.made) != len(s.picks) {
			return w, false
		}
	}
	return w, true
}

// repeat returns a world at the end of a run that has worked before. It is watched only from there on, which is quicker.
func (e *explorer) repeat(run []step) (*World, *failure) {
	if len(run) == 0 {
		return e.newWorld(e.watch), nil
	}
	w, alike := e.rerun(run, nil)
	if !alike {
		return nil, e.unsteady(w.run)
	}
	for _, t := range w.memory.Trees {
		e.watch(w, t)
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
		e.declares = len(w.declared)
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
