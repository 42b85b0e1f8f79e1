package engine

import "fmt"

// answer is the fate of an event, on its way to a sender on another goroutine.
type answer struct {
	to   chan<- error
	fate error
}

// fates can hold both, for an event that has set a timer is dropped afterwards.
type fates uint8

const (
	wasTaken fates = 1 << iota
	wasDropped
)

// decide tells whoever asks about an event what has become of it: nil if a transition has taken or timed it, and
// ErrUnhandled if it is dropped. The first fate stands. An event that only waits has none yet.
func (c *Core) decide(e *Event, fate error) {
	if e.asked {
		met := wasTaken
		if fate != nil {
			met = wasDropped
		}
		e.asked = false
		c.mail.Load().fired |= met
	}
	if e.reply != nil {
		x := c.extras()
		x.answers, e.reply = append(x.answers, answer{e.reply, fate}), nil
		c.flags |= unsettled
	}
}

// forgetAsker is for the end of a Fire whose event is kept, and so has no fate yet.
func (c *Core) forgetAsker() {
	if x := c.peekExtras(); x != nil && x.askedAndKept != nil {
		x.askedAndKept.asked, x.askedAndKept = false, nil
	}
}

// sendAnswers lets the senders go on, as the call into the engine ends.
func (c *Core) sendAnswers() {
	if x := c.peekExtras(); x != nil && len(x.answers) > 0 {
		for _, a := range x.answers {
			a.to <- a.fate
		}
		clear(x.answers)
		x.answers = x.answers[:0]
	}
}

// retractAnswers keeps senders from hearing that all went well in a tick that a panic has cut short.
func (c *Core) retractAnswers() {
	if x := c.peekExtras(); x != nil {
		for i, a := range x.answers {
			if a.fate == nil {
				x.answers[i].fate = fmt.Errorf("%w: %w", ErrNotRunning, c.Err())
			}
		}
	}
}
