package trace_test

import (
	"errors"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stgen/stgen/internal/testtrees/traced"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

type (
	link     struct{ Next *link }
	password string
	touchy   int
	guarded  struct {
		Mu sync.Mutex
		N  int
	}
	private struct {
		n      int
		secret password
		link   *link
		when   time.Time
	}
	failure struct{ Err error }
	nilly   struct{ text string }
)

func (password) String() string { return "***" }
func (touchy) String() string   { panic("no") }
func (n *nilly) Error() string  { return n.text }

// shown returns a value as a payload's text.
func shown(t *testing.T, value any, options ...trace.Option) string {
	t.Helper()
	tree := traced.NewShelf(nil, traced.Holder{})
	tree.Start()
	p := record(tree, options...)
	must(t, runtime.Send(tree, value))
	tree.Tick(0)
	return p.records[len(p.records)-1].Event.Payload
}

func TestValuesAsText(t *testing.T) {
	loop := new(link)
	loop.Next = loop
	selfish := []any{nil}
	selfish[0] = selfish
	inward := map[string]any{}
	inward["me"] = inward
	var pointless any
	pointless = &pointless
	big := map[int]int{}
	for i := range 17 {
		big[i] = i
	}
	for _, test := range []struct {
		value         any
		shallow, deep string
	}{
		{uint64(math.MaxUint64), "18446744073709551615", ""},
		{[3]any{math.Inf(-1), float32(0.1), 1i}, "[-Inf, 0.1, (0+1i)]", ""},
		{"a\x1b[2J\n", `"a\x1b[2J\n"`, ""},
		{90 * time.Second, "1m30s", ""},
		{runtime.Failed, "Failed", ""},
		{time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC), "2026-01-02T03:04:05Z", ""},
		{password("hunter2"), "***", ""},
		{touchy(1), "(String panicked)", ""},
		{failure{errors.New("oh")}, `{Err: error("oh")}`, ""},
		{failure{(*nilly)(nil)}, `{Err: error("(Error panicked)")}`, ""},
		{failure{}, "{Err: nil}", ""},
		{func() {}, "func", ""},
		{make(chan int), "chan int", ""},
		{private{1, "hunter2", loop, time.Time{}}, "{n: 1, secret: ***, link: *trace_test.link#1, when: time.Time}", ""},
		{new(guarded), "*trace_test.guarded#1", ""},
		{new(atomic.Int64), "*atomic.Int64#1", ""},
		{loop, "*trace_test.link#1", "&{Next: *trace_test.link#1}"},
		{pointless, "*any#1", "&*any#1"},
		{selfish, "[]any(len 1)", "[[[[[…]]]]]"},
		{inward, "map[string]any", `{"me": {"me": {"me": {"me": {…}}}}}`},
		{map[string]int{"b": 2, "a": 1}, "map[string]int", `{"a": 1, "b": 2}`},
		{big, "map[int]int", "map[int]int(len 17)"},
		{make([]int, 1e6), "[]int(len 1000000)", "[" + strings.Repeat("0, ", 16) + "…]"},
	} {
		if got := shown(t, test.value); got != test.shallow {
			t.Errorf("%T is shown as %s, want %s", test.value, got, test.shallow)
		}
		if test.deep == "" {
			test.deep = test.shallow
		}
		if got := shown(t, test.value, trace.DeepData()); got != test.deep {
			t.Errorf("with DeepData, %T is shown as %s, want %s", test.value, got, test.deep)
		}
	}
}

func TestLargeValuesAreCut(t *testing.T) {
	wide := make([]any, 16)
	for i := range wide {
		wide[i] = wide
	}
	for _, value := range []any{strings.Repeat("é", 1<<20), wide, failure{errors.New(strings.Repeat("x", 1<<20))}} {
		got := shown(t, value, trace.DeepData())
		if len(got) > 512+len("…") || !strings.HasSuffix(got, "…") || !utf8.ValidString(got) {
			t.Errorf("%T is shown as %d bytes: %s", value, len(got), got)
		}
	}
}

// The race detector checks that the trace reads none of this.
func TestSharedMemoryIsNotRead(t *testing.T) {
	type shared struct {
		Map     map[int]int
		Slice   []int
		Pointer *int
	}
	s := shared{map[int]int{}, make([]int, 1), new(int)}
	tree := traced.NewShelf(nil, traced.Holder{Value: s})
	p := record(tree)
	var writer sync.WaitGroup
	writer.Go(func() { s.Map[1], s.Slice[0], *s.Pointer = 1, 1, 1 })
	tree.Start()
	writer.Wait()
	tree.Tick(0)
	p.expect(t, "data Root {Context: nil, Params: {Value: {Map: map[int]int, Slice: []int(len 1), Pointer: *int#1}}}", trace.Data)
}
