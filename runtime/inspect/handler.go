// Package inspect lets a debugger, such as "stgen studio", watch the trees of a running program and stop them at
// breakpoints, and tune them if the program allows that. A program mounts its [Handler] by choice, as it would pprof.
//
// Whoever has the token can read node data and stop trees, so serve it on loopback or behind TLS.
package inspect

import (
	"crypto/rand"
	"crypto/sha256"
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

// Handler lists instances, streams their records, and holds them at breakpoints. Its methods are safe from any
// goroutine. Its routes begin at "/", so mount it with [http.StripPrefix].
type Handler struct {
	token  *[sha256.Size]byte // nil refuses everyone
	routes *http.ServeMux
	run    string // tells a client that the program has restarted, and its instances are new ones

	mu      sync.Mutex // guards all below, and all that they lead to
	let     sync.Cond  // a tree has been released
	entries map[int]*entry
	clients map[string]*client
	closed  bool
	tunable bool
}

// entry is an instance on the list.
type entry struct {
	instance *trace.Instance
	machine  runtime.Machine
	options  []trace.Option
	watch    *watch   // nil unless some client watches
	scout    *scout   // nil unless it is being counted
	leaves   []string // as its last scout saw them
	changes  int      // that wait for its owner
}

func (e *entry) ref() engine.Ref { return engine.Ref(e.machine.Stgen()) }

// New returns a handler that answers only requests with the header "Authorization: Bearer " and the token.
// With an empty token it answers none.
func New(token string) *Handler {
	h := &Handler{run: rand.Text(), entries: map[int]*entry{}, clients: map[string]*client{}}
	if token != "" {
		h.token = new(sha256.Sum256([]byte(token)))
	}
	h.let.L = &h.mu
	h.routes = h.newRoutes()
	return h
}

// Add lists an instance, and keeps it from being collected, until remove is called. It is traced, with the given
// options, only while a client watches it.
func (h *Handler) Add(m runtime.Machine, options ...trace.Option) (remove func()) {
	e := &entry{instance: trace.Describe(m, options...), machine: m, options: slices.Clone(options)}
	h.change(func(after *chores) {
		h.entries[e.instance.ID] = e
		for _, c := range h.clients {
			if c.watchesAll {
				h.subscribe(c, e, after)
			}
		}
	})
	return func() {
		h.change(func(after *chores) {
			delete(h.entries, e.instance.ID)
			e.recallScout(after)
			for e.watch != nil {
				s := e.watch.seats[0]
				s.release()
				s.sayLast(trace.Removed)
				h.unsubscribe(s, after)
			}
		})
	}
}

// Close ends every stream, and so releases every tree. Later streams are refused.
// Call it before http.Server.Shutdown, which would wait for them.
func (h *Handler) Close() {
	h.change(func(after *chores) {
		h.closed = true
		for _, c := range h.clients {
			h.dismiss(c, after)
		}
	})
}

// chores are done once the lock is free: attaching and detaching call the host's wake function.
type chores []func()

// change runs an edit under the lock, and then the chores that it left.
func (h *Handler) change(edit func(after *chores)) {
	var after chores
	func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		edit(&after)
	}()
	h.let.Broadcast()
	for _, chore := range after {
		chore()
	}
}

// listed returns the entries, oldest first.
func (h *Handler) listed() []*entry {
	all := make([]*entry, 0, len(h.entries))
	for _, id := range slices.Sorted(maps.Keys(h.entries)) {
		all = append(all, h.entries[id])
	}
	return all
}

// instancesOf returns the entries of the trees with a name, oldest first.
func (h *Handler) instancesOf(tree string) []*entry {
	return slices.DeleteFunc(h.listed(), func(e *entry) bool { return e.instance.Shape.Name != tree })
}
