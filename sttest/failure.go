package sttest

import (
	"fmt"
	"strings"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

func (d *Driver) standing() string {
	leaves := strings.Join(runtime.Paths(d.machine), ", ")
	switch m := d.machine; {
	case m.Status() == runtime.Unset:
		return "it has not been started"
	case m.Err() != nil:
		return fmt.Sprintf("it has ended Failed: %v", m.Err())
	case !m.IsRunning():
		return "it has ended " + m.Status().String()
	case m.IsPaused():
		return "it is paused in " + leaves
	case m.NextTick() == runtime.Never:
		return "it is asleep in " + leaves + " until an event or a handle wakes it"
	default:
		return "it is running in " + leaves
	}
}

// fail ends the test with the message, why the wanted state is not active if there is one, and the recent trace.
func (d *Driver) fail(wanted, format string, args ...any) {
	d.t.Helper()
	d.machine.NextTick() // the trace hears of events that found the queue full
	parts := []string{fmt.Sprintf("%s at %v: ", d.instance.Tree.Name, d.Elapsed()) + fmt.Sprintf(format, args...)}
	if why, err := trace.Explain(d.history.all(), wanted); wanted != "" && err == nil {
		parts = append(parts, why)
	}
	parts = append(parts, d.history.recent())
	for i, part := range parts {
		parts[i] = strings.TrimRight(part, "\n")
	}
	d.t.Fatal(strings.Join(parts, "\n\n"))
}
