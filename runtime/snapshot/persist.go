package snapshot

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// archive calls a node's Persist, hands each of its fields to visit, and returns the first error.
// The fields after that are left alone.
func archive(in engine.Instance, step int, visit func(name string, pointer any) error) (err error) {
	seen := map[string]bool{}
	engine.Persist(in, step, func(name string, pointer any) {
		switch {
		case err != nil:
		case !isPlain(name):
			err = fmt.Errorf("the name of the Persist field %q is not text", name)
		case seen[name]:
			err = fmt.Errorf("the Persist field %s is named twice", name)
		case reflect.ValueOf(pointer).Kind() != reflect.Pointer || isNilPointer(pointer):
			err = fmt.Errorf("the Persist field %s needs a pointer that is not nil, and was given a %T", name, pointer)
		default:
			seen[name] = true
			err = visit(name, pointer)
		}
	})
	return err
}

func (s *saver) pack(step int, finished bool) (map[string]any, error) {
	data := map[string]any{}
	return data, archive(s.Instance, step, func(name string, pointer any) (err error) {
		if m, ok := pointer.(*runtime.Machine); ok {
			data[name], err = s.packTree(*m, finished)
		} else {
			data[name], err = s.value(reflect.ValueOf(pointer).Elem())
		}
		if err != nil {
			return within("Persist field "+name, err)
		}
		return nil
	})
}

// packFinished returns nil if a finished task's fields cannot be kept. Its work is done, and its Persist may not have
// been written with that in mind, so this is for the report to list, and no reason to give up the tree.
func (s *saver) packFinished(step int) (data map[string]any) {
	if s.attempt(maxSize, func() (err error) { data, err = s.pack(step, true); return err }) != nil {
		return nil
	}
	s.version = 2
	return data
}

// packTree saves a tree that a node runs. There is nothing to one that has not started.
func (s *saver) packTree(m runtime.Machine, finished bool) (any, error) {
	if isNil(m) || m.Status() == runtime.Unset {
		return nil, nil
	}
	in := instanceOf(m)
	if !m.IsRunning() {
		return object{"$tree": saveEnded(in, s.Options, s.tally)}, nil
	}
	if finished {
		return nil, errors.New("the tree has gone on to another host")
	}
	saved, err := saveTree(in, s.Options, s.tally)
	if err != nil {
		return nil, fmt.Errorf("the tree %s: %w", in.Tree.Name, err)
	}
	return object{"$tree": saved}, nil
}

func (r *restorer) Unpack(step int) error {
	k := r.kept[step]
	var misfit error
	err := archive(r.Instance, step, func(name string, pointer any) error {
		if saved, ok := k.saved.Data[name]; ok {
			delete(k.saved.Data, name)
			misfit = r.unpackField(k, name, pointer, saved)
		}
		return misfit
	})
	if misfit != nil {
		return misfit
	}
	if err != nil {
		return fmt.Errorf("%s: %w", k.owner(), err)
	}
	for _, name := range slices.Sorted(maps.Keys(k.saved.Data)) {
		r.report.lose("%s: Persist field %s", k.owner(), name)
	}
	r.rewindSticky(k)
	return nil
}

func (r *restorer) Revive(step int) bool {
	k := r.kept[step]
	if r.image.Nodes[step].Persisted {
		err := r.Unpack(step)
		if err == nil {
			return true
		}
		r.report.lose("%v", err)
	}
	listens := func(l engine.Listener) bool { return l.Step == step }
	switch {
	case k.Has&engine.Exits != 0:
		r.report.doubt("%s had finished, and gets no Exit, since no Persist kept its own fields", k.owner())
	case k.Has&engine.HearsCompleted != 0 || slices.ContainsFunc(r.tree.state(r.tree.nodes.key[step].state).Listeners, listens):
		r.report.doubt("%s had finished, and can still be called, but no Persist kept its own fields", k.owner())
	}
	return false
}

func (r *restorer) unpackField(k *keptStep, name string, pointer, saved any) error {
	if m, ok := pointer.(*runtime.Machine); ok {
		if err := r.unpackTree(*m, saved, reporter{r.report.Report, r.report.prefix + k.owner() + ": "}); err != nil {
			return fmt.Errorf("%s: Persist field %s: %w", k.owner(), name, err)
		}
		return nil
	}
	field := reflect.ValueOf(pointer).Elem()
	v, err := r.decode(field.Type(), saved, k.owner(), "Persist field "+name)
	if err == nil {
		field.Set(v)
	}
	return err
}

func (r *restorer) unpackTree(m runtime.Machine, saved any, report reporter) error {
	if saved == nil {
		return nil
	}
	members, _ := saved.(object)
	if members["$tree"] == nil {
		return errors.New("what was saved is not a tree")
	}
	data, err := marshal(members["$tree"])
	if err != nil {
		return err
	}
	var record treeRecord
	if err := unmarshal(data, &record); err != nil {
		return err
	}
	if isNil(m) {
		return fmt.Errorf("there is no instance to restore the tree %.100q into", record.Tree)
	}
	in := instanceOf(m)
	if err := restoreTree(in, &record, r.Options, report); err != nil {
		return fmt.Errorf("the tree %s: %w", in.Tree.Name, err)
	}
	return nil
}
