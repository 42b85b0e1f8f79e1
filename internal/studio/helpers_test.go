package studio_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/studio"
	"github.com/stgen/stgen/internal/studio/view"
	"github.com/stgen/stgen/internal/testmodule"
)

const lamp = `package m

import (
	"example.com/m/shared"
	st "github.com/stgen/stgen/annotations"
)

//stgen:tree Lamp
func lamp() {
	st.State("Off", func() { // dark
		st.OnTag("press").Goto("On")
	})
	st.State("On", func() {
		shared.Blink()
	})
}
`

const lampModule = "-- lamp.go --\n" + lamp + `-- shared/shared.go --
package shared

import st "github.com/stgen/stgen/annotations"

//stgen:subtree
func Blink() { st.State("Lit", nil) }
`

// session is a studio that is serving a module of its own.
type session struct {
	*testing.T
	dir, host, token string
	stop             func()
}

func start(t *testing.T, archive string, patterns ...string) session {
	t.Helper()
	dir := testmodule.New(t, archive)
	server, err := studio.Listen(t.Context(), "127.0.0.1:0", compile.Config{Dir: dir, Patterns: patterns})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- server.Serve(ctx) }()
	stop := sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	address, err := url.Parse(server.URL())
	if err != nil {
		t.Fatal(err)
	}
	return session{t, dir, address.Host, address.Query().Get("token"), stop}
}

// send makes a request with the token, unless the headers, which come in pairs, say otherwise.
func (s session) send(route string, body any, headers ...string) (*http.Response, string) {
	s.Helper()
	method, path, _ := strings.Cut(route, " ")
	content, err := json.Marshal(body)
	s.must(err)
	request, err := http.NewRequestWithContext(s.Context(), method, "http://"+s.host+path, bytes.NewReader(content))
	s.must(err)
	request.Header.Set("Authorization", "Bearer "+s.token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	said, err := io.ReadAll(response.Body)
	s.must(err)
	s.must(response.Body.Close())
	return response, string(said)
}

// expect makes a request, and fails unless the answer has the status and holds the text.
func (s session) expect(status int, text, route string, body any, headers ...string) {
	s.Helper()
	if response, said := s.send(route, body, headers...); response.StatusCode != status || !strings.Contains(said, text) {
		s.Fatalf("%s %v: got %d %s, want %d with %q", route, headers, response.StatusCode, said, status, text)
	}
}

type project struct {
	view.Project
	Revision   int
	Outdated   bool
	Undo, Redo struct{ Title, Obstacle string }
}

// await returns the first revision that passes a test.
func (s session) await(test func(project) bool) (p project) {
	s.Helper()
	for {
		if response, said := s.send("GET /api/trees?after="+strconv.Itoa(p.Revision), nil); response.StatusCode == http.StatusOK {
			p = project{}
			if s.must(json.Unmarshal([]byte(said), &p)); test(p) {
				return p
			}
		}
	}
}

func (s session) project() project { return s.await(func(project) bool { return true }) }

// read returns "" for a file that is not there.
func (s session) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(s.dir, name))
	return string(content)
}

// write replaces a file in one step, so that the studio never sees half of it.
func (s session) write(name, content string) {
	s.Helper()
	s.must(compile.ReplaceFile(filepath.Join(s.dir, name), []byte(content)))
}

func (s session) expectFile(name, want string) {
	s.Helper()
	if got := s.read(name); got != want {
		s.Fatalf("%s is:\n%s\nwant:\n%s", name, got, want)
	}
}

func (s session) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

type object = map[string]any

func rename(d *view.Definition, state, name string) object {
	return object{"definition": d.ID, "version": d.Version, "action": "renameState", "state": state, "text": name, "title": "rename"}
}
