package snapshot

import (
	"strings"
	"time"

	"github.com/stgen/stgen/internal/engine"
)

func (r *restorer) fitWaits(state engine.StateID, waits []waitRecord, label string) error {
	var transitions []transitionRecord
	for _, saved := range waits {
		transitions = append(transitions, saved.transitionRecord)
	}
	for i, found := range r.names.transitions(state, transitions...) {
		saved, id := waits[i], found.at
		if id == 0 {
			if what := saved.holding(); what != "" {
				r.report.lose("%s: %s of %s", label, what, saved.transitionRecord)
			}
			continue
		}
		// An OnTimeout or OnTime that holds nothing has fired, and so keeps the one that it is taken for from being set.
		if found.guessed && (saved.holding() != "" || strings.HasPrefix(saved.Transition, triggerWords[engine.OnTime])) {
			r.report.doubt("%s: %s %s", label, saved.transitionRecord, takenForAnEdit)
		}
		since, err := r.past(saved.HeldSince)
		if err != nil {
			return err
		}
		w := engine.WaitImage{
			Due: (*time.Duration)(saved.Due), Period: time.Duration(saved.Period), HeldSince: since,
			Marked: saved.Marked, TimerStands: saved.TimerStands, MarkStands: saved.MarkStands,
		}
		if saved.Trigger != nil {
			trigger, err := r.fitEvent(*saved.Trigger, label, "the event that "+saved.Transition+" keeps")
			if err != nil {
				return err
			}
			w.Trigger = &trigger
		}
		r.image.Waits[id] = w
	}
	return nil
}

func (t transitionRecord) String() string {
	text := strings.TrimSpace(t.Transition + " " + t.Target)
	if t.Repeat > 0 {
		return text + " (again)"
	}
	return text
}

// holding names what a wait holds, if anything.
func (w waitRecord) holding() string {
	switch {
	case w.Due != nil:
		return "timer"
	case w.HeldSince != nil:
		return "count"
	case w.Marked, w.MarkStands:
		return "mark"
	}
	return ""
}

func (r *restorer) fitRequests(requests []requestRecord) error {
	for _, saved := range requests {
		priority, err := parsePriority(saved.Priority)
		if err != nil {
			return err
		}
		q := engine.RequestImage{To: r.names.find(saved.To), Priority: priority}
		if saved.By != nil {
			q.Step = r.tree.nodes.id[r.names.place(*saved.By)]
		}
		_, makerIsHere := r.image.Nodes[q.Step]
		if q.To == 0 && saved.To != "" || saved.By != nil && !makerIsHere {
			r.report.lose("%s: request", r.names.label(saved.To))
		} else {
			r.image.Requests = append(r.image.Requests, q)
		}
	}
	return nil
}

func parsePriority(saved whole) (int8, error) {
	if whole(int8(saved)) != saved {
		return 0, damaged("%d is not a priority", saved)
	}
	return int8(saved), nil
}

func (r *restorer) fitBroadcasts(broadcasts []placeRecord) {
	for _, saved := range broadcasts {
		if id := r.tree.delegates.id[r.names.place(saved)]; id != 0 {
			r.image.Broadcasts = append(r.image.Broadcasts, id)
		} else {
			r.report.lose("%s: broadcast of %s", r.names.label(saved.State), saved.Name)
		}
	}
}
