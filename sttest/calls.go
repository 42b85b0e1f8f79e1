package sttest

import (
	"reflect"
	"runtime/metrics"
	"slices"
	"strings"
	"time"

	"github.com/stgen/stgen/internal/calls"
	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

// A call counts as blocked once the process has been idle for quietBeats in a row, or at the latest after mostBeats.
// Beats are counted, and no clock is read, so that a loaded machine which stalls the process uses none up.
const (
	quietBeats = 20
	mostBeats  = 1000
)

// beat is made outside any synctest bubble, so that waiting for it moves no bubble's clock. It costs nothing meanwhile.
var beat = time.NewTicker(time.Millisecond)

// callWatch keeps virtual time from overtaking the calls of nodes.Async and nodes.Go that do not block.
type callWatch struct {
	blocked []*calls.Call
	spent   int // the beats for which they have been waited
}

// anyFresh says whether a call is under way that has yet to be waited for.
func (w *callWatch) anyFresh(underWay []*calls.Call) bool {
	return slices.ContainsFunc(underWay, func(c *calls.Call) bool { return !slices.Contains(w.blocked, c) })
}

// settle waits until each of a tree's calls has returned or is blocked.
func (w *callWatch) settle(in engine.Instance) {
	underWay := awaitedCalls(in)
	if w.anyFresh(underWay) {
		w.spent = 0
	} else if len(underWay) == 0 || othersAreIdle() { // so nothing has released those that were blocked
		return
	}
	for quiet := 0; len(underWay) > 0 && quiet < quietBeats && w.spent < mostBeats; {
		select {
		case <-underWay[0].Returned():
			underWay = underWay[1:]
		case <-beat.C:
			w.spent++
			if quiet++; !othersAreIdle() {
				quiet = 0
			}
		}
	}
	w.blocked = underWay
}

// othersAreIdle says whether every goroutine but the caller's is waiting.
func othersAreIdle() bool {
	active := []metrics.Sample{
		{Name: "/sched/goroutines/running:goroutines"},
		{Name: "/sched/goroutines/runnable:goroutines"},
		{Name: "/sched/goroutines/not-in-go:goroutines"},
	}
	metrics.Read(active)
	return active[0].Value.Uint64()+active[1].Value.Uint64()+active[2].Value.Uint64() <= 1
}

// awaitedCalls returns the calls that a tree waits for, with those of the trees that it runs.
func awaitedCalls(in engine.Instance) []*calls.Call {
	all := calls.Awaited(in.Core)
	for s := range in.ActiveStates {
		state := &in.Tree.States[s-1]
		for _, step := range slices.Concat(state.Globals, state.Steps) {
			if inner := treeRunBy(in, step); inner != nil && !reflect.ValueOf(inner).IsZero() {
				all = append(all, awaitedCalls(engine.Ref(inner.Stgen()).Instance())...)
			}
		}
	}
	return all
}

// treeRunBy returns the Tree of a nodes.Run. Other nodes may hold trees that belong to other goroutines.
func treeRunBy(in engine.Instance, step engine.Step) runtime.Machine {
	if name, _, _ := strings.Cut(step.Key, "#"); strings.TrimPrefix(name, "nodes.") != "Run" || step.Has&engine.Sleeps == 0 {
		return nil
	}
	for _, field := range in.Twin.Fields(step.ID) {
		switch held := field.Pointer.(type) {
		case *runtime.Machine:
			return *held
		case *nodes.Run: // the node of [Task]
			return held.Tree
		}
	}
	return nil
}
