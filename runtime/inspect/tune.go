package inspect

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime/internal/tuning"
)

// AllowTuning lets whoever has the token read and change the parameters of the listed instances, send them tags, and
// request states. Each change is made between two ticks, on the goroutine that runs the instance, and leaves a
// "tuned" record in each of its traces.
func (h *Handler) AllowTuning() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.tunable = true
}

// tunables returns the instance that a request names, or all those of the tree that it names.
func (h *Handler) tunables(r *http.Request) ([]*entry, *failure) {
	if !h.tunable {
		return nil, fail(http.StatusForbidden, "tuning is off; the program turns it on by calling AllowTuning on its handler")
	}
	tree := r.PathValue("tree")
	if tree == "" {
		e, failed := h.entryOf(r.PathValue("instance"))
		return []*entry{e}, failed
	}
	if entries := h.instancesOf(tree); len(entries) > 0 {
		return entries, nil
	}
	return nil, fail(http.StatusNotFound, "there is no instance of a tree %.60q", tree)
}

func (h *Handler) serveParams(w http.ResponseWriter, r *http.Request) *failure {
	read := make(chan []param, 1)
	h.mu.Lock()
	entries, failed := h.tunables(r)
	if failed == nil && entries[0].watch.isHeld() { // so its owner waits for this lock
		read <- readParams(entries[0].ref().Instance())
	}
	h.mu.Unlock()
	if failed != nil {
		return failed
	}
	if len(read) == 0 {
		defer entries[0].visit(func(in engine.Instance) { read <- readParams(in) })()
	}
	var params []param
	select {
	case params = <-read:
	case <-time.After(maxAnswerWait):
		params = paramsOf(entries[0].ref().Instance())
	}
	answer(w, http.StatusOK, map[string][]param{"params": params})
	return nil
}

// order is what a client asks for: one of parameters, a tag and a state.
type order struct {
	Params   map[string]json.RawMessage `json:"params"`
	Tag      string                     `json:"tag"`
	State    string                     `json:"state"`
	Priority int8                       `json:"priority"`
}

func (h *Handler) serveTune(w http.ResponseWriter, r *http.Request) *failure {
	var o order
	failed := readBody(w, r, &o)
	if failed != nil {
		return failed
	}
	var entries []*entry
	h.change(func(after *chores) {
		if entries, failed = h.tunables(r); failed == nil {
			failed = h.queue(o, entries, after)
		}
	})
	if failed == nil {
		answer(w, http.StatusAccepted, map[string]int{"count": len(entries)})
	}
	return failed
}

// queue leaves an order with the owners of all the instances, or of none.
func (h *Handler) queue(o order, entries []*entry, after *chores) *failure {
	plans := map[*engine.Tree]*plan{}
	for _, e := range entries {
		in := e.ref().Instance()
		if plans[in.Tree] == nil {
			p, err := o.planFor(in)
			if err != nil {
				return fail(http.StatusBadRequest, "%v", err)
			}
			plans[in.Tree] = p
		}
		switch {
		case e.changes >= maxChanges:
			return fail(http.StatusConflict, "%d changes already wait for the next tick of %q", maxChanges, e.instance.Name)
		case len(entries) == 1 && len(o.Params) == 0 && e.ref().Refusal() != nil:
			return fail(http.StatusConflict, "%q is not running", e.instance.Name)
		}
	}
	for _, e := range entries {
		e.changes++
		*after = append(*after, func() {
			e.visit(func(in engine.Instance) {
				if h.dequeue(e) {
					plans[in.Tree].carryOut(in)
				}
			})
		})
	}
	return nil
}

// dequeue says whether a change may still be made: the program may have taken the instance off the list.
func (h *Handler) dequeue(e *entry) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	e.changes--
	return h.entries[e.instance.ID] == e
}

// plan is an order that has been found to fit a tree.
type plan struct {
	change  tuning.Change
	indexes [][]int // of each of its parameters
}

func (o order) planFor(in engine.Instance) (*plan, error) {
	p := &plan{change: tuning.Change{Tag: o.Tag}}
	switch sets, sends, requests := len(o.Params) > 0, o.Tag != "", o.State != ""; {
	case sets && !sends && !requests:
		return p, p.addParams(o.Params, in)
	case sends && !sets && !requests:
		if len(o.Tag) > maxTag {
			return nil, fmt.Errorf("a tag may have %d bytes, not %d", maxTag, len(o.Tag))
		}
	case requests && !sets && !sends:
		if p.change.State, p.change.Priority = in.Tree.Find(o.State), o.Priority; p.change.State == 0 {
			return nil, fmt.Errorf("%s has no state %.200q; give its whole path", in.Tree.Name, o.State)
		}
	default:
		return nil, errors.New(`the body needs just one of "params", "tag" and "state"`)
	}
	return p, nil
}

func (p *plan) addParams(given map[string]json.RawMessage, in engine.Instance) error {
	known := paramsOf(in)
	names := make([]string, len(known))
	for i, k := range known {
		names[i] = k.Name
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i := slices.Index(names, name)
		if i < 0 {
			return fmt.Errorf("%s has no parameter %.60q that can be tuned; it has [%s]", in.Tree.Name, name, strings.Join(names, ", "))
		}
		value, err := known[i].parse(given[name])
		if err != nil {
			return err
		}
		p.change.Params = append(p.change.Params, tuning.Param{Name: name, Value: value})
		p.indexes = append(p.indexes, known[i].index)
	}
	return nil
}

// carryOut runs on the goroutine of the instance's owner.
func (p *plan) carryOut(in engine.Instance) {
	change := p.change
	switch {
	case len(change.Params) > 0:
		change.Err = p.setParams(in)
	case in.Core.Status() != engine.Running:
		change.Err = engine.ErrNotRunning
	case change.Tag != "":
		change.Err = engine.Send[any](in.Core.Ref(in.Twin), change.Tag, tuning.Origin, nil)
	default:
		in.Core.Request(change.State, change.Priority)
	}
	tuning.Tell(in, change)
}

func (p *plan) setParams(in engine.Instance) error {
	params, err := ownParams(in)
	if err != nil {
		return err
	}
	for i, index := range p.indexes {
		params.FieldByIndex(index).Set(p.change.Params[i].Value)
	}
	return nil
}
