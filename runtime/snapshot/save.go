package snapshot

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/stgen/stgen/internal/calls"
	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

var errBusy = errors.New("it is inside a tick, or a node has panicked")

// saver turns the image of an instance into records.
type saver struct {
	encoder
	image    *engine.Image
	inactive []engine.StateID // those that have idle steps
}

func saveTree(in engine.Instance, o Options, written *tally) (saved *treeRecord, err error) {
	if in.Core.IsBusy() {
		return nil, errBusy
	}
	if in.Core.Status() != engine.Running {
		return nil, runtime.ErrNotRunning
	}
	if in.Core.IsInert() {
		return nil, errInert
	}
	s := saver{encoder: encoder{site: newSite(in, o), tally: written, memory: memory{}}}
	err = engine.Capture(in, s.tree.remembering, func(img *engine.Image) (err error) {
		s.image = img
		s.follow(slices.Sorted(maps.Keys(img.States)))
		s.gatherIdle()
		saved, err = s.saveImage()
		return err
	})
	return saved, err
}

func saveEnded(in engine.Instance, o Options, written *tally) *treeRecord {
	e := encoder{site: newSite(in, o), tally: written}
	return &treeRecord{Tree: in.Tree.Name, Ended: e.verdict(engine.Verdict{Status: in.Core.Status(), Cause: in.Core.Err()})}
}

func (s *saver) saveImage() (*treeRecord, error) {
	img, tree := s.image, s.tree
	saved := &treeRecord{
		Tree: tree.Name, Elapsed: duration(img.Elapsed), Delta: duration(img.Delta),
		Random: fmt.Sprintf("%016x", img.Random), Paused: img.Paused, Woken: img.Woken,
	}
	var err error
	if saved.Epoch, err = s.saveEpoch(img.Epoch); err != nil {
		return nil, err
	}
	for _, id := range s.path {
		state, err := s.saveState(id)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", tree.PathOf(id), err)
		}
		saved.Path = append(saved.Path, state)
	}
	if saved.Inactive, err = s.saveInactive(); err != nil {
		return nil, err
	}
	for _, past := range img.Pasts {
		saved.History = append(saved.History, s.savePast(past))
	}
	for _, q := range img.Requests {
		request := requestRecord{To: tree.PathOf(q.To), Priority: whole(q.Priority)}
		if q.Step != 0 {
			request.By = new(tree.placeRecord(tree.nodes.key[q.Step]))
		}
		saved.Requests = append(saved.Requests, request)
	}
	for _, e := range img.Events {
		event, err := s.saveEvent(e)
		if err != nil {
			return nil, fmt.Errorf("a waiting event: %w", err)
		}
		saved.Events = append(saved.Events, *event)
	}
	for _, id := range img.Broadcasts {
		saved.Broadcasts = append(saved.Broadcasts, tree.placeRecord(tree.delegates.key[id]))
	}
	return saved, nil
}

func (s *saver) saveState(id engine.StateID) (stateRecord, error) {
	is := s.image.States[id]
	state := stateRecord{
		State: s.tree.PathOf(id), Entered: (*duration)(is.Entered),
		Completion: s.verdict(is.Completion), Announced: is.HadTurn,
	}
	if lane := laneOf(s.image, s.tree.regionOf(id)); id == lane.Completing {
		state.Pending = s.verdict(lane.Pending)
	}
	var err error
	if state.composedRecord, err = s.saveComposed(id); err != nil {
		return state, err
	}
	for _, n := range s.steps[id] {
		if err := s.saveStep(&state, n); err != nil {
			return state, err
		}
	}
	for _, t := range s.tree.state(id).Transitions {
		w, holds := s.image.Waits[t.ID]
		if !holds && !s.tree.isOneOfSeveral(t) {
			continue
		}
		wait := waitRecord{
			transitionRecord: s.saveTransition(t.ID), Due: (*duration)(w.Due), Period: duration(w.Period),
			HeldSince: (*duration)(w.HeldSince), Marked: w.Marked, TimerStands: w.TimerStands, MarkStands: w.MarkStands,
		}
		if t.On == engine.OnEvery || w.TimerStands || w.MarkStands {
			s.version = max(s.version, 2)
		}
		if w.Trigger != nil {
			if wait.Trigger, err = s.saveEvent(*w.Trigger); err != nil {
				return state, fmt.Errorf("the event that %s keeps: %w", wait.Transition, err)
			}
		}
		state.Waits = append(state.Waits, wait)
	}
	return state, nil
}

func (s *saver) saveComposed(id engine.StateID) (saved composedRecord, err error) {
	is := s.image.States[id]
	saved = composedRecord{
		Region: s.tree.isRegion(id), Done: s.verdict(s.image.Regions[id].Done),
		Stands: is.Stands, Told: is.Told, Finished: is.Finished, Bare: is.Bare,
	}
	if is.Joined != engine.Unset {
		saved.Joined = statusWords[is.Joined]
	}
	if saved.Held, err = s.saveHold(id); saved != (composedRecord{}) {
		s.version = 2
	}
	return saved, err
}

func (s *saver) saveStep(state *stateRecord, n step) error {
	if n.node != "" {
		node, err := s.saveNode(n)
		if err != nil {
			return fmt.Errorf("%s: %w", n.node, err)
		}
		state.Nodes = append(state.Nodes, node)
		return nil
	}
	for _, f := range n.fields {
		encode := s.value
		if n.Kind == engine.Payload {
			encode = s.storedPayload
		}
		value, err := encode(target(f))
		if err != nil {
			return within(describeVariable(f.Name), err)
		}
		setMember(&state.Variables, f.Name, value)
	}
	return nil
}

func (s *saver) saveNode(n step) (nodeRecord, error) {
	is, active := s.image.Nodes[n.ID]
	node := nodeRecord{
		Node: n.node, Digest: n.Digest, Status: statusWords[is.Status], Uncalled: is.Uncalled, PassedOver: is.PassedOver,
		Finishing: s.verdict(is.Finishing),
	}
	if n.Literal == "" && n.Exact != "" { // a node that has a name goes by that alone
		node.Exact, s.version = n.Exact, 2
	}
	if !active {
		is, node.Status = exitedNode, ""
	} else if is.Status == engine.Unset {
		return node, nil
	} else if node.Call = calls.KeyOf(s.Core, n.Slot); node.Call != "" {
		s.version = 2
	}
	for _, f := range n.fields {
		switch {
		case f.Role == engine.Sticky, f.Role == engine.Bound && f.Held:
			s.saveBinding(&node, f)
		case f.Role == engine.Once && !isBoundAgain(target(f)), keepsOutput(is, f):
			value, err := s.value(target(f))
			if err != nil {
				return node, within("field "+f.Name, err)
			}
			setMember(&node.Fields, f.Name, value)
		}
	}
	var err error
	if is.Persisted && is.Status == engine.Running {
		node.Data, err = s.pack(n.ID, false)
	} else if is.Persisted {
		node.Data = s.packFinished(n.ID)
	}
	return node, err
}

func (s *saver) saveTransition(id int) transitionRecord {
	saved := s.tree.transitionRecord(id)
	if saved.Exact != "" {
		s.version = 2
	}
	return saved
}

// keepsOutput says whether a field is an output that its node gets back. One that starts afresh gets none.
func keepsOutput(is engine.NodeImage, f engine.Field) bool {
	return f.Role == engine.Output && (is.Persisted || is.Status != engine.Running) && target(f).Type() != delegateType
}

// isBoundAgain says whether a once field is a function, a channel or a tree.
func isBoundAgain(v reflect.Value) bool {
	t := v.Type()
	if t.Kind() == reflect.Interface && !t.Implements(machineType) && !v.IsNil() {
		t = v.Elem().Type()
	}
	if t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct {
		for f := range t.Elem().Fields() {
			if f.Anonymous && (f.Type.Implements(machineType) || reflect.PointerTo(f.Type).Implements(machineType)) {
				return false // it only embeds a tree, and belongs to the host's world
			}
		}
	}
	return t.Kind() == reflect.Func || t.Kind() == reflect.Chan || t.Implements(machineType)
}

func (s *saver) saveFired(id int) firedRecord {
	return firedRecord{s.tree.PathOf(s.tree.transitions.key[id].state), s.saveTransition(id)}
}

func setMember(object *map[string]any, name string, value any) {
	if *object == nil {
		*object = map[string]any{}
	}
	(*object)[name] = value
}
