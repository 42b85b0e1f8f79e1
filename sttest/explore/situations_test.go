package explore_test

import (
	"container/list"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/sttest/explore"
	"github.com/stgen/stgen/sttest/explore/internal/testtrees"
)

func TestANodesOwnFieldsCountOnlyWhileItIsActive(t *testing.T) {
	expectProved(t, 3+1+1, stage("Counter", "rest count", nil))
	expectBroken(t, "never Done", slices.Repeat([]string{"1s passes"}, 3), stage("Counter", "rest count", func(s scene) { s.never("Done") }),
		explore.Frame(time.Second))
}

func TestTheEventThatATimerKeepsCounts(t *testing.T) {
	expectBroken(t, "not 2", []string{"tree gets Order{Size: 2}", "1s passes"}, stage("Lagger", "", func(s scene) {
		s.Send(s.tree, testtrees.Order{Size: 1})
		s.Send(s.tree, testtrees.Order{Size: 2})
		s.Always("not 2", func() bool { return s.desk.N != 2 })
	}))
}

func TestPointersToEqualThingsDiffer(t *testing.T) {
	expectProved(t, 2+4, stage("Archer", "turn shoot", nil))
}

func TestAKeyStandsForTheWorldAndNotForTheTrees(t *testing.T) {
	expectProved(t, 2+4, stage("Archer", "turn shoot count", func(s scene) { s.Key(func() any { return s.desk.Targets }) }))
	expectProved(t, 3, stage("Tally", "desk", func(s scene) { s.Key(func() any { return s.desk.N % 3 }) }))
	expectProved(t, 3, stage("Blinker", "break", func(s scene) { s.Key(func() any { return nil }) }))
}

func TestAPromiseIsJudgedEvenWhereNothingSeemsToChange(t *testing.T) {
	expectBroken(t, "untouched", []string{"touch"}, func(w *explore.World) {
		touched := false
		w.Step("touch", func() { touched = true })
		w.Always("untouched", func() bool { return !touched })
	})
}

func TestATreeThatIsOnlyReachedCountsToo(t *testing.T) {
	expectProved(t, 3, func(w *explore.World) {
		tree := testtrees.AtDesk["Blinker"](new(testtrees.Desk))
		tree.Start()
		in := engine.Ref(tree.Stgen()).Instance()
		w.Track(&[]any{in.Core, in.Twin}) // as a host holds it
		w.Step("a second", func() { tree.Tick(time.Second) })
	})
}

func TestHandlesThatHaveChangedPlacesDiffer(t *testing.T) {
	// Neither has come, one of them has, or both have, in either order.
	expectProved(t, 1+2+2, stage("Customer", "come", func(s scene) {
		other := testtrees.AtDesk["Customer"](s.desk)
		s.Add("other", other)
		s.SendTag(other, "come")
	}))
}

type ring struct {
	next *ring
	n    int
}

// Each of these tracks some memory, and returns what sets it to one of three values.
var keepers = map[string]func(*explore.World) func(int){
	"variable": func(w *explore.World) func(int) {
		var n int
		w.Track(&n)
		return func(to int) { n = to }
	},
	"cycle": func(w *explore.World) func(int) {
		r := &ring{next: new(ring)}
		r.next.next = r
		w.Track(r)
		return func(to int) { r.next.n = to }
	},
	"map": func(w *explore.World) func(int) {
		m := map[string]int{"a": 1, "b": 2, "c": 3, "d": 0}
		w.Track(m)
		return func(to int) { m["d"] = to }
	},
	"set of pointers to equal things": func(w *explore.World) func(int) {
		all := []*ring{{}, {}, {}}
		set := map[*ring]bool{all[1]: true, all[2]: true}
		w.Track(&set, &all)
		return func(to int) { set = map[*ring]bool{all[(to+1)%3]: true, all[(to+2)%3]: true} }
	},
	"slice that was emptied": func(w *explore.World) func(int) {
		var s []int
		w.Track(&s)
		return func(to int) { s = append(s[:0], make([]int, to)...) }
	},
	"types in an interface": func(w *explore.World) func(int) {
		var held struct{ v any }
		w.Track(&held)
		return func(to int) { held.v = []any{nil, int8(1), uint8(1)}[to] }
	},
	"errors": func(w *explore.World) func(int) {
		err := errors.New("")
		w.Track(&err)
		return func(to int) { err = errors.New(strings.Repeat("x", to)) }
	},
	"channel": func(w *explore.World) func(int) {
		c := make(chan int, 2)
		c <- 0
		w.Track((<-chan int)(c))
		return func(to int) { <-c; c <- to }
	},
	"list": func(w *explore.World) func(int) {
		l := list.New()
		l.PushBack(0)
		w.Track(l)
		return func(to int) { l.Init().PushBack(to) }
	},
	"sync.Map": func(w *explore.World) func(int) {
		var m sync.Map
		for i := range 5 {
			m.Store(i, 0)
		}
		w.Track(&m)
		return func(to int) { m.Store(3, to) }
	},
	"atomic.Pointer": func(w *explore.World) func(int) {
		var p atomic.Pointer[int]
		p.Store(new(0))
		w.Track(&p)
		return func(to int) { p.Store(&to) }
	},
	"time": func(w *explore.World) func(int) {
		var at time.Time
		w.Track(&at)
		return func(to int) { at = time.Time{}.Add(time.Duration(to)).Local() }
	},
	"beside what is left out": func(w *explore.World) func(int) {
		var text strings.Builder
		fake := struct {
			n      int
			log    []int `explore:"-"`
			logger *slog.Logger
			world  *explore.World
		}{logger: slog.New(slog.NewTextHandler(&text, nil)), world: w}
		w.Track(&fake)
		return func(to int) { fake.n, fake.log = to, append(fake.log, to); fake.logger.Info("set") }
	},
}

func TestMemoryOfEveryKindIsCompared(t *testing.T) {
	for name, keeper := range keepers {
		t.Run(name, func(t *testing.T) {
			expectProved(t, 3, func(w *explore.World) {
				set := keeper(w)
				w.Step("set", func() { set(w.Choose("to", 3)) })
			})
		})
	}
}
