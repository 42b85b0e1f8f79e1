package explore

import (
	"slices"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/sttest"
	"github.com/stgen/stgen/sttest/explore/internal/situation"
)

// watcher follows one tree of a world, far more cheaply than a trace would.
type watcher struct {
	*sightings
	world *World
	tree  *situation.Tree
}

// sightings keeps a few runs that between them reach all that a search has.
type sightings struct {
	known     map[sighting]bool
	witnesses []*World
}

type sighting struct {
	tree       *engine.Tree
	kind       engine.NoteKind
	state      engine.StateID
	transition *engine.Transition
}

func (s *sightings) watch(w *World, t *situation.Tree) {
	t.Core.Attach(&watcher{s, w, t})
	t.Machine.SetWake(t.Touch)
}

func (o *watcher) Observe(in engine.Instance, n engine.Note) {
	switch n.Kind {
	case engine.Attached, engine.Entered, engine.Taken, engine.Followed:
		if seen := (sighting{in.Tree, n.Kind, n.State, n.Transition}); !o.known[seen] {
			if o.known[seen] = true; !slices.Contains(o.witnesses, o.world) {
				o.witnesses = append(o.witnesses, o.world)
			}
		}
	default:
	}
	if n.Kind != engine.Attached {
		o.tree.Touch()
	}
}

// gaps traces the witnesses' runs, to learn what they have not reached.
func (e *explorer) gaps() []sttest.Gap {
	var coverage sttest.Coverage
	cover := func(_ *World, t *situation.Tree) { coverage.Watch(t.Machine) }
	for _, witness := range e.witnesses {
		e.rerun(witness.run, cover)
	}
	return coverage.Gaps()
}
