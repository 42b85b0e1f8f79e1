package inspect

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// route answers a request, unless it returns a failure.
type route func(http.ResponseWriter, *http.Request) *failure

type failure struct {
	status int
	Error  string `json:"error"`
}

func fail(status int, format string, args ...any) *failure {
	return &failure{status, fmt.Sprintf(format, args...)}
}

func (serve route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if failed := serve(w, r); failed != nil {
		answer(w, failed.status, failed)
	}
}

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client has gone
}

// ServeHTTP answers a request that has the token.
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if !h.admits(r) {
		w.Header().Set("WWW-Authenticate", "Bearer")
		answer(w, http.StatusUnauthorized, failure{Error: `this needs the header "Authorization: Bearer TOKEN", with the program's token`})
		return
	}
	if !strings.HasPrefix(r.URL.Path, "/") { // the prefix that was stripped ended in a slash
		r = r.Clone(r.Context())
		r.URL.Path, r.URL.RawPath = "/"+r.URL.Path, ""
	}
	h.routes.ServeHTTP(w, r)
}

func (h *Handler) admits(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	given := sha256.Sum256([]byte(token))
	return h.token != nil && strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(given[:], h.token[:]) == 1
}

func (h *Handler) newRoutes() *http.ServeMux {
	mux := http.NewServeMux()
	handle := func(method, pattern string, serve route) {
		mux.Handle(pattern, route(func(w http.ResponseWriter, r *http.Request) *failure {
			if r.Method != method {
				w.Header().Set("Allow", method)
				return fail(http.StatusMethodNotAllowed, "%s takes %s", pattern, method)
			}
			return serve(w, r)
		}))
	}
	handle(http.MethodGet, "/instances", h.serveInstances)
	handle(http.MethodGet, "/instances/{instance}", h.serveShape)
	handle(http.MethodGet, "/instances/{instance}/params", h.serveParams)
	handle(http.MethodPost, "/instances/{instance}/tune", h.serveTune)
	handle(http.MethodPost, "/trees/{tree}/tune", h.serveTune)
	handle(http.MethodGet, "/trees/{tree}/crowd", h.serveCrowd)
	handle(http.MethodGet, "/program", h.serveProgram)
	handle(http.MethodGet, "/stream", h.serveStream)
	handle(http.MethodPut, "/clients/{client}/instances", h.serveWatched)
	handle(http.MethodPut, "/clients/{client}/breakpoints", h.serveBreakpoints)
	handle(http.MethodPost, "/clients/{client}/step", h.serveResume(true))
	handle(http.MethodPost, "/clients/{client}/continue", h.serveResume(false))
	mux.Handle("/", route(func(_ http.ResponseWriter, r *http.Request) *failure {
		return fail(http.StatusNotFound, "there is no route %.200q; try /instances, and mount the handler with http.StripPrefix", r.URL.Path)
	}))
	return mux
}

// routesVersion is that of the routes and their answers. A stream's header has that of its own format.
const routesVersion = 1

func (h *Handler) serveInstances(w http.ResponseWriter, _ *http.Request) *failure {
	type listing struct {
		mention
		Tree string `json:"tree"`
		Held bool   `json:"held,omitempty"`
	}
	list := struct {
		Version   int       `json:"version"`
		Instances []listing `json:"instances"`
	}{routesVersion, []listing{}}
	h.mu.Lock()
	for _, e := range h.listed() {
		list.Instances = append(list.Instances, listing{e.mention(), e.instance.Shape.Name, e.watch.isHeld()})
	}
	h.mu.Unlock()
	answer(w, http.StatusOK, list)
	return nil
}

// mention names an instance in an answer.
type mention struct {
	Instance int    `json:"instance"`
	Name     string `json:"name"`
}

func (e *entry) mention() mention { return mention{e.instance.ID, e.instance.Name} }

func (h *Handler) serveProgram(w http.ResponseWriter, r *http.Request) *failure {
	asker, held := r.URL.Query().Get("client"), map[int]mention{}
	h.mu.Lock()
	for _, c := range h.clients {
		for id, s := range c.seats {
			if s.holds && c.id != asker {
				held[id] = s.watch.entry.mention()
			}
		}
	}
	program := struct {
		Tuning bool      `json:"tuning"`
		Held   []mention `json:"held"`
	}{h.tunable, []mention{}}
	h.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(held)) {
		program.Held = append(program.Held, held[id])
	}
	answer(w, http.StatusOK, program)
	return nil
}

func (h *Handler) serveShape(w http.ResponseWriter, r *http.Request) *failure {
	h.mu.Lock()
	e, failed := h.entryOf(r.PathValue("instance"))
	h.mu.Unlock()
	if failed == nil {
		answer(w, http.StatusOK, e.instance.Shape)
	}
	return failed
}

func readBody(w http.ResponseWriter, r *http.Request, body any) *failure {
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if errors.As(err, new(*http.MaxBytesError)) {
		return fail(http.StatusRequestEntityTooLarge, "the body is larger than the limit of %d MiB", maxBody>>20)
	} else if err == nil {
		err = json.Unmarshal(data, body)
	}
	if err != nil {
		return fail(http.StatusBadRequest, "the body is not the JSON that this route takes: %v", err)
	}
	return nil
}

// command reads a request's body, and then acts for its client under the lock.
func (h *Handler) command(w http.ResponseWriter, r *http.Request, body any, act func(*client, *chores) *failure) *failure {
	failed := readBody(w, r, body)
	if failed != nil {
		return failed
	}
	h.change(func(after *chores) {
		if c := h.clients[r.PathValue("client")]; c != nil {
			failed = act(c, after)
		} else {
			failed = fail(http.StatusNotFound, "there is no such client; a client lasts as long as its stream")
		}
	})
	if failed == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return failed
}
