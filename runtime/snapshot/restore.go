package snapshot

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/stgen/stgen/internal/calls"
	"github.com/stgen/stgen/internal/engine"
)

// restorer fits records to a tree, and then is the engine's Keeper. Until then it leaves the instance alone.
type restorer struct {
	decoder
	image  engine.Image
	saved  savedPath
	kept   map[int]*keptStep
	recall map[any]func() bool // by the pointer to a field

	released []engine.EventImage // the events of held transitions that are gone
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
			Regions: map[engine.StateID]engine.RegionImage{},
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
		if k.saved.Call != "" && r.isActive(r.tree.stateOf[k.ID]) {
			calls.RestoreKey(in.Core, k.Slot, k.saved.Call)
		}
	}
	return nil
}

func (r *restorer) fit(saved *treeRecord) (err error) {
	if r.saved, err = readPath(saved.Path); err != nil {
		return err
	}
	if err := r.findActive(); err != nil {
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
	states := r.matchPath()
	inactive := r.matchInactive(saved.Inactive)
	for _, id := range r.path {
		if err := r.fitState(id, states[id]); err != nil {
			return err
		}
	}
	if err := r.fitHolds(states); err != nil {
		return err
	}
	if err := r.fitInactive(inactive); err != nil {
		return err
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

// fitState takes up one state of the path. It has no record if the active state was moved below it.
func (r *restorer) fitState(id engine.StateID, saved *stateRecord) error {
	if saved == nil {
		saved = &stateRecord{State: r.tree.PathOf(id)}
	}
	label := r.names.label(saved.State)
	entered, err := r.past(saved.Entered)
	completion, completionErr := r.verdict(saved.Completion, label)
	pending, pendingErr := r.verdict(saved.Pending, label)
	done, doneErr := r.verdict(saved.Done, label)
	joined, joinedErr := r.fitJoined(id, saved)
	if err := errors.Join(err, completionErr, pendingErr, doneErr, joinedErr); err != nil {
		return err
	}
	is, region := engine.StateImage{Entered: entered, Joined: joined, Finished: saved.Finished, Bare: saved.Bare}, r.tree.regionOf(id)
	lane := laneOf(&r.image, region)
	if id == region {
		lane.Done = done
	}
	switch {
	case saved.Completion == nil:
	case !r.tree.CanComplete(id):
		r.report.lose("%s: completion", label)
	case saved.Pending != nil && lane.Completing != 0: // two lanes have become one, so it waits its turn again
		is.Completion, is.Told = pending, true
	default:
		is.Completion, is.HadTurn, is.Stands, is.Told = completion, saved.Announced, saved.Stands, saved.Told
		if saved.Pending != nil {
			lane.Completing, lane.Pending = id, pending
		}
	}
	setLane(&r.image, region, lane)
	r.image.States[id] = is
	if err := r.fitSteps(id, r.steps[id], saved, label); err != nil {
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
