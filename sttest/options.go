package sttest

import (
	"time"

	"github.com/stgen/stgen/runtime/trace"
)

// Option is a setting of one run.
type Option func(*settings)

type settings struct {
	frame    time.Duration
	patience time.Duration
	seed     uint64
	coverage *Coverage
	trace    []trace.Option
}

func settingsOf(options []Option) settings {
	s := settings{frame: 10 * time.Millisecond, patience: 30 * time.Second, seed: 1}
	for _, option := range options {
		option(&s)
	}
	return s
}

// Frame sets the delta for a tree that wants every frame. It must be more than 0; the default is 10 ms.
func Frame(d time.Duration) Option { return func(s *settings) { s.frame = d } }

// Seed sets the random stream of a tree that is not yet running. The default is 1, so that a test always runs the same.
func Seed(seed uint64) Option { return func(s *settings) { s.seed = seed } }

// Patience sets how long Await and AwaitEnd wait, in real time. The default is 30 s.
func Patience(d time.Duration) Option { return func(s *settings) { s.patience = d } }

// Cover counts the run's states and transitions in c.
func Cover(c *Coverage) Option { return func(s *settings) { s.coverage = c } }

// TraceOptions are given to the trace that a failure prints, such as [trace.DeepData].
func TraceOptions(options ...trace.Option) Option {
	return func(s *settings) { s.trace = append(s.trace, options...) }
}
