package inspect

import (
	"bufio"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/stgen/stgen/internal/tracefile"
	"github.com/stgen/stgen/runtime/trace"
)

func (h *Handler) serveStream(w http.ResponseWriter, r *http.Request) *failure {
	ctx, end := context.WithCancel(r.Context())
	defer end()
	var c *client
	var failed *failure
	h.change(func(after *chores) { c, failed = h.admit(r.URL.Query()["instance"], end, after) })
	if failed != nil {
		return failed
	}
	// Trees are released even while this goroutine is stuck in a write.
	leave := func() { h.change(func(after *chores) { h.dismiss(c, after) }) }
	context.AfterFunc(ctx, leave)
	defer leave()

	w.Header().Set("Content-Type", "application/x-ndjson")
	w.Header().Set("X-Accel-Buffering", "no")
	control := http.NewResponseController(w)
	if errors.Is(control.Flush(), http.ErrNotSupported) { // and so nothing has been sent
		return fail(http.StatusInternalServerError, "a stream must be flushed, and the program's %T cannot be: "+
			"give that middleware's ResponseWriter an Unwrap or a Flush method, or mount the handler outside it", w)
	}
	h.stream(ctx, c, &patientWriter{to: w, control: control, giveUp: end})
	return nil
}

// stream writes a client's records until it leaves or a write fails.
func (h *Handler) stream(ctx context.Context, c *client, w *patientWriter) {
	out := bufio.NewWriterSize(w, 32<<10)
	lines := tracefile.NewEncoder[trace.State](out, c.id, h.run)
	for {
		for _, r := range h.take(c) {
			in := r.Instance
			lines.Describe(tracefile.Instance[trace.State]{ID: in.ID, Name: in.Name, Tree: in.Shape.Name, States: in.Shape.States})
			if r.Kind != "" {
				lines.Line(r)
			}
		}
		if lines.Begin(); lines.Err() != nil || out.Flush() != nil {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-c.ready:
		case <-time.After(maxSilence):
			// Only a write finds out that a client has vanished. If it fails, so does the next Flush.
			_ = out.WriteByte('\n')
		}
	}
}

// patientWriter sends each write at once, and gives up on a client that does not take it in time.
type patientWriter struct {
	to      http.ResponseWriter
	control *http.ResponseController
	giveUp  func()
}

func (w *patientWriter) Write(p []byte) (int, error) {
	// A wrapped ResponseWriter may have no deadlines. The timer releases the trees even then.
	_ = w.control.SetWriteDeadline(time.Now().Add(maxWrite))
	defer time.AfterFunc(maxWrite, w.giveUp).Stop()
	n, err := w.to.Write(p)
	if err != nil {
		return n, err
	}
	return n, w.control.Flush()
}
