package trace

import (
	"strconv"
	"sync/atomic"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Tracer is told what an instance does. It is called on the goroutine that runs the tree, which waits for it, and so
// must not start, tick or stop that tree. One that is attached to several instances may be called from several
// goroutines at once.
//
// If it panics, that goes to slog's default logger, and it is detached from that instance. The tree goes on.
type Tracer interface {
	Trace(Record)
}

// Func makes a function a [Tracer].
type Func func(Record)

// Trace calls f.
func (f Func) Trace(r Record) { f(r) }

// Attach has a tracer told what an instance does, from the next call of its Start, Tick, Stop or NextTick; a sleeping
// host is woken for that. The first record is the path at that time. An instance may have several tracers.
//
// Attach and detach are safe from any goroutine, and from inside a node or a tracer. After detach, only a call of the
// tracer that is already under way can still happen.
func Attach(m runtime.Machine, tracer Tracer, options ...Option) (detach func()) {
	if tracer == nil {
		panic("stgen: trace.Attach needs a tracer")
	}
	core := engine.Ref(m.Stgen()).Instance().Core
	o := newObserver(core, Describe(m, options...), tracer, settingsOf(options).detail)
	core.Attach(o)
	return o.detach
}

var lastInstance atomic.Int64

// Describe returns an instance's name and shape, with a new ID, as [Attach] puts them in its records.
// It is safe from any goroutine.
func Describe(m runtime.Machine, options ...Option) *Instance {
	shape := shapeOf(engine.Ref(m.Stgen()).Instance().Tree)
	in := &Instance{ID: int(lastInstance.Add(1)), Name: settingsOf(options).name, Shape: shape}
	if in.Name == "" {
		in.Name = shape.Name + "#" + strconv.Itoa(in.ID)
	}
	return in
}

// Option is a setting for [Attach].
type Option func(*settings)

type settings struct {
	name   string
	detail detail
}

// detail is how far a trace looks into node data and payloads.
type detail uint8

const (
	shallow detail = iota
	deep
	none
)

func settingsOf(options []Option) (s settings) {
	for _, option := range options {
		option(&s)
	}
	return s
}

// Name names the instance in its records. The default is its tree's name and a number.
func Name(name string) Option { return func(s *settings) { s.name = name } }

// DeepData shows what node data and payloads point to, through pointers, slices and maps. Use it only if no other
// goroutine writes to those while the tree ticks. Without it a trace reads only memory that the instance holds itself.
func DeepData() Option { return func(s *settings) { s.detail = deep } }

// NoData leaves out node data and payloads. That is faster, and keeps secrets out of the trace.
func NoData() Option { return func(s *settings) { s.detail = none } }
