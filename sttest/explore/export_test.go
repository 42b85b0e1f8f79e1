package explore

import "time"

// Patience sets how long a call may block.
func Patience(d time.Duration) Option { return func(s *settings) { s.patience = d } }

// FewRepeats makes a search give up on long runs sooner.
func FewRepeats() Option { return func(s *settings) { s.repeatsEach = 1 } }

// Progress is told of every situation that is tried.
func Progress(tell func(format string, args ...any)) Option {
	return func(s *settings) { s.progress, s.progressEvery = tell, 0 }
}
