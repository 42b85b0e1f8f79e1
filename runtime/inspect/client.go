package inspect

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/stgen/stgen/runtime/trace"
)

// The limits, which docs/inspect.md states.
const (
	maxWaiting     = 8192
	maxRemovals    = 1 << 16 // which are never lost, and so could pile up
	maxClients     = 16
	maxBreakpoints = 1024
	maxBody        = 1 << 20
	maxSilence     = 5 * time.Second
	maxWrite       = 30 * time.Second
	maxMentions    = 100
	maxChanges     = 64
	maxTag         = 256
	maxAnswerWait  = 200 * time.Millisecond // for an instance's owner
)

// client is one stream.
type client struct {
	id          string
	watchesAll  bool
	seats       map[int]*seat // by instance
	breakpoints map[breakpoint]bool
	end         context.CancelFunc

	queue    []trace.Record // one with no kind stands for its instance's description
	behind   map[*seat]struct{}
	removals int // in the queue
	ready    chan struct{}
}

// admit makes a client that watches the given instances, or all if there are none.
func (h *Handler) admit(ids []string, end context.CancelFunc, after *chores) (*client, *failure) {
	switch {
	case h.closed:
		return nil, fail(http.StatusServiceUnavailable, "the handler is closed")
	case len(h.clients) >= maxClients:
		return nil, fail(http.StatusServiceUnavailable, "there are already %d clients", maxClients)
	}
	c := &client{
		id: rand.Text(), end: end,
		seats: map[int]*seat{}, behind: map[*seat]struct{}{}, ready: make(chan struct{}, 1),
	}
	if failed := h.watchOnly(c, ids, after); failed != nil {
		return nil, failed
	}
	h.clients[c.id] = c
	return c, nil
}

// watchOnly has a client watch the given instances and no others, or all if there are none.
func (h *Handler) watchOnly(c *client, ids []string, after *chores) *failure {
	wanted := maps.Clone(h.entries)
	if len(ids) > 0 {
		clear(wanted)
	}
	for _, id := range ids {
		e, failed := h.entryOf(id)
		if failed != nil {
			return failed
		}
		wanted[e.instance.ID] = e
	}
	for id, s := range c.seats {
		if s.holds && wanted[id] == nil {
			return fail(http.StatusConflict, "%q is held, and would be let go; continue it first", s.watch.entry.instance.Name)
		}
	}
	c.watchesAll = len(ids) == 0
	for id, s := range c.seats {
		if wanted[id] == nil {
			s.sayLast(trace.Gap)
			h.unsubscribe(s, after)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(wanted)) {
		if c.seats[id] == nil {
			h.subscribe(c, wanted[id], after)
		}
	}
	return nil
}

func (h *Handler) serveWatched(w http.ResponseWriter, r *http.Request) *failure {
	var body struct {
		Instances []int `json:"instances"`
	}
	return h.command(w, r, &body, func(c *client, after *chores) *failure {
		var ids []string
		for _, id := range body.Instances {
			ids = append(ids, strconv.Itoa(id))
		}
		return h.watchOnly(c, ids, after)
	})
}

func (h *Handler) entryOf(id string) (*entry, *failure) {
	number, err := strconv.Atoi(id)
	if err != nil {
		return nil, fail(http.StatusBadRequest, "%.40q is not the number of an instance", id)
	}
	if e := h.entries[number]; e != nil {
		return e, nil
	}
	return nil, fail(http.StatusNotFound, "there is no instance %d", number)
}

// dismiss ends a client's stream, and with that its breakpoints and holds. It may be done twice.
func (h *Handler) dismiss(c *client, after *chores) {
	delete(h.clients, c.id)
	for _, s := range c.seats {
		h.unsubscribe(s, after)
	}
	c.end()
}

func (c *client) push(records ...trace.Record) {
	c.queue = append(c.queue, records...)
	c.nudge()
}

func (c *client) nudge() {
	select {
	case c.ready <- struct{}{}:
	default:
	}
}

// take returns what waits for a client.
func (h *Handler) take(c *client) []trace.Record {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range slices.SortedFunc(maps.Keys(c.behind), func(a, b *seat) int {
		return cmp.Compare(a.watch.entry.instance.ID, b.watch.entry.instance.ID)
	}) {
		s.catchUp()
	}
	queue := c.queue
	c.queue, c.removals = nil, 0
	return queue
}
