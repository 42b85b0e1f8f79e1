package inspect_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/inspect"
	"github.com/stgen/stgen/runtime/trace"
)

const token = "let me in"

// rig is a handler with one shut door. It uses no network, so that under synctest a test can tell when all is blocked.
type rig struct {
	*inspect.Handler
	t      *testing.T
	door   *door.Door
	id     int
	remove func()
}

func newRig(t *testing.T) *rig {
	r := &rig{Handler: inspect.New(token), t: t, door: door.NewDoor(new(door.Frame))}
	t.Cleanup(r.Close)
	r.door.Start()
	r.list(r.door, trace.Name("front"))
	return r
}

// list adds the rig's only instance.
func (r *rig) list(m runtime.Machine, options ...trace.Option) {
	r.remove = r.Add(m, options...)
	var list struct{ Instances []struct{ Instance int } }
	if err := json.Unmarshal([]byte(r.expect(200, "GET", "/instances", "")), &list); err != nil {
		r.t.Fatal(err)
	}
	r.id = list.Instances[0].Instance
}

func request(ctx context.Context, method, path, body string) *http.Request {
	req := httptest.NewRequestWithContext(ctx, method, path, strings.NewReader(body))
	req.Header.Set("Authorization", "Bearer "+token)
	return req
}

func (r *rig) expect(status int, method, path, body string) string {
	r.t.Helper()
	w := httptest.NewRecorder()
	r.ServeHTTP(w, request(r.t.Context(), method, path, body))
	if w.Code != status {
		r.t.Fatalf("%s %s %.80s: got %d %s, want %d", method, path, body, w.Code, w.Body, status)
	}
	return strings.TrimSpace(w.Body.String())
}

// push pushes the door on another goroutine. The channel is closed when that tick returns.
func (r *rig) push() <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = runtime.Send(r.door, door.Push{Force: 3})
		r.door.Tick(0)
	}()
	return done
}

// pipe is a response whose writes wait for the test to read.
type pipe struct{ *io.PipeWriter }

func (pipe) Header() http.Header { return http.Header{} }
func (pipe) WriteHeader(int)     {}
func (pipe) Flush()              {}

// viewer is a client with an open stream.
type viewer struct {
	rig   *rig
	id    string
	next  func() (trace.Record, error, bool)
	leave func()
}

func (r *rig) connect(query string) *viewer {
	ctx, cancel := context.WithCancel(r.t.Context())
	in, out := io.Pipe()
	go func() {
		r.ServeHTTP(pipe{out}, request(ctx, "GET", "/stream"+query, ""))
		_ = out.Close()
	}()
	v := newViewer(r.t, in)
	v.rig, v.leave = r, cancel
	return v
}

func newViewer(t *testing.T, stream io.ReadCloser) *viewer {
	t.Cleanup(func() { _ = stream.Close() })
	in := bufio.NewReaderSize(stream, 64<<10)
	line, _ := in.ReadString('\n')
	var header struct{ Client string }
	if err := json.Unmarshal([]byte(line), &header); err != nil || header.Client == "" {
		t.Fatalf("the stream begins with %q", line)
	}
	next, stop := iter.Pull2(trace.Read(io.MultiReader(strings.NewReader(line), in)))
	t.Cleanup(stop)
	return &viewer{id: header.Client, next: next}
}

// until reads up to a record of the given kind, and returns all that it read.
func (v *viewer) until(t *testing.T, kind trace.Kind) (records []trace.Record) {
	t.Helper()
	for {
		r, err, ok := v.next()
		if err != nil || !ok {
			t.Fatalf("the stream ended before %s, with %v, after %v", kind, err, records)
		}
		if records = append(records, r); r.Kind == kind {
			return records
		}
	}
}

// expect reads up to a record of the given kind, and compares the text of the last few.
func (v *viewer) expect(t *testing.T, kind trace.Kind, want ...string) {
	t.Helper()
	records := v.until(t, kind)
	var got []string
	for _, r := range records[max(len(records)-len(want), 0):] {
		got = append(got, strings.Join(strings.Fields(r.String()), " "))
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func (v *viewer) breakAt(status int, breakpoints string) string {
	v.rig.t.Helper()
	return v.rig.expect(status, "PUT", "/clients/"+v.id+"/breakpoints", `{"breakpoints":[`+breakpoints+`]}`)
}

func (v *viewer) ask(status int, command string) {
	v.rig.t.Helper()
	v.rig.expect(status, "POST", "/clients/"+v.id+"/"+command, fmt.Sprintf(`{"instance":%d}`, v.rig.id))
}
