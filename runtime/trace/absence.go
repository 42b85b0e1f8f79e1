package trace

import (
	"fmt"
	"slices"
	"strings"
)

// tellAbsence says why a state is not active: how it was left or refused, what was chosen in its place, and what has
// become of each transition that leads to it.
func (s *story) tellAbsence(path string) {
	running := len(s.leaves) > 0
	if !running {
		s.say("%s is not active, because the tree is not running.", path)
	} else {
		s.say("%s is not active; the tree is in %s.", path, strings.Join(s.leaves, ", "))
	}
	exit := s.latestOf(Exited, path)
	if exit >= 0 {
		s.say("It was left in %s:", s.records[exit].when())
		s.quote(s.leadUpTo(exit))
	}
	refusal := s.latest(len(s.records), func(r Record) bool { return s.keptOut(r, path) })
	wait := s.latest(len(s.records), func(r Record) bool { return r.Leaving != "" && s.shape.holds(path, r.To) })
	switch entry := s.latestOf(Entered, path); {
	case wait > max(refusal, entry, exit) && s.records[wait].Kind != GivenUp:
		s.say("It was last selected by something that had to wait for a way out, in %s:", s.records[wait].when())
		s.quote(s.records[wait : wait+1])
	case refusal > entry:
		s.say("A selection last passed it over in %s:", s.records[refusal].when())
		s.quote(s.selectionAround(refusal))
	case exit < 0:
		s.say("No selection in the records has tried it.")
	}
	if running && exit < 0 && refusal < 0 && wait < 0 {
		s.tellRival(path)
	}
	if end := s.latestOf(Ended, ""); !running && end >= 0 {
		s.say("The tree ended in %s: %s", s.records[end].when(), s.records[end].details())
	}
	s.tellWaysIn(path)
}

// keptOut says whether a record is a verdict on a state, or on one above it, that is not known to have been entered.
func (s *story) keptOut(r Record, path string) bool {
	switch {
	case r.Kind == Refused && s.shape.state(r.State).IsRegion() && s.entersBeside(r.State, path):
		return true
	case r.Kind == Refused && r.Reason == ReasonNoChild:
		return r.State == path // else the verdict on the child says more
	case r.Kind == Scored:
		return r.State == path || s.shape.holds(r.State, path) && !s.isActive(r.State)
	}
	return r.Kind == Refused && s.shape.holds(r.State, path)
}

// entersBeside says whether two states lie in different regions of a state that is not active, so that neither region
// can be entered without the other.
func (s *story) entersBeside(one, other string) bool {
	for state := range s.shape.upFrom(one) {
		if s.shape.holds(state.Path, other) {
			break
		} else if state.IsRegion() && s.shape.holds(state.Parent, other) {
			return state.Parent != other && !s.isActive(state.Parent)
		}
	}
	return false
}

// selectionAround returns a refusal with those that caused it, or a utility with those that it was up against.
func (s *story) selectionAround(i int) []Record {
	verdict := s.records[i]
	outside := func(r Record) bool {
		return r.Tick != verdict.Tick || r.Kind != Refused && r.Kind != Scored && r.Kind != Declined
	}
	from, to := s.latest(i, outside)+1, i+1
	if verdict.Kind == Refused && verdict.Reason == ReasonNothingToFollow {
		return s.records[from:to]
	}
	top := verdict.State
	if verdict.Kind == Scored {
		top = s.shape.state(top).Parent
		for to < len(s.records) && !outside(s.records[to]) {
			to++
		}
		if to < len(s.records) && s.records[to].Kind == Selected {
			to++
		}
	}
	return slices.DeleteFunc(slices.Clone(s.records[from:to]), func(r Record) bool {
		return r.Kind == Declined || !s.shape.holds(top, r.State)
	})
}

// tellRival says what was chosen where the way to a state leaves the active path.
func (s *story) tellRival(path string) {
	var fork, rival string
	for state := range s.shape.upFrom(path) {
		if fork = state.Path; s.isActive(fork) {
			break
		}
	}
	for _, state := range s.shape.States {
		if state.Parent == fork && s.isActive(state.Path) {
			rival = state.Path
		}
	}
	if rival == "" {
		s.say("The path stops at %s, whose selection is %s.", fork, s.shape.state(fork).Select)
		s.tellEntry(fork)
		return
	}
	s.say("%s, whose selection is %s, has %s active instead.", fork, s.shape.state(fork).Select, rival)
	s.tellEntry(rival)
}

// leadsTo says whether a transition's target is a state, is below it, is above it and not active, or enters
// beside it.
func (s *story) leadsTo(t Transition, path string) bool {
	if s.shape.holds(path, t.Target) || s.shape.holds(t.Target, path) && !s.isActive(t.Target) || s.entersBeside(t.Target, path) {
		return true
	}
	if t.To != "NextSelectable" {
		return false
	}
	parent, later := s.shape.state(t.Target).Parent, false
	return slices.ContainsFunc(s.shape.States, func(other State) bool {
		later = later || other.Path == t.Target
		return later && other.Parent == parent && s.shape.holds(other.Path, path)
	})
}

// tellWaysIn lists the transitions that lead to a state from outside it.
func (s *story) tellWaysIn(path string) {
	var ways []string
	for _, state := range s.shape.States {
		for _, t := range state.Transitions {
			if !s.leadsTo(t, path) || s.shape.holds(path, state.Path) || s.entersBeside(state.Path, path) {
				continue
			}
			if len(ways) == maxQuoted {
				ways = append(ways, "and more")
			} else if len(ways) < maxQuoted {
				ways = append(ways, state.Path+" "+t.Text+": "+s.fateOf(state, t))
			}
		}
	}
	if len(ways) == 0 {
		s.say("No transition has it as its target.")
		return
	}
	s.say("Transitions that lead to it:")
	for _, way := range ways {
		s.text.WriteString("  " + oneLine(way) + "\n")
	}
}

func (s *story) fateOf(state State, t Transition) string {
	// The way out may have taken the place of the state whose transition waits for it.
	for _, r := range s.outstanding {
		if r.Kind == Waiting && r.Transition == t.ID {
			return r.waitText()
		}
	}
	i := s.latest(len(s.records), func(r Record) bool { return r.Transition == t.ID && r.Kind != Handled && r.Kind != Held })
	var r Record
	if i >= 0 && i > s.latestOf(Entered, state.Path) {
		r = s.records[i]
	}
	if r.Kind != GivenUp && r.Kind != Overtaken && !s.isActive(state.Path) && state.Select != "FollowTransitions" {
		return state.Path + " is not active"
	}
	switch r.Kind {
	case "":
		return "no record shows it triggering"
	case PutOff, GivenUp, Overtaken:
		return fmt.Sprintf("%s in %s: %s", strings.ReplaceAll(string(r.Kind), "-", " "), r.when(), r.waitText())
	case Declined:
		return fmt.Sprintf("declined in %s: %s", r.when(), r.why())
	case Timer:
		return fmt.Sprintf("its timer was set in %s, for %v", r.when(), r.Delay)
	default:
		return fmt.Sprintf("%s in %s", r.Kind, r.when())
	}
}
