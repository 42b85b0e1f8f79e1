package trace

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// String says what happened, in one line that is safe to print on a terminal. It leaves out the instance and the time.
// Its wording may change: programs should read the fields.
func (r Record) String() string {
	return oneLine(fmt.Sprintf("%-9s %s%s", r.Kind, r.details(), r.manner()))
}

func (r Record) details() string {
	switch r.Kind {
	case Attached:
		return r.Status + prefixed(" in ", r.leavesText())
	case Started:
		return "at " + r.State
	case Ended:
		return r.Status + prefixed(": ", r.Error)
	case Settled:
		return "in " + r.leavesText()
	case Refused:
		return r.State + ": " + r.why()
	case Scored:
		return fmt.Sprintf("%s: utility %.6g", r.State, r.Utility)
	case Requested:
		return fmt.Sprintf("%s, with priority %d", cmp.Or(r.State, "a state that the tree does not have"), r.Priority)
	case Followed:
		return r.transitionText() + r.eventNumber()
	case Declined:
		return r.transitionText() + r.eventNumber() + ": " + r.why()
	case Timer:
		return r.transitionText() + r.eventNumber() + ": due in " + r.Delay.String()
	case Taken:
		return r.winnerText()
	case Finished:
		return r.stepText() + " " + r.Status + prefixed(": ", r.Error)
	case Completed, Done, Joined:
		return r.State + " " + r.Status + prefixed(": ", r.Error)
	case Data:
		return r.stepText() + " " + r.fieldsText()
	case Received:
		return r.Event.String()
	case Handled:
		return r.Event.String() + " in " + r.State
	case Dropped:
		return r.Event.String() + ": " + r.why()
	case Limit:
		return "five transitions in a row; the tick ends in " + r.State
	case Tuned:
		return r.tuningText() + prefixed(", in vain: ", r.Error)
	case Gap:
		return "the recording breaks off here"
	case Lost:
		return strconv.Itoa(r.Count) + " records that the client was too slow for"
	case Held:
		return r.why() + prefixed(" at ", cmp.Or(r.transitionText(), r.State))
	default:
		return r.waitDetails()
	}
}

// waitDetails is details for the records of things that wait.
func (r Record) waitDetails() string {
	switch r.Kind {
	case Deferred, Recalled, LetGo:
		return r.Event.String() + " in " + r.State
	case Waiting, PutOff, Waited, GivenUp, Overtaken:
		return r.winnerText() + ": " + r.waitText()
	case Follower:
		return "the tree takes no transition of its own"
	case Leader:
		return "the tree takes its own transitions again"
	default:
		return r.State
	}
}

// waitText says what a way out means for the record's transition.
func (r Record) waitText() string {
	wayOut := "the way out of " + r.Leaving
	switch r.Kind {
	case Waiting:
		return "held until " + wayOut + " finishes"
	case PutOff:
		return "another is held for " + wayOut
	case Waited:
		return wayOut + " has finished"
	case Overtaken:
		return "it is no longer held for " + wayOut
	default:
		return "its destination can no longer be selected"
	}
}

func (r Record) winnerText() string {
	return cmp.Or(r.transitionText(), r.why()) + r.eventNumber() + prefixed(" -> ", r.To)
}

func (r Record) leavesText() string { return cmp.Or(strings.Join(r.Leaves, ", "), r.State) }

func (r Record) manner() string {
	switch {
	case r.Sustained:
		return " (sustained)"
	case r.Restored:
		return " (restored)"
	case r.Resumed:
		return " (resumed)"
	case r.Earlier:
		return " (earlier)"
	}
	return ""
}

var reasonTexts = map[Reason]string{
	ReasonDisabled:        "it is disabled",
	ReasonUnselectable:    "it is unselectable",
	ReasonCooldown:        "it is cooling down",
	ReasonNoUtility:       "its utility is 0",
	ReasonNoChild:         "none of its children can be selected",
	ReasonNothingToFollow: "none of its transitions can be followed",
	ReasonUnreachable:     "its destination cannot be selected",
	ReasonAlreadyThere:    "its target is already active",
	ReasonNotHeld:         "its conditions have not held for long enough",
	ReasonTimerSet:        "its timer is already set",
	ReasonRequest:         "a request",
	ReasonRoot:            "the return to the root, as no transition followed the completion",
	ReasonUnclaimed:       "no transition took it",
	ReasonDelayed:         "it set a timer, which keeps a copy",
	ReasonOvertaken:       "a younger event changed the path",
	ReasonStuck:           "it was carried over the transition limit twice",
	ReasonEnded:           "the tree ended",
	ReasonQueueFull:       "the queue was full",
	ReasonFollower:        "the tree is a follower",
	ReasonHoldOvertaken:   "the transition that it waited behind was overtaken",
	ReasonNoRoom:          "there is no room to defer another event",
	ReasonBehind:          "another transition is held for a way out",
	ReasonLinkEnd:         "the end of a link, as no transition followed the completion",
	ReasonForced:          "a change forced from outside",
	ReasonWayOut:          "the way out",
}

func (r Record) why() string {
	switch r.Reason {
	case ReasonCondition:
		return "`" + r.Condition + "` is false"
	case ReasonNeedsEvent:
		return "it needs an event of type " + r.shape().state(r.State).EnterOn
	default:
		return cmp.Or(reasonTexts[r.Reason], string(r.Reason))
	}
}

// transitionText names the record's transition and its state, or is "".
func (r Record) transitionText() string {
	if r.Transition == 0 {
		return ""
	}
	return r.State + " " + r.transitionName()
}

func (r Record) transitionName() string {
	shape := r.shape()
	shape.index()
	if t := shape.transitions[r.Transition]; t != nil {
		return t.Text
	}
	return "transition " + strconv.Itoa(r.Transition)
}

func (r Record) stepText() string { return r.State + prefixed(" ", r.stepName()) }

// stepName is "" for a step whose fields say it all.
func (r Record) stepName() string {
	shape := r.shape()
	shape.index()
	switch step := shape.steps[r.Step]; {
	case r.Step == 0:
		return ""
	case step == nil:
		return "step " + strconv.Itoa(r.Step)
	case step.Kind == "variables" || step.Kind == "payload":
		return ""
	default:
		return step.Name
	}
}

func (r Record) fieldsText() string {
	parts := make([]string, len(r.Fields))
	for i, f := range r.Fields {
		parts[i] = f.Name + ": " + f.Value
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func (r Record) eventNumber() string {
	if r.Event == nil {
		return ""
	}
	return " on event " + strconv.FormatInt(r.Event.ID, 10)
}

// String describes the event, as in: event 3 game.Hit{Damage: 5} tagged "melee" from "orc".
func (e *Event) String() string {
	if e == nil {
		return "no event"
	}
	text := "event " + strconv.FormatInt(e.ID, 10) + prefixed(" ", e.Type)
	switch {
	case e.Payload == "" || strings.HasPrefix(e.Payload, "{"):
		text += e.Payload
	case strings.HasPrefix(e.Payload, e.Type):
		text += e.Payload[len(e.Type):]
	default:
		text += "(" + e.Payload + ")"
	}
	if e.Tag != "" {
		text += " tagged " + strconv.Quote(e.Tag)
	}
	if e.Origin != "" {
		text += " from " + strconv.Quote(e.Origin)
	}
	return text
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// oneLine joins lines with a space, and escapes what a terminal would act on.
func oneLine(text string) string {
	var line strings.Builder
	for part := range strings.Lines(text) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		for _, c := range strings.TrimSpace(part) {
			if unicode.IsPrint(c) {
				line.WriteRune(c)
			} else {
				line.WriteString(strings.Trim(strconv.QuoteRune(c), "'"))
			}
		}
	}
	return line.String()
}
