package trace_test

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

// openDoor takes a traced door from Shut to Open.
func openDoor(tracer trace.Tracer, options ...trace.Option) *door.Door {
	tree := door.NewDoor(new(door.Frame))
	trace.Attach(tree, tracer, options...)
	tree.Start()
	_ = runtime.Send(tree, door.Push{Force: 3})
	tree.Tick(0)
	tree.Tick(2 * time.Second)
	return tree
}

func TestAFileRecordsManyInstancesAtOnce(t *testing.T) {
	name := filepath.Join(t.TempDir(), "doors.jsonl")
	file, err := trace.Create(name, nil)
	must(t, err)
	var doors sync.WaitGroup
	for range 50 {
		doors.Go(func() { openDoor(file) })
	}
	doors.Wait()
	must(t, file.Close())
	must(t, file.Close())
	openDoor(file)

	data, err := os.ReadFile(name)
	must(t, err)
	if n := bytes.Count(data, []byte(`"kind":"tree"`)); n != 1 {
		t.Errorf("the shape is written %d times", n)
	}
	opened := map[string]bool{}
	for _, r := range readAll(t, string(data)) {
		if r.Kind == trace.Settled && r.State == "Open" {
			opened[r.Instance.Name] = true
		}
	}
	if len(opened) != 50 {
		t.Errorf("%d doors opened", len(opened))
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestAFailedWriteIsReportedOnceAndHarmsNoTree(t *testing.T) {
	for want, w := range map[string]writerFunc{
		"the disk is full":    func([]byte) (int, error) { return 0, errors.New("the disk is full") },
		"short write":         func([]byte) (int, error) { return 1, nil },
		"the writer panicked": func([]byte) (int, error) { panic("oh") },
	} {
		synctest.Test(t, func(t *testing.T) {
			var reports []error
			var file *trace.File
			file = trace.NewFile(w, func(err error) {
				reports = append(reports, err)
				_ = file.Close() // no lock is held
			})
			for range 200 {
				if tree := openDoor(file); tree.State() != door.DoorStateOpen {
					t.Fatalf("the door is %v", tree.State())
				}
			}
			if err := file.Close(); len(reports) != 1 || !errors.Is(err, reports[0]) || !strings.Contains(err.Error(), want) {
				t.Errorf("reported %v, and Close says %v; want %q once", reports, err, want)
			}
		})
	}
}

func TestAFailureGoesToTheLogByDefault(t *testing.T) {
	var log bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	file := trace.NewFile(io.Discard, nil)
	file.Trace(trace.Record{Kind: trace.Entered})
	if !strings.Contains(log.String(), "a record has no instance") {
		t.Errorf("the log has %q", &log)
	}
}

func TestAFileFlushesByItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		writes := make(chan string, 2)
		file := trace.NewFile(writerFunc(func(p []byte) (int, error) { writes <- string(p); return len(p), nil }), nil)
		for range 2 {
			from := time.Now()
			openDoor(file)
			if got := <-writes; !strings.Contains(got, `"state":"Open"}`) || time.Since(from) > 250*time.Millisecond {
				t.Errorf("after %v it wrote:\n%s", time.Since(from), got)
			}
		}
	})
}

func TestCreateNamesTheCause(t *testing.T) {
	if _, err := trace.Create(filepath.Join(t.TempDir(), "no", "such"), nil); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestARingKeepsTheLastRecords(t *testing.T) {
	for _, size := range []int{-1, 0, 1, 7, 1000} {
		var all tape
		ring := trace.NewRing(size)
		openDoor(trace.Func(func(r trace.Record) { all.Trace(r); ring.Trace(r) }))
		expectSameRecords(t, ring.Records(), all.records[len(all.records)-min(max(size, 0), len(all.records)):])
	}
}

func TestLogLevels(t *testing.T) {
	var log bytes.Buffer
	logger := slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelWarn, ReplaceAttr: withoutTime}))
	tree := door.NewDoor(&door.Frame{Jammed: true})
	trace.Attach(tree, trace.NewLog(logger), trace.Name("back"))
	tree.StartAt(door.DoorStateOpening)
	tree.Tick(time.Second)
	expectText(t, log.String(), `
		level=WARN msg=finished instance=back tick=2 elapsed=1s state=Opening node=Swing status=Failed error="the hinge is jammed"
		level=WARN msg=ended instance=back tick=2 elapsed=1s status=Failed error="the hinge is jammed"`)

	log.Reset()
	openDoor(trace.NewLog(slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))))
	for _, want := range []string{"fields.Angle=90", "msg=timer", "delay=1h0m0s", `event.payload="{Force: 3}"`} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("at Debug the log lacks %s:\n%s", want, &log)
		}
	}
}

func TestALogNamesWhereItWasMade(t *testing.T) {
	var log bytes.Buffer
	openDoor(trace.NewLog(slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{AddSource: true}))))
	if !strings.Contains(log.String(), "file_test.go:") {
		t.Errorf("got\n%s", &log)
	}
}
