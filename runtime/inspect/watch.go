package inspect

import (
	"maps"
	"slices"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

// watch is the one tracer of an instance, which all its clients share.
type watch struct {
	handler *Handler
	entry   *entry
	seats   []*seat
	detach  func()

	// How the instance stands, for a client that comes late or has lost records.
	last         trace.Record
	leaf, status string
	leaves       []string
	data         map[int]trace.Record // by step
	recent       []trace.Record       // what was outstanding at some point, and the records since
	sifted       int                  // how many those were
}

// siftSlack is the fewest records that a watch hears between two searches for what is outstanding.
const siftSlack = 16

// subscribe has a client watch an instance.
func (h *Handler) subscribe(c *client, e *entry, after *chores) {
	if e.watch == nil {
		e.watch = &watch{handler: h, entry: e, data: map[int]trace.Record{}}
		*after = append(*after, e.watch.attach)
	}
	s := &seat{client: c, watch: e.watch}
	e.watch.seats = append(e.watch.seats, s)
	c.seats[e.instance.ID] = s
	c.push(trace.Record{Instance: e.instance})
	s.fallBehind()
}

func (h *Handler) unsubscribe(s *seat, after *chores) {
	w := s.watch
	delete(s.client.seats, w.entry.instance.ID)
	w.seats = slices.DeleteFunc(w.seats, func(other *seat) bool { return other == s })
	if len(w.seats) == 0 {
		w.entry.watch = nil
		if w.detach != nil {
			*after = append(*after, w.detach)
		}
	}
}

func (w *watch) attach() {
	detach := trace.Attach(w.entry.machine, w, w.entry.options...)
	w.handler.change(func(after *chores) {
		if w.detach = detach; len(w.seats) == 0 {
			*after = append(*after, detach)
		}
	})
}

// Trace passes a record on, and waits for as long as some client holds the tree.
func (w *watch) Trace(r trace.Record) {
	r.Instance = w.entry.instance
	h := w.handler
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range w.seats {
		s.offer(r)
	}
	w.follow(r)
	for w.isHeld() {
		h.let.Wait()
	}
}

func (w *watch) isHeld() bool {
	return w != nil && slices.ContainsFunc(w.seats, func(s *seat) bool { return s.holds })
}

func (w *watch) hasHeard() bool { return w != nil && w.last.Kind != "" }

// follow keeps up with how the instance stands.
func (w *watch) follow(r trace.Record) {
	w.last = r
	if leaf, ok := r.Leaf(); ok {
		w.leaf = leaf
		w.leaves, _ = r.Paths()
	}
	if w.recent = append(w.recent, r); len(w.recent) > 2*w.sifted+siftSlack {
		w.recent = append(w.recent[:0], trace.Outstanding(w.recent)...)
		w.sifted = len(w.recent)
	}
	switch r.Kind {
	case trace.Data:
		w.data[r.Step] = r
	case trace.Attached, trace.Ended:
		w.status = r.Status
		clear(w.data)
	case trace.Started, trace.Settled:
		w.status = runtime.Running.String()
	case trace.Exited:
		maps.DeleteFunc(w.data, func(_ int, d trace.Record) bool {
			return d.State == r.State && (!r.Sustained || !isGlobal(d))
		})
	default:
	}
}

func isGlobal(data trace.Record) bool {
	return data.Step == 0 || slices.ContainsFunc(data.Instance.Shape.States, func(s trace.State) bool {
		return s.Path == data.State &&
			slices.ContainsFunc(s.Steps, func(n trace.Step) bool { return n.ID == data.Step && n.Global })
	})
}

// standing returns records that say how the instance stands, or none before it has been heard from.
func (w *watch) standing() []trace.Record {
	if !w.hasHeard() {
		return nil
	}
	all := []trace.Record{w.stamp(trace.Record{Kind: trace.Attached, State: w.leaf, Status: w.status})}
	if !slices.Contains(w.leaves, w.leaf) {
		all[0].Leaves = w.leaves
	}
	for _, r := range trace.Outstanding(w.recent) {
		r.Earlier = true
		all = append(all, w.stamp(r))
	}
	for _, step := range slices.Sorted(maps.Keys(w.data)) {
		all = append(all, w.stamp(w.data[step]))
	}
	return all
}

// stamp gives a record the instance and the time of the last one.
func (w *watch) stamp(r trace.Record) trace.Record {
	r.Instance, r.Tick, r.Time, r.At = w.entry.instance, w.last.Tick, w.last.Time, w.last.At
	return r
}
