package snapshot

import (
	"reflect"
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
		w := engine.WaitImage{Due: (*time.Duration)(saved.Due), Period: time.Duration(saved.Period), HeldSince: since, Marked: saved.Marked}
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
	case w.Marked:
		return "mark"
	}
	return ""
}

func (r *restorer) fitHistory(history []pastRecord) error {
	for _, saved := range history {
		exited, err := r.past(saved.Exited)
		if err != nil {
			return err
		}
		past, label := engine.Past{State: r.names.find(saved.State), Exited: exited}, r.names.label(saved.State)
		if past.State == 0 && exited != nil {
			r.report.lose("%s: cooldown", label)
		}
		if saved.Back != "" {
			// Back would try the states above its target too.
			if past.Before = r.names.find(saved.Back); past.Before == 0 || past.State == 0 {
				past.Before = r.names.findNearest(saved.Back)
				r.report.lose("%s: way back to %s", label, saved.Back)
			}
		}
		if past.State != 0 {
			r.image.Pasts = append(r.image.Pasts, past)
		}
	}
	return nil
}

func (r *restorer) fitRequests(requests []requestRecord) error {
	for _, saved := range requests {
		q := engine.RequestImage{To: r.names.find(saved.To), Priority: int8(saved.Priority)}
		if whole(q.Priority) != saved.Priority {
			return damaged("%d is not a priority", saved.Priority)
		}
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

func (r *restorer) fitBroadcasts(broadcasts []placeRecord) {
	for _, saved := range broadcasts {
		if id := r.tree.delegates.id[r.names.place(saved)]; id != 0 {
			r.image.Broadcasts = append(r.image.Broadcasts, id)
		} else {
			r.report.lose("%s: broadcast of %s", r.names.label(saved.State), saved.Name)
		}
	}
}

func (r *restorer) fitEvents(events []eventRecord) error {
	if len(events) > engine.MaxEvents+1 { // the event of a Fire is let in even while others fill the queue
		return damaged("it holds more than %d events", engine.MaxEvents)
	}
	for _, saved := range events {
		e, err := r.fitEvent(saved, rootPath, "a waiting event")
		if err != nil {
			return err
		}
		r.image.Events = append(r.image.Events, e)
	}
	return nil
}

func (r *restorer) fitEvent(saved eventRecord, owner, name string) (engine.EventImage, error) {
	tag, tagOK := decodeText(saved.Tag)
	origin, originOK := decodeText(saved.Origin)
	e := engine.EventImage{Tag: tag, Origin: origin, Carried: saved.Carried}
	if !tagOK && saved.Tag != nil || !originOK && saved.Origin != nil {
		return e, damaged("the tag or the origin of an event is not text")
	}
	for _, fired := range saved.Fired {
		found := r.names.transitions(r.names.find(fired.State), fired.transitionRecord)[0]
		if found.at != 0 {
			e.Fired = append(e.Fired, found.at)
		}
		if found.guessed {
			r.report.doubt("%s: %s %s", r.names.label(fired.State), fired.transitionRecord, takenForAnEdit)
		}
	}
	payload, err := r.decode(reflect.TypeFor[any](), saved.Payload, owner, name)
	e.Payload = payload.Interface()
	return e, err
}
