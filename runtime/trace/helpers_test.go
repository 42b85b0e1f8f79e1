package trace_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

// tape is a tracer that keeps everything.
type tape struct {
	records []trace.Record
	read    int
}

func (p *tape) Trace(r trace.Record) { p.records = append(p.records, r) }

func record(m runtime.Machine, options ...trace.Option) *tape {
	p := new(tape)
	trace.Attach(m, p, append([]trace.Option{trace.Name("it")}, options...)...)
	return p
}

// next returns the records since the last call.
func (p *tape) next() []trace.Record {
	records := p.records[p.read:]
	p.read = len(p.records)
	return records
}

// expect compares the records since the last call, as text. With kinds, it leaves out all others.
func (p *tape) expect(t *testing.T, want string, kinds ...trace.Kind) {
	t.Helper()
	var got []string
	for _, r := range p.next() {
		if len(kinds) == 0 || slices.Contains(kinds, r.Kind) {
			got = append(got, r.String())
		}
	}
	expectText(t, strings.Join(got, "\n"), want)
}

// expectText compares lines, whatever their spacing.
func expectText(t *testing.T, got, want string) {
	t.Helper()
	if diff := cmp.Diff(tidy(want), tidy(got)); diff != "" {
		t.Errorf("got\n%s\n(-want +got):\n%s", got, diff)
	}
}

func tidy(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if words := strings.Fields(strings.ReplaceAll(line, "`", "'")); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
