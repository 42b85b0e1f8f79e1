package trace

import (
	"fmt"
	"io"
	"strings"
	"sync"
)

// NewPrinter returns a tracer that writes records for people, one a line, with a heading for each tick.
// It ignores failed writes.
func NewPrinter(w io.Writer) Tracer { return &printer{w: w} }

type printer struct {
	mu   sync.Mutex
	w    io.Writer
	last Record
}

func (p *printer) Trace(r Record) {
	p.mu.Lock()
	defer p.mu.Unlock()
	heading := ""
	if p.last.Kind == "" || r.Instance != p.last.Instance || r.Tick != p.last.Tick {
		heading = oneLine(r.instanceName()+prefixed(", ", r.when())) + "\n"
	}
	p.last = r
	_, _ = fmt.Fprintf(p.w, "%s  %s\n", heading, r)
}

func (r Record) instanceName() string {
	if r.Instance == nil {
		return "an instance"
	}
	return r.Instance.Name
}

func (r Record) when() string { return fmt.Sprintf("tick %d at %v", r.Tick, r.Time) }

// indented writes records one a line, with no heading.
func indented(records []Record, indent string) string {
	var text strings.Builder
	for _, r := range records {
		text.WriteString(indent + r.String() + "\n")
	}
	return text.String()
}
