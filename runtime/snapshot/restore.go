package snapshot

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/stgen/stgen/internal/calls"
	"github.com/stgen/stgen/internal/engine"
)

// restorer fits records to a tree, and then is the engine's Keeper. Until then it leaves the instance alone.
type restorer struct {
	decoder
	image  engine.Image
	kept   map[int]*keptStep
	recall map[any]func() bool // by the pointer to a field
}

var errAltered = damaged(`its checksum does not match; after a change by hand, remove "checksum"`)

func restoreTree(in engine.Instance, saved *treeRecord, o Options, report reporter) error {
	switch {
	case in.Core.IsBusy():
		return errBusy
	case in.Core.Status() == engine.Running:
		return errors.New("it is running already: restore into a new instance, or stop this one")
	case saved.Tree != in.Tree.Name:
		return fmt.Errorf("the snapshot is of another tree, %.100q", saved.Tree)
	}
	s := newSite(in, o)
	names := renamer{s.tree, o.Rename, report.prefix != "", map[engine.StateID]map[string]string{}}
	r := &restorer{
		decoder: decoder{site: s, names: names, report: report},
		image: engine.Image{
			Elapsed: time.Duration(saved.Elapsed), Delta: time.Duration(saved.Delta), Paused: saved.Paused, Woken: saved.Woken,
			Inert:  o.Inert,
			States: map[engine.StateID]engine.StateImage{}, Nodes: map[int]engine.NodeImage{}, Waits: map[int]engine.WaitImage{},
		},
		kept: map[int]*keptStep{}, recall: map[any]func() bool{},
	}
	if saved.Ended != nil && saved.altered {
		return errAltered
	}
	if saved.Ended != nil {
		end, err := r.verdict(saved.Ended, rootPath)
		if err == nil {
			engine.RestoreEnded(in, end)
		}
		return err
	}
	if err := r.fit(saved); err != nil {
		return err
	}
	if err := engine.Restore(in, &r.image, r); err != nil {
		return err
	}
	for _, k := range r.kept {
		if k.saved.Call != "" {
			calls.RestoreKey(in.Core, k.Slot, k.saved.Call)
		}
	}
	return nil
}

func (r *restorer) fit(saved *treeRecord) (err error) {
	if err := r.findLeaf(saved.Path); err != nil {
		return err
	}
	// A newer version, another tree and a state that is gone tell the user more, so they come first.
	if saved.altered {
		return errAltered
	}
	if r.image.Random, err = strconv.ParseUint(saved.Random, 16, 64); err != nil {
		return damaged("it has no random stream")
	}
	if err := r.fitEpoch(saved.Epoch); err != nil {
		return err
	}
	r.follow(r.image.Leaf)
	states := r.matchPath(saved.Path)
	for _, id := range r.path {
		if err := r.fitState(id, states[id]); err != nil {
			return err
		}
	}
	if err := r.fitHistory(saved.History); err != nil {
		return err
	}
	if err := r.fitRequests(saved.Requests); err != nil {
		return err
	}
	r.fitBroadcasts(saved.Broadcasts)
	return r.fitEvents(saved.Events)
}

// findLeaf finds the deepest saved state that the tree still has.
func (r *restorer) findLeaf(path []stateRecord) error {
	if len(path) == 0 || len(path) > engine.MaxDepth || path[0].State != rootPath {
		return damaged("it has no path from the root")
	}
	r.image.Leaf = engine.Root
	firstGone := ""
	for i := 1; i < len(path); i++ {
		name := path[i].State
		if name == rootPath || name == "" || parentPath(name) != path[i-1].State {
			return damaged("%.200q is no child of %.200q", name, path[i-1].State)
		}
		// A state that has become a mere signpost can no longer be active.
		if id := r.names.find(name); id != 0 && r.tree.state(id).Select != engine.FollowTransitions {
			r.image.Leaf, firstGone = id, ""
		} else if firstGone == "" {
			firstGone = name
		}
	}
	if r.image.Cut = firstGone != ""; !r.image.Cut || r.Lenient {
		return nil
	}
	if leaf := path[len(path)-1].State; leaf != firstGone {
		return fmt.Errorf("it was in %.300s, below the %w", leaf, r.names.gone(firstGone))
	}
	return fmt.Errorf("it was in the %w", r.names.gone(firstGone))
}

// matchPath gives the states of the new path their records. A state that was moved may have left others behind.
func (r *restorer) matchPath(path []stateRecord) map[engine.StateID]*stateRecord {
	states := map[engine.StateID]*stateRecord{engine.Root: &path[0]}
	for i := 1; i < len(path); i++ {
		if id := r.names.find(path[i].State); states[id] == nil && slices.Contains(r.path, id) {
			states[id] = &path[i]
		} else {
			r.report.lose("%s", path[i].State)
		}
	}
	for _, id := range r.path {
		if saved := states[id]; saved != nil {
			var guessed []string
			r.names.nodes[id], guessed = pairNodes(saved.Nodes, r.steps[id])
			for _, node := range guessed {
				r.report.doubt("%s: %s %s", r.names.label(saved.State), node, takenForAnEdit)
			}
		}
	}
	return states
}

// fitState takes up one state of the path. It has no record if the active state was moved below it.
func (r *restorer) fitState(id engine.StateID, saved *stateRecord) error {
	if saved == nil {
		saved = &stateRecord{State: r.tree.PathOf(id)}
	}
	label := r.names.label(saved.State)
	entered, err := r.past(saved.Entered)
	completion, completionErr := r.verdict(saved.Completion, label)
	pending, pendingErr := r.verdict(saved.Pending, label)
	if err := errors.Join(err, completionErr, pendingErr); err != nil {
		return err
	}
	is := engine.StateImage{Entered: entered}
	switch {
	case saved.Pending != nil && (saved.Completion == nil || r.image.Completing != 0):
		return damaged("the completion of %.200s cannot be pending", label)
	case saved.Completion == nil:
	case !r.tree.CanComplete(id):
		r.report.lose("%s: completion", label)
	default:
		is.Completion, is.HadTurn = completion, saved.Announced
		if saved.Pending != nil {
			r.image.Completing, r.image.Pending = id, pending
		}
	}
	r.image.States[id] = is
	if err := r.fitSteps(id, saved, label); err != nil {
		return err
	}
	return r.fitWaits(id, saved.Waits, label)
}

// past checks a time that cannot be later than the tree's own.
func (r *restorer) past(d *duration) (*time.Duration, error) {
	if d != nil && time.Duration(*d) > r.image.Elapsed {
		return nil, damaged("something is said to have happened at %v, when only %v had passed", time.Duration(*d), r.image.Elapsed)
	}
	return (*time.Duration)(d), nil
}
