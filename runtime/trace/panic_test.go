package trace_test

import (
	"bytes"
	"context"
	"io"
	"log"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/trace"
)

// logTo replaces slog's default logger for the length of a test.
func logTo(t *testing.T, w io.Writer) {
	logger, out, flags := slog.Default(), log.Writer(), log.Flags()
	slog.SetDefault(slog.New(slog.NewTextHandler(w, nil)))
	t.Cleanup(func() {
		slog.SetDefault(logger)
		log.SetOutput(out)
		log.SetFlags(flags)
	})
}

func schedule(workers int) func(*testing.T, runtime.Machine) {
	return func(t *testing.T, m runtime.Machine) {
		s := host.Scheduler{Workers: workers}
		for _, tree := range []runtime.Machine{m, door.NewDoor(&door.Frame{Jammed: true})} {
			s.Add(tree)
			must(t, runtime.Send(tree, door.Push{Force: 3}))
		}
		for i := 0; i < 10 && s.Len() > 0; i++ {
			s.Advance(time.Second)
		}
	}
}

// hosts each push a door, and tick it until it ends.
var hosts = map[string]func(*testing.T, runtime.Machine){
	"Scheduler": schedule(1),
	"Workers":   schedule(2),
	"Run": func(t *testing.T, m runtime.Machine) {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
			defer cancel()
			time.AfterFunc(time.Second, func() { _ = runtime.Send(m, door.Push{Force: 3}) })
			_, _ = host.Run(ctx, m, time.Second)
		})
	},
	"Abort": func(_ *testing.T, m runtime.Machine) {
		m.Start()
		runtime.Abort(m, door.ErrJammed)
	},
}

func TestATracerThatPanicsAtAnyRecordIsDetachedAndLogged(t *testing.T) {
	var logged bytes.Buffer
	logTo(t, &logged)
	for name, run := range hosts {
		sound := door.NewDoor(&door.Frame{Jammed: true})
		want := record(sound)
		run(t, sound)
		for at := range want.records {
			logged.Reset()
			tree, calls := door.NewDoor(&door.Frame{Jammed: true}), 0
			trace.Attach(tree, trace.Func(func(trace.Record) {
				if calls++; calls > at {
					panic("a faulty tracer")
				}
			}))
			got := record(tree)
			run(t, tree)
			if tree.Status() != runtime.Failed || tree.Err().Error() != door.ErrJammed.Error() || len(got.records) != len(want.records) {
				t.Fatalf("%s, record %d: the tree is %v with %v, and the next tracer got %d records of %d",
					name, at, tree.Status(), tree.Err(), len(got.records), len(want.records))
			}
			if text := logged.String(); calls != at+1 || !strings.Contains(text, "a faulty tracer") || !strings.Contains(text, "panic_test.go") {
				t.Fatalf("%s, record %d: it was called %d times, and the log has %q", name, at, calls, text)
			}
		}
	}
}

type panickingWriter struct{}

func (panickingWriter) Write([]byte) (int, error) { panic("a faulty log") }

func TestADefaultLoggerThatPanicsDoesNotStopATree(t *testing.T) {
	logTo(t, panickingWriter{})
	if tree := openDoor(trace.NewLog(nil)); !tree.In(door.DoorStateOpen) {
		t.Errorf("the door is in %v", tree.State())
	}
}
