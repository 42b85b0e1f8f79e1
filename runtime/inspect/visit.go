package inspect

import "github.com/stgen/stgen/internal/engine"

// visit has a function called once on the goroutine that runs an instance, when that next calls Start, Tick, Stop or
// NextTick, and before any node is called. It wakes the host, so the handler's lock must be free.
func (e *entry) visit(do func(engine.Instance)) (cancel func()) {
	core, v := e.ref().Instance().Core, &visitor{do: do}
	core.Attach(v)
	return func() { core.Detach(v) }
}

type visitor struct{ do func(engine.Instance) }

// Observe implements engine.Observer.
func (v *visitor) Observe(in engine.Instance, n engine.Note) {
	if n.Kind == engine.Attached {
		in.Core.Detach(v)
		v.do(in)
	}
}
