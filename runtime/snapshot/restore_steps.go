package snapshot

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/engine"
)

// keptStep is a step of the new path, with what the snapshot holds for it.
type keptStep struct {
	step
	label  string // of its state
	values map[any]reflect.Value
	saved  nodeRecord
}

func (k *keptStep) owner() string { return k.label + ": " + k.node }

func (r *restorer) fitSteps(state engine.StateID, steps []step, saved *stateRecord, label string) error {
	variables, nodes := maps.Clone(saved.Variables), map[string]nodeRecord{}
	for _, node := range saved.Nodes {
		if _, twice := nodes[node.Node]; twice {
			return damaged("%.200s has %.200s twice", label, node.Node)
		}
		nodes[node.Node] = node
	}
	savedAs := map[string]string{}
	for name, present := range r.names.nodes[state] {
		savedAs[present] = name
	}
	for _, n := range steps {
		k := &keptStep{step: n, label: label, values: map[any]reflect.Value{}}
		r.kept[n.ID] = k
		var err error
		if n.node == "" {
			err = r.fitVariables(k, variables)
		} else if name, ok := savedAs[n.node]; ok {
			err = r.fitNode(k, nodes[name])
			delete(nodes, name)
		}
		if err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		r.report.lose("%s: %s", label, describeVariable(name))
	}
	for _, name := range slices.Sorted(maps.Keys(nodes)) {
		if !strings.HasPrefix(name, conditionKind) { // which holds nothing
			r.report.lose("%s: %s", label, name)
		}
	}
	return nil
}

// fitVariables takes a step's own out of the saved variables.
func (r *restorer) fitVariables(k *keptStep, variables map[string]any) (err error) {
	for _, f := range k.fields {
		saved, ok := variables[f.Name]
		if !ok {
			continue
		}
		delete(variables, f.Name)
		if k.values[f.Pointer], err = r.decode(target(f).Type(), saved, k.label, describeVariable(f.Name)); err != nil {
			return err
		}
	}
	return nil
}

// fitProgress says how a node stands, and puts that in the image if its state is active.
func (r *restorer) fitProgress(k *keptStep, saved nodeRecord) (is engine.NodeImage, err error) {
	if !r.isActive(r.tree.stateOf[k.ID]) {
		return exitedNode, nil
	}
	is = engine.NodeImage{Uncalled: saved.Uncalled, PassedOver: saved.PassedOver}
	if is.Status, err = parseStatus(saved.Status, engine.Unset); err != nil {
		return is, err
	}
	if is.Finishing, err = r.verdict(saved.Finishing, k.owner()); err != nil {
		return is, err
	}
	if k.Kind != engine.Task && is.Status != engine.Running {
		return is, damaged("%s is %s", k.owner(), saved.Status)
	}
	is.Persisted = saved.Data != nil && k.Has&engine.Persists != 0
	r.image.Nodes[k.ID] = is
	return is, nil
}

func (r *restorer) fitNode(k *keptStep, saved nodeRecord) error {
	is, err := r.fitProgress(k, saved)
	if err != nil {
		return err
	}
	k.saved = saved

	gone := maps.Clone(saved.Fields)
	for _, f := range k.fields {
		delete(gone, f.Name)
		if err := r.fitField(k, is, f); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(gone)) {
		r.report.lose("%s: field %s", k.owner(), name)
	}
	return nil
}

func (r *restorer) fitField(k *keptStep, is engine.NodeImage, f engine.Field) error {
	if f.Role == engine.Sticky {
		r.recall[f.Pointer] = func() bool { return r.recallBinding(k, f) }
	}
	saved, ok := k.saved.Fields[f.Name]
	if !ok || f.Role != engine.Once && !keepsOutput(is, f) {
		return nil
	}
	v, err := r.decodeField(k, f, saved)
	if f.Role == engine.Output {
		k.values[f.Pointer] = v
	} else {
		r.recall[f.Pointer] = func() bool { target(f).Set(v); return true }
	}
	return err
}

func (r *restorer) decodeField(k *keptStep, f engine.Field, saved any) (reflect.Value, error) {
	return r.decode(target(f).Type(), saved, k.owner(), "field "+f.Name)
}

func (r *restorer) Covers(step int) bool {
	k := r.kept[step]
	return !slices.ContainsFunc(k.fields, func(f engine.Field) bool { return !k.values[f.Pointer].IsValid() })
}

func (r *restorer) Recall(pointer any) bool {
	recall := r.recall[pointer]
	return recall != nil && recall()
}

func (r *restorer) Fill(step int) {
	k := r.kept[step]
	for pointer, v := range k.values {
		reflect.ValueOf(pointer).Elem().Set(v)
	}
	r.rewindHeld(k)
}

func (r *restorer) Zero(step int) {
	for _, f := range r.kept[step].fields {
		target(f).SetZero()
	}
}

func (r *restorer) Restarted(step int) {
	if k := r.kept[step]; k.Kind != engine.EnterCondition || k.Has&engine.Enters != 0 {
		r.report.Restarted = append(r.report.Restarted, r.report.prefix+k.label+": "+k.Key)
	}
}

func (r *restorer) Starved(step int) {
	r.report.lose("%s, which fails because an input has no value", r.kept[step].owner())
}

func (r *restorer) Unbound(step int, cause any) {
	k := r.kept[step]
	r.report.lose("%s: bindings, which panicked: %v", k.owner(), cause)
	for _, f := range k.fields {
		r.Recall(f.Pointer)
	}
}
