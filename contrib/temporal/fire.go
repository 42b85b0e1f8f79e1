package sttemporal

// question is an event whose sender waits to hear what came of it.
type question struct {
	fire     func() error
	err      error
	answered bool
	heard    bool
}

// answer takes a step towards answering the oldest question, and says whether there is one.
func (h *host) answer() bool {
	if len(h.asked) == 0 {
		return false
	}
	h.streak = 0
	if h.clock.owed > 0 && !h.tree.IsPaused() {
		h.tick() // the event's own tick takes no time
		return true
	}
	q := h.asked[0]
	h.asked = h.asked[1:]
	q.err, q.answered = q.fire(), true
	// The sender goes on first, and so sees the tree as its event has left it.
	_ = awaitPatiently(h.ctx, func() bool { return q.heard })
	return true
}
