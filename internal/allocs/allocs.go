// Package allocs finds every allocation that warm code makes, for tests.
//
// testing.AllocsPerRun will not do: it rounds its average down, which hides an allocation that comes only now and then,
// and it counts what Go's runtime allocates for itself at random, so that one long run is flaky.
package allocs

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// None calls round to warm it, calls it as often again, and fails the test if any of those later calls allocates.
// The test must not be parallel. With the race detector it only makes the calls, since a sync.Pool then drops values.
func None(t testing.TB, rounds int, round func()) {
	t.Helper()
	if found := Find(rounds, round); found != "" && !detectsRaces() {
		t.Errorf("%d warm rounds allocate:\n%s", rounds, found)
	}
}

func detectsRaces() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// Find is like [None], and returns the count and the stack of each allocation. That is "" if there are none.
func Find(rounds int, round func()) string {
	// A sync.Pool has a part for each processor, and collections empty it.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)

	runtime.MemProfileRate = 0
	before := profile()
	for _, rate := range [...]int{0, 1} {
		runtime.MemProfileRate = rate
		for range rounds {
			round()
		}
	}
	runtime.MemProfileRate = 0

	var found []string
	for at, count := range profile() {
		if count > before[at] {
			if calls, own := describe(at); own {
				found = append(found, fmt.Sprintf("%d at\n%s", count-before[at], calls))
			}
		}
	}
	slices.Sort(found)
	return strings.Join(found, "")
}

type stack = [32]uintptr

// profile returns how many allocations have been recorded at each stack.
func profile() map[stack]int64 {
	runtime.GC() // the profile is as of the last collection
	var records []runtime.MemProfileRecord
	n, whole := runtime.MemProfile(nil, true)
	for !whole {
		records = make([]runtime.MemProfileRecord, n)
		n, whole = runtime.MemProfile(records, true)
	}
	counts := map[stack]int64{}
	for _, r := range records[:n] {
		counts[r.Stack0] += r.AllocObjects
	}
	return counts
}

// housekeeping are functions whose allocations do not count.
var housekeeping = []string{
	// Go's runtime fills caches of its own, at moments that no program controls.
	"runtime.typeAssert", "runtime.interfaceSwitch", "runtime.getitab", "runtime.acquireSudog", "runtime.newproc1",
	// The first allocation after a change of the rate is recorded, even if the rate is 0.
	"github.com/stgen/stgen/internal/allocs.profile",
}

// describe prints a stack, and says whether the allocation there is the program's own.
func describe(at stack) (calls string, own bool) {
	frames := runtime.CallersFrames(slices.DeleteFunc(at[:], func(pc uintptr) bool { return pc == 0 }))
	for more := true; more; {
		var f runtime.Frame
		if f, more = frames.Next(); slices.Contains(housekeeping, f.Function) {
			return "", false
		}
		if f.Function != "" && !strings.HasPrefix(f.Function, "runtime.") && !strings.HasPrefix(f.Function, "internal/") {
			calls += fmt.Sprintf("\t%s\n\t\t%s:%d\n", f.Function, f.File, f.Line)
		}
	}
	return calls, calls != ""
}
