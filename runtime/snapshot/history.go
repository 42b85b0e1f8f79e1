package snapshot

import (
	"cmp"
	"slices"

	"github.com/stgen/stgen/internal/engine"
)

func (s *saver) savePast(past engine.Past) pastRecord {
	path := s.tree.PathOf
	saved := pastRecord{
		State: path(past.State), Exited: (*duration)(past.Exited), Back: path(past.Before),
		Last: path(past.Last), Replaced: path(past.Replaced),
	}
	if past.Origin != nil {
		saved.Origin = new(path(*past.Origin))
	}
	if past.Origin != nil || past.Last != 0 || past.Replaced != 0 {
		s.version = 2
	}
	return saved
}

// recollection is one way in which a state remembers a leaf.
type recollection struct {
	what    string         // for the report
	within  engine.StateID // the leaf must be at or below it; zero if nothing remembers in that way now
	resumes bool
}

func (r *restorer) fitHistory(history []pastRecord) error {
	for _, saved := range history {
		exited, err := r.past(saved.Exited)
		if err != nil {
			return err
		}
		past, label := engine.Past{State: r.names.find(saved.State), Exited: exited}, r.names.label(saved.State)
		if past.State == 0 && exited != nil {
			r.report.lose("%s: cooldown", label)
		}
		back, last, replaced := r.recollections(past.State)
		past.Before = r.fitLeaf(label, back, saved.Back)
		if saved.Origin != nil {
			past.Origin = new(r.fitLeaf(label, back, *saved.Origin))
		}
		past.Last, past.Replaced = r.fitLeaf(label, last, saved.Last), r.fitLeaf(label, replaced, saved.Replaced)
		if past.State != 0 {
			r.image.Pasts = append(r.image.Pasts, past)
		}
	}
	return nil
}

func (r *restorer) recollections(id engine.StateID) (back, last, replaced recollection) {
	back, last, replaced = recollection{what: "way back to"}, recollection{"memory of", 0, true}, recollection{"memory of", 0, true}
	if id == 0 {
		return back, last, replaced
	}
	s := r.tree.state(id)
	back.within = cmp.Or(r.tree.regionOf(id), engine.Root)
	back.resumes = slices.ContainsFunc(s.Transitions, func(t engine.Transition) bool { return t.To == engine.BackAndResume })
	if s.Is&(engine.Remembers|engine.Region) != 0 {
		last.within = id
	}
	if s.Is&engine.WayOut != 0 {
		replaced.within = s.Parent
	}
	return back, last, replaced
}

// fitLeaf finds a remembered leaf, or else the deepest state above it that can be gone back to, which is what the tree
// would try next. A state that lacks a Keep variable or a payload cannot: it must be entered afresh to get one.
func (r *restorer) fitLeaf(label string, how recollection, saved string) (leaf engine.StateID) {
	if saved == "" {
		return 0
	}
	nearest, why := r.names.findOrNearest(saved), ""
	if r.tree.Holds(how.within, nearest) {
		for _, id := range r.tree.pathTo(nearest)[len(r.tree.pathTo(how.within))-1:] {
			if how.resumes && !r.canResume(id) {
				why = ", since " + r.tree.PathOf(id) + " has a Keep variable or a payload that was not saved"
				break
			}
			leaf = id
		}
	}
	if leaf == 0 || leaf != r.names.find(saved) {
		r.report.lose("%s: %s %s%s", label, how.what, saved, why)
	}
	return leaf
}
