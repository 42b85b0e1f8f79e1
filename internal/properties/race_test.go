package properties

import (
	"errors"
	"fmt"
	"math/rand/v2"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/properties/internal/testtrees"
	"github.com/stgen/stgen/internal/testtrees/random"
	"github.com/stgen/stgen/internal/testtrees/random/script"
	"github.com/stgen/stgen/runtime"
)

// These tests run in synctest bubbles, which fail if any goroutine is left behind.

const racers = 4

// race runs the owner's part while each racer takes turns, and returns when all have stopped.
func race(owner func(), turn func(racer int, random *rand.Rand)) {
	var over atomic.Bool
	var group sync.WaitGroup
	defer group.Wait()
	defer over.Store(true)
	for racer := range racers {
		group.Go(func() {
			for random := rand.New(rand.NewPCG(uint64(racer), 0)); !over.Load(); goruntime.Gosched() {
				turn(racer, random)
			}
		})
	}
	owner()
}

func TestEventsAndHandlesMayRaceTheOwner(t *testing.T) {
	for i, tree := range random.Trees {
		for n := range 1 + *seeds/10 {
			synctest.Test(t, func(t *testing.T) {
				r := tree.New(seedOf(i, n))
				r.World.Temper |= script.TakesHandles
				var handles [3]atomic.Pointer[runtime.Handle]
				taken := 0
				r.OnHandle = func(h runtime.Handle) {
					taken++
					handles[taken%len(handles)].Store(&h)
					go func() { <-h.Context().Done() }()
				}
				r.Advance = func(dt time.Duration) runtime.Status {
					goruntime.Gosched()
					return r.Tick(dt)
				}
				race(func() { play(r) }, func(_ int, random *rand.Rand) {
					meddle(t, r, handles[random.IntN(len(handles))].Load(), random)
				})
				if checkPairs(t, r.Log); t.Failed() {
					t.Fatalf("in %s", tree.Name)
				}
			})
		}
	}
}

func meddle(t *testing.T, tree runtime.Receiver, h *runtime.Handle, random *rand.Rand) {
	var err error
	switch roll := random.IntN(16); {
	case h == nil || roll < 2:
		err = runtime.Send(tree, script.Ping{N: roll % 4})
	case roll == 2:
		err = runtime.SendTag(h, "a")
	case roll == 3:
		h.Finish(runtime.Succeeded)
	case roll == 4:
		h.Fail(errors.New("raced"))
	case roll == 5:
		h.Wake()
	}
	if err != nil && !slices.Contains([]error{runtime.ErrQueueFull, runtime.ErrNotRunning, runtime.ErrExited}, err) {
		t.Errorf("Send gave %v", err)
	}
}

// letter is an event that knows when it was sent and seen. Times are counts of the owner's calls that had returned.
type letter struct {
	racer, number   int
	handleFrom      int64 // when the handle that it went through was taken, or -1
	before, after   int64 // around the Send
	seen, timesSeen int64
}

func TestEveryAcceptedEventReachesTheNextBatchUnlessTheTreeEnds(t *testing.T) {
	for seed := range max(*seeds, 12) {
		synctest.Test(t, func(t *testing.T) {
			calls, accepted, seen := exchangeLetters(seed)
			last := map[int]int{}
			for _, l := range seen {
				if l.number <= last[l.racer] {
					t.Fatalf("racer %d's letter %d came after %d", l.racer, l.number, last[l.racer])
				}
				last[l.racer] = l.number
			}
			for _, l := range accepted {
				if fault := l.fault(calls); fault != "" {
					t.Fatalf("seed %d: %+v %s", seed, *l, fault)
				}
			}
			if i := slices.IndexFunc(seen, func(l *letter) bool { return l.after < 0 }); i >= 0 {
				t.Fatalf("seed %d: %+v was refused, and yet seen", seed, *seen[i])
			}
		})
	}
}

// fault judges an accepted letter by the owner's calls: T for a Tick or a Fire, and E for an end and a new Start.
func (l *letter) fault(calls string) string {
	// The call with the index l.after may have been under way, so only the next surely comes after the Send.
	surelyAfter := min(l.after+1, int64(len(calls)-1))
	switch {
	case l.timesSeen > 1:
		return fmt.Sprint("was seen ", l.timesSeen, " times")
	case l.timesSeen == 0 && !strings.Contains(calls[l.before:surelyAfter+1], "E"):
		return "was lost"
	case l.timesSeen == 1 && l.seen > surelyAfter:
		return "was late, or outlived its run"
	case l.timesSeen == 1 && l.handleFrom >= 0 && strings.Contains(calls[l.handleFrom+1:l.seen], "E"):
		return "came through a handle of an earlier run"
	}
	return ""
}

func exchangeLetters(seed uint64) (calls string, accepted, seen []*letter) {
	type datedHandle struct {
		runtime.Handle
		from int64
	}
	var (
		clock  atomic.Int64
		handle atomic.Pointer[datedHandle]
		sent   [racers + 1][]*letter // the last are the owner's
		counts [racers + 1]int
	)
	s := &testtrees.Stage{OnLetter: func(wrapped testtrees.Letter) {
		l := wrapped.Text.(*letter)
		l.seen, seen = clock.Load(), append(seen, l)
		l.timesSeen++
	}}
	if seed%2 == 0 { // a live handle changes the route of a tick, so the other runs have none
		s.OnEnter = func(c *runtime.Context) { handle.Store(&datedHandle{c.Handle(), clock.Load()}) }
	}
	tree, choices := letterReader(s, seed%4 < 2), rand.New(rand.NewPCG(seed, 1))
	write := func(racer int, deliver func(*letter) bool) {
		counts[racer]++
		if l := (&letter{racer: racer, number: counts[racer], handleFrom: -1, before: clock.Load(), after: -1}); deliver(l) {
			l.after, sent[racer] = clock.Load(), append(sent[racer], l)
		}
	}
	fire := func(l *letter) bool {
		full := errors.Is(runtime.Fire(tree, testtrees.Letter{Text: l}), runtime.ErrQueueFull)
		if full {
			tree.Tick(0)
		}
		return !full
	}
	call := func(name string, f func()) {
		f()
		calls += name
		clock.Add(1)
		goruntime.Gosched()
	}
	race(func() {
		call("E", func() { tree.Start() })
		for range 300 {
			switch choices.IntN(12) {
			case 0:
				call("E", func() { tree.Restart() })
			case 1:
				call("E", func() { runtime.Abort(tree, nil); tree.Start() })
			case 2, 3, 4, 5:
				call("T", func() { write(racers, fire) })
			default:
				call("T", func() { tree.Tick(time.Second) })
			}
		}
		call("E", tree.Stop)
	}, func(racer int, random *rand.Rand) {
		if seed%3 == 0 && random.IntN(2*racers) > 0 { // so that a letter often finds the queue empty
			return
		}
		write(racer, func(l *letter) bool {
			var to runtime.Receiver = tree
			if h := handle.Load(); h != nil && random.IntN(2) == 0 {
				to, l.handleFrom = h, h.from
			}
			return runtime.Send(to, testtrees.Letter{Text: l}) == nil
		})
	})
	return calls, slices.Concat(sent[:]...), seen
}

// letterReader returns a tree that gives each letter to OnLetter, from a transition or else from a task.
func letterReader(s *testtrees.Stage, byTransition bool) runtime.Machine {
	if byTransition {
		return testtrees.NewSorter(s)
	}
	s.OnTick = func(c *runtime.Context) {
		for e := range runtime.Events[testtrees.Letter](c) {
			s.OnLetter(e.Payload)
		}
	}
	return testtrees.NewRelay(s)
}

// Abort calls no Exit, so it is there that handles go stale: before the queue is emptied, or they could fill it again.
func TestAHandleCannotSendPastAnAbort(t *testing.T) {
	var h runtime.Handle
	tree := testtrees.NewRelay(&testtrees.Stage{OnEnter: func(c *runtime.Context) { h = c.Handle() }})
	tree.Start()
	if err := runtime.Send(tree, testtrees.Poke{}); err != nil {
		t.Fatal(err)
	}
	var late error
	observe(instanceOf(tree), func(n engine.Note) {
		if n.Kind == engine.EventDropped {
			late = runtime.Send(h, testtrees.Shove{})
		}
	})
	tree.NextTick() // takes up the observer
	if runtime.Abort(tree, nil); !errors.Is(late, runtime.ErrExited) {
		t.Errorf("a Send during Abort gave %v, want ErrExited", late)
	}
}

func TestSendingToACopyPanics(t *testing.T) {
	tree := testtrees.NewRelay(&testtrees.Stage{})
	tree.Start()
	moved := copyOf(tree)
	defer func() {
		if said := fmt.Sprint(recover()); !strings.Contains(said, "copied or moved") {
			t.Errorf("the panic is %q", said)
		}
	}()
	_ = runtime.Send(moved, testtrees.Poke{})
}

// copyOf does what go vet would not let a test do in plain sight.
func copyOf[T any](original *T) *T {
	copied := *original
	return &copied
}
