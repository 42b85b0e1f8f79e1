package sttemporal

import (
	"fmt"
	"strings"

	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/workflow"

	"github.com/stgen/stgen/internal/durable"
	"github.com/stgen/stgen/runtime"
)

// State is the answer to [StateQuery].
type State struct {
	Path    string `json:"path"`              // as runtime.Path gives it; "" once the tree has ended
	Status  string `json:"status"`            // as runtime.Status prints
	Refused string `json:"refused,omitempty"` // why the last signal that could not become an event could not

	// Leaves has the paths of all the active leaves, with spaces between, if regions are active. Path is then that of
	// the parallel state which holds them.
	Leaves string `json:"leaves,omitempty"`
	// Deferred counts the events that the tree keeps for later.
	Deferred int `json:"deferred,omitempty"`

	// Dropped counts the events that no transition took, in this run and earlier ones, and the signals that came too
	// late for a tree that has ended.
	Dropped int `json:"dropped,omitempty"`
	// LastDropped describes the last of them, without its payload.
	LastDropped string `json:"lastDropped,omitempty"`
	// Waiting says what keeps the run open, once its tree has ended or it is due to continue as new.
	Waiting string `json:"waiting,omitempty"`
}

func (h *host) state() (State, error) {
	s := State{
		Path: runtime.Path(h.tree), Status: h.tree.Status().String(), Refused: h.inbox.refused,
		Dropped: h.drops.count, LastDropped: h.drops.last, Deferred: durable.Deferred(h.tree),
	}
	if leaves := h.leaves(); leaves != s.Path {
		s.Leaves = leaves
	}
	ended := !h.tree.IsRunning()
	if ended && h.inbox.len() > 0 {
		s.Dropped, s.LastDropped = s.Dropped+h.inbox.len(), "a signal: "+treeEnded
	}
	if ended || !h.retired && h.wantsToContinue(true) {
		s.Waiting = strings.Join(h.obstacles(), ", and ")
	}
	return s, nil
}

func (h *host) leaves() string { return strings.Join(runtime.Paths(h.tree), " ") }

func (h *host) obstacles() (all []string) {
	if !workflow.AllHandlersFinished(h.ctx) {
		all = append(all, "for an update handler to return")
	}
	if h.jobs.anyRunning() {
		all = append(all, "for an activity to end")
	}
	if h.tree.IsPaused() && h.inbox.size() > maxCarried {
		all = append(all, "for the paused tree to take its signals")
	}
	return all
}

const treeEnded = "the tree had ended"

// drops tells of the events that no transition took.
type drops struct {
	log   log.Logger
	count int
	last  string
}

func (d *drops) add(drop durable.Drop) {
	what, why := "an event", "no transition took it in "+drop.Path
	if drop.Type != nil {
		what += " of type " + nameOf(drop.Type)
	}
	if drop.Tag != "" {
		what += fmt.Sprintf(" tagged %.100q", drop.Tag)
	}
	if drop.Origin != "" {
		what += fmt.Sprintf(" from %.100q", drop.Origin)
	}
	if drop.Ended {
		why = treeEnded
	}
	d.count, d.last = d.count+1, what+": "+why
	d.log.Warn("An event was dropped", "Event", what, "Reason", why)
}
