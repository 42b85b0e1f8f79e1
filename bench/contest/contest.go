// Package contest times implementations of one workload against each other.
//
// It belongs to a benchmark, and is no part of stgen's API: any release may change it.
package contest

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"
)

// Workload is some work, and the ways to do it. Times are given as ratios to the first of those.
type Workload struct {
	Name       string
	Agents     int
	Contenders []Contender
}

// Contender is one way to do the work.
type Contender struct {
	Name string
	New  func(agents int) Population

	WarmUp int // the rounds after which it allocates no more; at least 64 are run
}

// Population is many agents of one contender.
type Population interface {
	Round() // gives each agent one unit of work
	Sum() uint64
}

// Result is how one contender did.
type Result struct {
	Name        string
	Ratio       float64 // of its time to the first contender's: the median of timings taken in turn
	Nanoseconds float64 // for one agent in one round: the median
	Allocations float64 // for one agent in one round
	Bytes       float64 // that one agent keeps on the heap, with its world
	SecondCore  float64 // the speed with half of the agents on each of two cores, against that with all on one
}

// Sum combines the checksums of n agents.
func Sum(n int, of func(agent int) uint64) (sum uint64) {
	for i := range n {
		sum = (sum ^ of(i)) * 1099511628211
	}
	return sum
}

// Agree runs a few agents of each contender, and fails unless their results are the same.
func (w Workload) Agree() error {
	const agents, rounds = 64, 2000
	var want uint64
	for i, c := range w.Contenders {
		p := c.New(agents)
		run(p, rounds)
		if i == 0 {
			want = p.Sum()
		} else if p.Sum() != want {
			return fmt.Errorf("%s: %s has the checksum %#x, but %s has %#x", w.Name, c.Name, p.Sum(), w.Contenders[0].Name, want)
		}
	}
	return nil
}

// Measure times each contender in turn with the first, so that both meet the same noise.
func (w Workload) Measure(samples int, each time.Duration) []Result {
	baseline := newTimer(each, w.Contenders[0].Warm(w.Agents))
	var results []Result
	for _, c := range w.Contenders {
		before := liveBytes()
		p := c.Warm(w.Agents)
		r := Result{Name: c.Name, Bytes: (liveBytes() - before) / float64(w.Agents), Allocations: Allocations(p) / float64(w.Agents)}
		whole, halves := newTimer(each, p), newTimer(each, c.Warm(w.Agents/2), c.Warm(w.Agents/2))
		var ratios, times, gains []float64
		for range samples {
			base, own := baseline.round(), whole.round()
			ratios, times, gains = append(ratios, own/base), append(times, own), append(gains, own/halves.round())
		}
		r.Ratio, r.Nanoseconds, r.SecondCore = median(ratios), median(times)/float64(w.Agents), median(gains)
		results = append(results, r)
	}
	results[0].Ratio = 1
	return results
}

// Warm returns a population that has reached its steady state.
func (c Contender) Warm(agents int) Population {
	p := c.New(agents)
	run(p, max(c.WarmUp, 64))
	return p
}

func run(p Population, rounds int) {
	for range rounds {
		p.Round()
	}
}

// Allocations counts those of a round.
func Allocations(p Population) float64 {
	const rounds = 16
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run(p, rounds)
	runtime.ReadMemStats(&after)
	return float64((after.Mallocs - before.Mallocs) / rounds) // rounded down, for those that Go's runtime makes meanwhile
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// timer times populations that run side by side.
type timer struct {
	populations []Population
	rounds      int
}

func newTimer(each time.Duration, populations ...Population) timer {
	t := timer{populations, 1}
	// One round says little: in a crowd, there are frames in which nothing is due.
	for t.round()*float64(t.rounds) < float64(each)/2 {
		t.rounds *= 2
	}
	return t
}

// round returns the nanoseconds that a round takes.
func (t timer) round() float64 {
	var others sync.WaitGroup
	start := time.Now()
	for _, p := range t.populations[1:] {
		others.Go(func() { run(p, t.rounds) })
	}
	run(t.populations[0], t.rounds)
	others.Wait()
	return float64(time.Since(start)+1) / float64(t.rounds)
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// Must panics at an error, which in a workload means that it was set up wrongly.
func Must(err error) {
	if err != nil {
		panic(err)
	}
}
