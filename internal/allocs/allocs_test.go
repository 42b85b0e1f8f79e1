package allocs

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

var kept any

func TestAnAllocationIsFoundHoweverRare(t *testing.T) {
	calls := 0
	var leak []int
	for name, round := range map[string]func(){
		"one byte, once": func() {
			if calls++; calls == 1777 {
				kept = new(byte)
			}
		},
		"a slice that keeps growing": func() { leak = append(leak, 1) },
	} {
		if found := Find(1000, round); !strings.Contains(found, "allocs_test.go") {
			t.Errorf("%s: found %q", name, found)
		}
	}
}

func TestAnAllocationOnAnotherGoroutineIsFound(t *testing.T) {
	work, done := make(chan int), make(chan bool)
	defer close(work)
	go func() {
		for n := range work {
			kept = make([]int, n)
			done <- true
		}
	}()
	if found := Find(3, func() { work <- 8; <-done }); !strings.Contains(found, "3 at") {
		t.Errorf("found %q", found)
	}
}

type named int

func (named) String() string { return "" }

func TestPoolsAndTheRuntimesCachesDoNotCount(t *testing.T) {
	pool := sync.Pool{New: func() any { return new([64]byte) }}
	kept = named(1)
	None(t, 1000, func() {
		pool.Put(pool.Get())
		if _, ok := kept.(fmt.Stringer); !ok { // Go caches the answer, about one time in a thousand
			t.Error("not a Stringer")
		}
	})
}
