package explore

import (
	"fmt"
	"time"
)

// Option is a setting of one search.
type Option func(*settings)

type settings struct {
	most          int
	frame         time.Duration
	crashes       bool
	lateCalls     bool
	walks, stride int
	traceFile     string
	patience      time.Duration // with a call that blocks
	repeatsEach   int           // see longRun
	progress      func(format string, args ...any)
	progressEvery time.Duration
}

const (
	usualMost  = 100_000
	usualFrame = 10 * time.Millisecond
)

func settingsOf(options []Option) *settings {
	s := &settings{most: usualMost, frame: usualFrame, patience: 10 * time.Second, repeatsEach: 200, progressEvery: 2 * time.Second}
	for _, option := range options {
		option(s)
	}
	return s
}

func needPositive[N int | time.Duration](option string, n N) {
	if n <= 0 {
		panic(fmt.Sprintf("explore.%s needs more than 0, not %v", option, n))
	}
}

// MaxSituations sets how many situations a search may see before it gives up. The default is 100,000.
// It panics unless n is more than 0.
func MaxSituations(n int) Option {
	needPositive("MaxSituations", n)
	return func(s *settings) { s.most = n }
}

// Frame sets how much time passes in a step while a tree wants every frame. The default is 10 ms; a longer frame makes
// for fewer situations. It panics unless d is more than 0.
func Frame(d time.Duration) Option {
	needPositive("Frame", d)
	return func(s *settings) { s.frame = d }
}

// Crashes adds a step for each running tree: it is saved, loses all that the snapshot does not hold, and is restored.
// No node exits. Its context and parameters are kept, as a database would keep them.
func Crashes() Option { return func(s *settings) { s.crashes = true } }

// LateCalls tries two outcomes for a nodes.Async whose task exits, or whose tree crashes, before its call has returned:
// that the call is never made, and that it gets through all the same, as a request does that has been sent already.
// Its result is then lost. Without this option such a call is never made.
func LateCalls() Option { return func(s *settings) { s.lateCalls = true } }

// Walks replaces the search with n random runs of at most the given number of steps, for a world that has too many
// situations. They are the same each time, and one that breaks a promise is made as short as can be found.
// It panics unless both numbers are more than 0.
func Walks(n, steps int) Option {
	needPositive("Walks", min(n, steps))
	return func(s *settings) { s.walks, s.stride = n, steps }
}

// TraceFile writes the run that breaks a promise to the named file, as a trace that the studio opens.
func TraceFile(name string) Option { return func(s *settings) { s.traceFile = name } }
