package snapshot

import (
	"fmt"
	"maps"
	"slices"

	"github.com/stgen/stgen/internal/engine"
)

// An inactive state has data to save if it may resume a visit, or if a held transition's Do may yet read it.

// exitedNode stands for a node of such a state, of which a snapshot keeps what it keeps of a finished one.
var exitedNode = engine.NodeImage{Status: engine.Stopped}

func (s *saver) gatherIdle() {
	for _, step := range s.image.Idle {
		if id := s.tree.stateOf[step]; s.steps[id] == nil {
			s.inactive = append(s.inactive, id)
			s.gather(id, func(step int) bool { return slices.Contains(s.image.Idle, step) })
		}
	}
}

func (s *saver) saveInactive() (states []stateRecord, err error) {
	for _, id := range s.inactive {
		state := stateRecord{State: s.tree.PathOf(id)}
		for _, n := range s.steps[id] {
			if err := s.saveStep(&state, n); err != nil {
				return nil, fmt.Errorf("%s, which has exited but is not forgotten: %w", state.State, err)
			}
		}
		if state.Variables != nil || state.Nodes != nil {
			states, s.version = append(states, state), 2
		}
	}
	return states, nil
}

// matchInactive gives the inactive states their records. It comes before any value is read, which may point into one.
func (r *restorer) matchInactive(saved []stateRecord) map[engine.StateID]*stateRecord {
	states := map[engine.StateID]*stateRecord{}
	for i := range saved {
		id := r.names.find(saved[i].State)
		if id == 0 || r.isActive(id) || states[id] != nil {
			r.report.lose("%s: what it kept from its last visit", r.names.label(saved[i].State))
			continue
		}
		states[id] = &saved[i]
		r.gatherInactive(id)
		r.matchNodes(id, &saved[i])
	}
	return states
}

func (r *restorer) gatherInactive(id engine.StateID) {
	r.gather(id, func(step int) bool {
		return !slices.ContainsFunc(r.tree.state(id).Steps, func(n engine.Step) bool { return n.ID == step && n.Kind == engine.EnterCondition })
	})
}

func (r *restorer) fitInactive(states map[engine.StateID]*stateRecord) error {
	read := r.readByHolds()
	for id := range read {
		if states[id] == nil {
			states[id] = &stateRecord{State: r.tree.PathOf(id)}
			r.gatherInactive(id)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(states)) {
		steps := slices.DeleteFunc(slices.Clone(r.steps[id]), func(n step) bool { return !read[id] && n.Has&engine.Lasts == 0 })
		if err := r.fitSteps(id, steps, states[id], r.names.label(states[id].State)); err != nil {
			return err
		}
		for _, n := range steps {
			if read[id] || r.Covers(n.ID) {
				r.image.Idle = append(r.image.Idle, n.ID)
			}
		}
	}
	return nil
}

// readByHolds finds the inactive states whose data a held transition may read.
func (r *restorer) readByHolds() map[engine.StateID]bool {
	read := map[engine.StateID]bool{}
	for _, h := range r.image.Holds {
		if h.Transition == 0 || !r.tree.transition(h.Transition).ReadsWhenTaken() {
			continue
		}
		for id := r.tree.transitions.key[h.Transition].state; !r.isActive(id); id = r.tree.state(id).Parent {
			read[id] = true
		}
	}
	return read
}

// canResume says whether a state has all the data that it would find on resuming a visit.
func (r *restorer) canResume(id engine.StateID) bool {
	return r.isActive(id) || !slices.ContainsFunc(r.tree.state(id).Steps, func(n engine.Step) bool {
		return n.Has&engine.Lasts != 0 && !slices.Contains(r.image.Idle, n.ID) && len(r.Twin.Fields(n.ID)) > 0
	})
}
