package sttest

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/runtime"
)

// State is the state type of a generated tree.
type State interface {
	~uint16
	String() string
}

// Tree is a pointer to a generated tree.
type Tree[S State] interface {
	runtime.Machine
	In(S) bool
}

// Run is a [Driver] that knows its tree's states.
type Run[S State] struct {
	*Driver
	tree Tree[S]
}

// Start starts a tree at its root, for the length of a test.
func Start[S State](t testing.TB, tree Tree[S], options ...Option) *Run[S] {
	t.Helper()
	r := New(t, tree, options...)
	r.call(tree.Start)
	return r
}

// New is [Start] for a tree that the test starts itself, with StartAt or from a snapshot, or that is running already.
// It replaces the tree's wake function.
func New[S State](t testing.TB, tree Tree[S], options ...Option) *Run[S] {
	t.Helper()
	return &Run[S]{Driver: newDriver(t, tree, options), tree: tree}
}

// Expect fails the test unless the state is active, as a leaf or above one.
func (r *Run[S]) Expect(want S) {
	r.t.Helper()
	if !r.tree.In(want) {
		r.fail(want.String(), "want the state %v; %s", want, r.standing())
	}
}

// ExpectNot fails the test if the state is active, and says why it is.
func (r *Run[S]) ExpectNot(unwanted S) {
	r.t.Helper()
	if r.tree.In(unwanted) {
		r.fail(unwanted.String(), "want any state but %v; %s", unwanted, r.standing())
	}
}

// ExpectSequence fails the test unless these are the leaves that were entered since the last ExpectSequence, or since
// the run began. A leaf counts each time that it is entered, even if it is left in the same tick. A state with
// regions is no leaf: the leaves of its regions count, in order.
func (r *Run[S]) ExpectSequence(leaves ...S) {
	r.t.Helper()
	got, want := append([]string{}, r.history.leaves...), []string{}
	r.history.leaves = nil
	for _, leaf := range leaves {
		want = append(want, leaf.String())
	}
	if slices.Equal(want, got) {
		return
	}
	missed := ""
	for i, path := range want {
		if i >= len(got) || got[i] != path {
			missed = path
			break
		}
	}
	r.fail(missed, "the leaves entered differ (-want +got):\n%s", cmp.Diff(want, got))
}

// Until advances until the state is active, or has been entered and left within one tick, and returns how long that
// took. The test fails if that does not happen within the given time. It waits for calls as [Driver.Advance] does.
func (r *Run[S]) Until(want S, within time.Duration) time.Duration {
	r.t.Helper()
	from := r.Elapsed()
	if !r.runFor(within, r.reaches(want)) {
		r.fail(want.String(), "did not reach %v within %v; %s", want, within, r.standing())
	}
	return r.Elapsed() - from
}

// Await is Until for work on other goroutines, such as a nodes.Async that blocks for a while. It waits in real time, and holds the
// tree's own time still, so that no timeout overtakes the work.
func (r *Run[S]) Await(want S) {
	r.t.Helper()
	if !r.await(r.reaches(want)) {
		r.fail(want.String(), "did not reach %v within %v of real time; %s", want, r.settings.patience, r.standing())
	}
}

// reaches returns a function that says whether the state is active, or has been since this call.
func (r *Run[S]) reaches(want S) func() bool {
	entered, wanted := false, want.String()
	r.history.onEnter = func(path string) { entered = entered || path == wanted }
	return func() bool { return entered || r.tree.In(want) }
}
