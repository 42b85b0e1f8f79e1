// Package tuning tells every tracer of an instance that a debugger has changed it, which the engine knows nothing of.
package tuning

import (
	"reflect"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/stgen/stgen/internal/engine"
)

// Change is what a debugger asked for: new parameters, an event with a tag, or a state.
type Change struct {
	Params   []Param
	Tag      string
	State    engine.StateID
	Priority int8
	Err      error // why nothing came of it
}

// Param is a parameter with its new value.
type Param struct {
	Name  string
	Value reflect.Value
}

// Origin is the origin of the events that a debugger sends.
const Origin = "inspect"

// Witness is called on the goroutine that runs the instance.
type Witness func(engine.Instance, Change)

// The references are weak because a tracer need never be detached.
var (
	mu        sync.Mutex
	witnesses = map[weak.Pointer[engine.Core]][]weak.Pointer[Witness]{}
)

// Enlist has a witness told of an instance's changes, for as long as something else refers to the witness.
func Enlist(core *engine.Core, w *Witness) {
	instance, witness := weak.Make(core), weak.Make(w)
	mu.Lock()
	defer mu.Unlock()
	witnesses[instance] = append(witnesses[instance], witness)
	runtime.AddCleanup(w, func(gone weak.Pointer[Witness]) { forget(instance, gone) }, witness)
}

func forget(instance weak.Pointer[engine.Core], gone weak.Pointer[Witness]) {
	mu.Lock()
	defer mu.Unlock()
	witnesses[instance] = slices.DeleteFunc(witnesses[instance], func(w weak.Pointer[Witness]) bool { return w == gone })
	if len(witnesses[instance]) == 0 {
		delete(witnesses, instance)
	}
}

// Tell passes a change on to the witnesses of an instance. Only its owner may call it.
func Tell(in engine.Instance, change Change) {
	mu.Lock()
	all := slices.Clone(witnesses[weak.Make(in.Core)])
	mu.Unlock()
	for _, w := range all {
		if witness := w.Value(); witness != nil {
			(*witness)(in, change)
		}
	}
}
