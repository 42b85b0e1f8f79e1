package inspect

import (
	"net/http"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime/trace"
)

// scout follows the active states of an instance that no client watches. It leaves a busy instance after two ticks,
// to give it back its fast path. It stays with an idle one, which so need not be woken for the next count.
type scout struct {
	handler *Handler
	entry   *entry
	heard   bool
	ticks   int // since the last count
}

// Observe implements engine.Observer.
func (s *scout) Observe(in engine.Instance, n engine.Note) {
	if n.Kind != engine.Attached && n.Kind != engine.Settled {
		return
	}
	h, e := s.handler, s.entry
	h.mu.Lock()
	if n.Kind == engine.Settled {
		s.ticks++
	}
	s.heard, e.leaves = true, e.leaves[:0]
	for leaf := range in.Leaves {
		e.leaves = append(e.leaves, in.Tree.PathOf(leaf))
	}
	if e.scout == s && s.ticks > 1 {
		e.scout = nil
	}
	done := e.scout != s
	h.mu.Unlock()
	if done {
		in.Core.Detach(s)
	}
}

// sendScout sees that an instance's leaves are or will be known, and returns a scout that has yet to report.
func (h *Handler) sendScout(e *entry, after *chores) *scout {
	switch {
	case e.watch.hasHeard():
		return nil
	case e.scout == nil:
		s := &scout{handler: h, entry: e}
		e.scout = s
		*after = append(*after, func() { e.ref().Instance().Core.Attach(s) })
	case e.scout.heard:
		e.scout.ticks = 0
		return nil
	}
	return e.scout
}

func (e *entry) recallScout(after *chores) {
	if s := e.scout; s != nil {
		e.scout = nil
		*after = append(*after, func() { e.ref().Instance().Core.Detach(s) })
	}
}

// crowd says how many of a tree's instances are in each state.
type crowd struct {
	Count   int               `json:"count"`
	Unheard int               `json:"unheard"`
	States  map[string]*tally `json:"states"`

	parents map[*trace.Shape]map[string]string
}

type tally struct {
	Count     int       `json:"count"`
	Instances []mention `json:"instances"`

	last *entry // so that one with several leaves counts once in a state above them
}

func (h *Handler) serveCrowd(w http.ResponseWriter, r *http.Request) *failure {
	var entries []*entry
	awaited := map[*entry]*scout{}
	h.change(func(after *chores) {
		entries = h.instancesOf(r.PathValue("tree"))
		for _, e := range entries {
			if s := h.sendScout(e, after); s != nil {
				awaited[e] = s
			}
		}
	})
	if len(awaited) > 0 {
		time.Sleep(maxAnswerWait)
	}
	c := crowd{States: map[string]*tally{}, parents: map[*trace.Shape]map[string]string{}}
	h.mu.Lock()
	for _, e := range entries {
		if s := awaited[e]; s != nil && !s.heard {
			c.Unheard++
		}
		c.add(e)
	}
	h.mu.Unlock()
	answer(w, http.StatusOK, c)
	return nil
}

func (c *crowd) add(e *entry) {
	c.Count++
	if e.watch.hasHeard() {
		e.leaves = append(e.leaves[:0], e.watch.leaves...)
	}
	parents := c.parentsIn(e.instance.Shape)
	for _, leaf := range e.leaves {
		for path := leaf; path != ""; path = parents[path] {
			if c.States[path] == nil {
				c.States[path] = &tally{}
			}
			c.States[path].add(e)
		}
	}
}

func (c *crowd) parentsIn(shape *trace.Shape) map[string]string {
	if c.parents[shape] == nil {
		c.parents[shape] = map[string]string{}
		for _, s := range shape.States {
			c.parents[shape][s.Path] = s.Parent
		}
	}
	return c.parents[shape]
}

func (t *tally) add(e *entry) {
	if t.last == e {
		return
	}
	t.last = e
	if t.Count++; t.Count <= maxMentions {
		t.Instances = append(t.Instances, e.mention())
	}
}
