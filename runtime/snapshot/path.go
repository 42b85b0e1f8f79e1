package snapshot

import (
	"fmt"
	"maps"
	"slices"

	"github.com/stgen/stgen/internal/engine"
)

// savedPath is the active states of a snapshot, in the order of entry, once they are known to form a tree.
type savedPath struct {
	states []stateRecord
	byName map[string]*stateRecord
	region map[string]string // the innermost that is or holds each state, or ""
}

func readPath(states []stateRecord) (savedPath, error) {
	p := savedPath{states, map[string]*stateRecord{}, map[string]string{}}
	if len(states) == 0 || states[0].State != rootPath || states[0].Region {
		return p, damaged("it has no path from the root")
	}
	var above []*stateRecord
	pending := map[string]bool{} // by region
	for i := range states {
		s, depth := &states[i], len(above)
		for depth > 0 && above[depth-1].State != parentPath(s.State) {
			depth--
		}
		switch {
		case i == 0:
		case s.State == "" || depth == 0 || depth == engine.MaxDepth || p.byName[s.State] != nil:
			return p, damaged("%.200q is no child of %.200q", s.State, states[i-1].State)
		case depth < len(above) && (!s.Region || !above[depth].Region):
			return p, damaged("%.200q and %.200q are both active, but are not regions", above[depth].State, s.State)
		case s.Region:
			p.region[s.State] = s.State
		default:
			p.region[s.State] = p.region[parentPath(s.State)]
		}
		above, p.byName[s.State] = append(above[:depth], s), s
		region := p.region[s.State]
		switch {
		case s.Pending != nil && (s.Completion == nil || pending[region]):
			return p, damaged("the completion of %.200s cannot be pending", s.State)
		case s.Done != nil && !s.Region:
			return p, damaged("%.200s is done, but is not a region", s.State)
		case s.Pending != nil:
			pending[region] = true
		}
	}
	return p, nil
}

func (p savedPath) isLeaf(i int) bool {
	return i+1 == len(p.states) || parentPath(p.states[i+1].State) != p.states[i].State
}

// laneOf returns how a region stands in an image, or for zero the outermost lane.
func laneOf(img *engine.Image, region engine.StateID) engine.RegionImage {
	if region != 0 {
		return img.Regions[region]
	}
	return engine.RegionImage{Leaf: img.Leaf, Cut: img.Cut, Completing: img.Completing, Pending: img.Pending}
}

func setLane(img *engine.Image, region engine.StateID, lane engine.RegionImage) {
	if region != 0 {
		img.Regions[region] = lane
	} else {
		img.Leaf, img.Cut, img.Completing, img.Pending = lane.Leaf, lane.Cut, lane.Completing, lane.Pending
	}
}

func (r *restorer) isActive(id engine.StateID) bool {
	_, active := r.image.States[id]
	return active
}

// findActive finds, for each saved leaf, the deepest of its states that the tree still has room for.
func (r *restorer) findActive() error {
	r.activate(engine.Root)
	for i, leaf := range r.saved.states {
		if !r.saved.isLeaf(i) {
			continue
		}
		var loss error
		id := engine.Root
		for name := leaf.State; name != rootPath; name = parentPath(name) {
			found, err := r.findRoomFor(name, leaf.State)
			if err == nil {
				id = found
				break
			}
			loss = err
		}
		if loss != nil && !r.Lenient {
			return loss
		}
		r.activate(id)
		if region := r.tree.regionOf(id); loss != nil && laneOf(&r.image, region).Leaf == id {
			setLane(&r.image, region, engine.RegionImage{Leaf: id, Cut: true})
		}
	}
	r.follow(slices.Sorted(maps.Keys(r.image.States)))
	return nil
}

// findRoomFor finds a saved state on the way to a saved leaf, if it can be active with those that have been found.
func (r *restorer) findRoomFor(name, leaf string) (engine.StateID, error) {
	id := r.names.find(name)
	// A state that has become a mere signpost can no longer be active.
	if id == 0 || r.tree.state(id).Select == engine.FollowTransitions {
		if name != leaf {
			return 0, fmt.Errorf("it was in %.300s, below the %w", leaf, r.names.gone(name))
		}
		return 0, fmt.Errorf("it was in the %w", r.names.gone(name))
	}
	for _, s := range r.tree.pathTo(id) {
		if r.isActive(s) {
			continue
		}
		if other := laneOf(&r.image, r.tree.regionOf(s)).Leaf; !r.tree.isRegion(s) && other != r.tree.state(s).Parent {
			return 0, fmt.Errorf("it was in both %s and %.300s, which now exclude each other: set Options.Lenient to keep the first",
				r.tree.PathOf(other), r.names.label(leaf))
		}
		break
	}
	return id, nil
}

func (r *restorer) activate(leaf engine.StateID) {
	for _, id := range r.tree.pathTo(leaf) {
		if !r.isActive(id) {
			r.image.States[id] = engine.StateImage{}
			setLane(&r.image, r.tree.regionOf(id), engine.RegionImage{Leaf: id})
		}
	}
}

// matchPath gives the active states their records. A state that was moved may have left others behind.
func (r *restorer) matchPath() map[engine.StateID]*stateRecord {
	states := map[engine.StateID]*stateRecord{}
	for i := range r.saved.states {
		saved, id := &r.saved.states[i], engine.Root
		if i > 0 {
			id = r.names.find(saved.State)
		}
		if saved.Done != nil && !r.tree.isRegion(id) {
			r.reopen(i)
		}
		if states[id] == nil && r.isActive(id) {
			states[id] = saved
			r.matchNodes(id, saved)
		} else {
			r.report.lose("%s", saved.State)
		}
	}
	return states
}

// reopen is for a region that was done and is a region no more. The completion that ended there is followed further.
func (r *restorer) reopen(region int) {
	root := r.saved.states[region]
	for i := region; i < len(r.saved.states) && r.saved.region[r.saved.states[i].State] == root.State; i++ {
		if s := &r.saved.states[i]; s.Completion != nil && s.Announced && s.Pending == nil && r.isActive(r.names.find(s.State)) {
			s.Completion, s.Announced, s.Told = root.Done, false, true
			r.report.doubt("%s is no longer a region, so the completion of %s is followed again", r.names.label(root.State), s.State)
			return
		}
	}
}

func (r *restorer) matchNodes(id engine.StateID, saved *stateRecord) {
	var guessed []string
	r.names.nodes[id], guessed = pairNodes(saved.Nodes, r.steps[id])
	for _, node := range guessed {
		r.report.doubt("%s: %s %s", r.names.label(saved.State), node, takenForAnEdit)
	}
}

// fitJoined says how a state's regions have finished. They have not if one is new, and the state can still wait for it.
func (r *restorer) fitJoined(id engine.StateID, saved *stateRecord) (engine.Status, error) {
	if saved.Joined == "" {
		return engine.Unset, nil
	}
	joined, err := parseStatus(saved.Joined, engine.Succeeded)
	if saved.Completion == nil && slices.ContainsFunc(r.tree.regions[id], func(region engine.StateID) bool { return !r.isActive(region) }) {
		return engine.Unset, err
	}
	return joined, err
}
