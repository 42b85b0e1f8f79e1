package situation

import (
	"reflect"
	"slices"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// reachedTree writes a generated tree that the world's memory holds. The own parts of the world's trees come later.
func (w *writer) reachedTree(v reflect.Value) {
	v = addressable(v)
	in := instanceOf(v.Addr().Interface())
	l, outer := layoutOf(in), w.tree
	w.tree = engine.Instance{}
	for _, f := range l.settings {
		w.enter(f.Name)
		w.value(v.Field(f.Index[0]))
		w.leave()
	}
	if in.Core.Status() == engine.Running {
		w.slots(v.Field(l.data), l.externals)
	}
	w.tree = outer
	if !w.scouting && !slices.ContainsFunc(w.world.Trees, func(t *Tree) bool { return t.Core == in.Core }) {
		w.own(in, nil)
	}
}

func instanceOf(treeOrTwin any) engine.Instance {
	if twin, ok := treeOrTwin.(engine.Twin); ok {
		return twin.Instance()
	}
	return engine.Ref(treeOrTwin.(runtime.Receiver).Stgen()).Instance()
}

// identify writes which instance this is.
func (w *writer) identify(instance *engine.Core) {
	i := slices.IndexFunc(w.world.Trees, func(t *Tree) bool { return t.Core == instance })
	if i < 0 {
		if !slices.Contains(w.others, instance) {
			w.others = append(w.others, instance)
		}
		i = len(w.world.Trees) + slices.Index(w.others, instance)
	}
	w.number(uint64(i))
}

// handle writes whose a handle is, so that two that have changed places are not taken for each other.
func (w *writer) handle(h *runtime.Handle) {
	if instance, slot, asked := engine.Handle(*h).Node(); w.present(instance != nil) {
		w.identify(instance)
		w.number(uint64(slot))
		w.list("a live handle")
		if w.flag(asked.Status != engine.Unset) { // which waits only in a paused tree
			w.field("asked", reflect.ValueOf([]any{runtime.Status(asked.Status), asked.Cause}))
		}
	}
}

// own writes how a tree stands, and the data of its active states. It is given a memo, if there is one that still
// holds, and returns one for the next time.
func (w *writer) own(in engine.Instance, known *memo) (next *memo) {
	outer := w.tree
	w.tree = in
	w.identify(in.Core)
	w.enter("Status")
	w.scalar(reflect.ValueOf(runtime.Status(in.Core.Status())))
	w.leave()
	switch in.Core.Status() {
	case engine.Failed:
		w.field("Err", reflect.ValueOf(in.Core.Err()))
	case engine.Running:
		l, lasts := layoutOf(in), true
		w.flag(engine.IsFollower(in))
		if known == nil || w.listing {
			known, lasts = w.image(in, l)
		} else {
			w.bytes = append(w.bytes, known.bytes...)
		}
		if w.slots(reflect.ValueOf(in.Twin).Elem().Field(l.data), known.slots); lasts && !w.listing {
			next = known
		}
	default:
	}
	w.tree = outer
	return next
}

// image says whether what it has written lasts until the tree is touched. It does not if other memory has a say in it.
func (w *writer) image(in engine.Instance, l *layout) (written *memo, lasts bool) {
	image, start, held, late := imageOf(in, l), len(w.bytes), w.held, len(w.later)
	w.inImage = true
	w.value(reflect.ValueOf(image).Elem())
	w.inImage = false
	lasts = w.held == held && len(w.later) == late && len(l.onTimes) == 0 &&
		!slices.ContainsFunc(l.remembering, func(id engine.StateID) bool { return in.Tree.States[id-1].Is&engine.HasCooldown != 0 })
	return &memo{slices.Clone(w.bytes[start:]), l.slotsInUse(image)}, lasts
}

func (w *writer) slots(data reflect.Value, which []slot) {
	for _, s := range which {
		w.enter(s.name)
		w.value(exposed(data.Field(s.index)))
		w.leave()
	}
}

// imageOf returns a running tree's image, without what makes no difference to how it goes on.
func imageOf(in engine.Instance, l *layout) (image *engine.Image) {
	_ = engine.Capture(in, l.remembering, func(captured *engine.Image) error { // which is the only source of errors
		image = captured
		return nil
	})
	image.Elapsed, image.Delta, image.Random = 0, 0, 0
	if image.Epoch.Source == engine.FromHost { // as nodes.Run gives it, which says only when the tree started
		image.Epoch = engine.Epoch{}
	}
	resolveOnTimes(in, image, l.onTimes)
	rankOverdue(in, image)
	forgetCooled(in, image)
	return image
}

// runNode writes a nodes.Run. The tree that it runs is its own data, even if a Key stands for the memory that holds it.
func (w *writer) runNode(v reflect.Value) {
	v = addressable(v)
	tree := v.FieldByName("Tree")
	w.enter("Tree")
	defer w.leave()
	w.value(tree)
	if w.tree.Core == nil || !w.flag(!v.FieldByName("wake").IsNil()) {
		return
	}
	inner := instanceOf(tree.Interface())
	if w.keyed {
		w.own(inner, nil)
	}
	if inner.Core.Status() == engine.Running {
		w.enter("behind")
		w.span(w.tree.Core.Elapsed() - time.Duration(v.FieldByName("ticked").Int()))
		w.leave()
	}
}
