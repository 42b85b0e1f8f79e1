package snapshot

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/stgen/stgen/internal/engine"
)

// site is an instance with the fields of the steps that a snapshot covers: what Save reads, and Restore writes.
type site struct {
	engine.Instance
	Options
	tree  *catalog
	path  []engine.StateID // the active states, in the order of entry
	steps map[engine.StateID][]step
	own   []anchor
	types payloadTypes // of Options.Events
}

// step is a step of such a state, or of an inactive one whose data is still needed.
type step struct {
	engine.Step
	node   string // its name, if it is a node
	fields []engine.Field
}

// anchor is a pointer that means the same in every instance, and so needs no Refs.
type anchor struct {
	place place
	value reflect.Value
}

// payloadName stands for a payload among its state's variables, whatever the definition calls it.
const payloadName = "$payload"

func newSite(in engine.Instance, o Options) *site {
	s := &site{Instance: in, Options: o, tree: catalogOf(in.Tree), steps: map[engine.StateID][]step{}, types: payloadTypes{}}
	s.Errors = knownErrors(in.Twin, o.Errors)
	for _, example := range o.Events {
		if example != nil {
			s.types.add(reflect.TypeOf(example))
		}
	}
	for _, f := range in.Twin.Fields(0) {
		pointer := reflect.ValueOf(f.Pointer)
		s.own = append(s.own, anchor{place{name: "&" + f.Name}, pointer})
		if f.Name == "Context" {
			s.own = append(s.own, anchor{place{name: f.Name}, unwrap(pointer.Elem())})
		}
	}
	return s
}

// follow gathers the steps of the active states.
func (s *site) follow(active []engine.StateID) {
	s.path = active
	for _, id := range active {
		s.gather(id, func(int) bool { return true })
	}
}

// gather finds the fields of some of a state's steps.
func (s *site) gather(id engine.StateID, wanted func(step int) bool) {
	state, seen := s.tree.state(id), map[string]int{}
	for _, row := range slices.Concat(state.Globals, state.Steps) {
		if !wanted(row.ID) {
			continue
		}
		n := step{Step: row, node: s.tree.nodes.key[row.ID].name}
		if row.Kind != engine.EnterCondition {
			n.fields = slices.Clone(s.Twin.Fields(row.ID))
		}
		for i := range n.fields {
			f := &n.fields[i]
			name := n.node + "." + f.Name
			if n.node == "" {
				f.Name = variableName(row.Kind, f.Name, seen)
				name = f.Name
			}
			s.own = append(s.own, anchor{place{id, name}, reflect.ValueOf(f.Pointer)})
		}
		s.steps[id] = append(s.steps[id], n)
	}
}

// variableName is unique in its state, where only blank names can repeat.
func variableName(kind engine.StepKind, name string, seen map[string]int) string {
	if kind == engine.Payload {
		return payloadName
	}
	if seen[name]++; seen[name] > 1 {
		return name + "#" + strconv.Itoa(seen[name])
	}
	return name
}

func describeVariable(name string) string {
	if name == payloadName {
		return "payload"
	}
	return "variable " + name
}

// anchorOf finds the anchor that is the same pointer, map or interface value as v.
func (s *site) anchorOf(v reflect.Value) (place, bool) {
	for _, a := range s.own {
		if !a.value.IsValid() || a.value.Type() != v.Type() {
			continue
		}
		if v.Kind() == reflect.Map && a.value.Pointer() == v.Pointer() || v.Comparable() && a.value.Comparable() && a.value.Equal(v) {
			return a.place, true
		}
	}
	return place{}, false
}

func target(f engine.Field) reflect.Value { return reflect.ValueOf(f.Pointer).Elem() }

// unwrap returns what an interface holds, which for nil is not valid, and any other value as it is.
func unwrap(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		return v.Elem()
	}
	return v
}
