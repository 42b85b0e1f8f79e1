package snapshot

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/engine"
)

var winnerWords = []string{
	engine.ByCondition: "condition", engine.ByEvent: "event", engine.ByMark: "mark", engine.ByTimer: "timer",
	engine.ByRequest: "request", engine.ByReturn: "return", engine.ByEnd: "end",
}

// saveHold saves what waits for the way out of a state, if anything does.
func (s *saver) saveHold(at engine.StateID) (saved *holdRecord, err error) {
	i := slices.IndexFunc(s.image.Holds, func(h engine.HoldImage) bool { return h.At == at })
	if i < 0 {
		return nil, nil
	}
	h, path := s.image.Holds[i], s.tree.PathOf
	saved = &holdRecord{
		By: winnerWords[h.By], To: path(h.Target), Priority: whole(h.Priority), Spares: path(h.Keep), Leaf: path(h.To),
		Completing: path(h.Completing), Pending: s.verdict(h.Pending), Follows: h.Follows,
	}
	if h.Transition != 0 {
		saved.Transition = new(s.saveFired(h.Transition))
	}
	if h.Trigger != nil {
		if saved.Trigger, err = s.saveEvent(*h.Trigger); err != nil {
			return nil, fmt.Errorf("the event of the held %s: %w", saved, err)
		}
	}
	return saved, nil
}

func (h *holdRecord) String() string {
	switch {
	case h.Transition != nil:
		return h.Transition.String()
	case h.To != "":
		return "request for " + h.To
	}
	return "completion of " + h.Completing
}

func (r *restorer) fitHolds(states map[engine.StateID]*stateRecord) error {
	for i := range r.saved.states {
		state := &r.saved.states[i]
		if state.Held == nil {
			continue
		}
		label := r.names.label(state.State)
		if r.saved.isLeaf(i) {
			return damaged("%.200s holds a transition, but has no active way out", state.State)
		}
		h, err := r.fitHold(state.Held, label)
		if err != nil {
			return err
		}
		if h.At = r.names.find(state.State); states[h.At] == state && r.image.CanHold(r.Tree, h) {
			r.image.Holds = append(r.image.Holds, h)
		} else {
			r.report.lose("%s: held %s", label, state.Held)
			r.release(h, state.Held)
		}
	}
	return nil
}

func (r *restorer) fitHold(saved *holdRecord, label string) (h engine.HoldImage, err error) {
	by := slices.Index(winnerWords, saved.By)
	if by <= 0 || (saved.Transition != nil) != (by < int(engine.ByRequest)) || (saved.Pending != nil) != (saved.Completing != "") {
		return h, damaged("what %.200s holds is no transition, request or completion", label)
	}
	h = engine.HoldImage{
		By: engine.WinnerKind(by), Target: r.names.find(saved.To), Completing: r.names.find(saved.Completing), Follows: saved.Follows,
		Keep: r.names.findOrNearest(saved.Spares), To: r.names.findOrNearest(saved.Leaf),
	}
	var priorityErr error
	h.Priority, priorityErr = parsePriority(saved.Priority)
	if h.Completing != 0 {
		h.Pending, err = r.verdict(saved.Pending, label)
	} else if saved.Pending != nil {
		r.report.lose("%s: completion", r.names.label(saved.Completing))
	}
	if err := errors.Join(err, priorityErr); err != nil {
		return h, err
	}
	if saved.Transition != nil {
		h.Transition = r.findFired(*saved.Transition)
	}
	if saved.Trigger != nil {
		trigger, err := r.fitEvent(*saved.Trigger, label, "the event of the held "+saved.String())
		h.Trigger = &trigger
		return h, err
	}
	return h, nil
}

// release lets what set off a hold that is gone have another try. The engine does that for timers, marks and completions.
func (r *restorer) release(h engine.HoldImage, saved *holdRecord) {
	r.image.Unheld = true
	switch {
	case h.By == engine.ByRequest && h.Target != 0:
		r.image.Requests = append(r.image.Requests, engine.RequestImage{To: h.Target, Priority: h.Priority})
	case h.By == engine.ByEvent && h.Trigger != nil && !strings.Contains(saved.Transition.Transition, ".Share."): // others have had that
		r.released = append(r.released, *h.Trigger)
	}
}
