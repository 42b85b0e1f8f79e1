package trace

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Explain says, for people, why a state is active at the end of the records, or why it is not, and what is [Outstanding].
// The state is a path, or the end of one that fits no other. Only the records of the last record's instance are read.
func Explain(records []Record, state string) (string, error) {
	if len(records) == 0 {
		return "", errors.New("there are no records")
	}
	last := records[len(records)-1]
	s := story{shape: last.shape()}
	path, err := s.shape.find(state)
	if err != nil {
		return "", err
	}
	known := false
	for _, r := range records {
		if r.Instance != last.Instance || r.Kind == Data {
			continue
		}
		s.records = append(s.records, r)
		if leaves, ok := r.Paths(); ok {
			s.leaves, known = leaves, true
		}
	}
	s.outstanding = Outstanding(s.records)
	s.records = slices.DeleteFunc(s.records, func(r Record) bool { return r.Kind == Deferred })
	switch {
	case !known:
		return "", errors.New("the records do not reach back to a change of path, so they do not show which state is active")
	case s.isActive(path):
		s.say("%s is active.", path)
		if state := s.shape.state(path); state.IsRegion() {
			s.say("It is a region of %s, so it is active whenever that is.", state.Parent)
		}
		s.tellEntry(path)
	default:
		s.tellAbsence(path)
	}
	s.tellOutstanding()
	return s.text.String(), nil
}

// find returns the path that a name is, or is the end of.
func (s *Shape) find(name string) (string, error) {
	var fits []string
	for _, state := range s.States {
		if state.Path == name || "Root."+state.Path == name {
			return state.Path, nil
		} else if strings.HasSuffix(state.Path, "."+name) {
			fits = append(fits, state.Path)
		}
	}
	switch len(fits) {
	case 0:
		return "", fmt.Errorf("the tree %q has no state %q", s.Name, name)
	case 1:
		return fits[0], nil
	}
	return "", fmt.Errorf("%q fits more than one state, such as %q and %q; give more of its path", name, fits[0], fits[1])
}

// story is an explanation under way. It may look only for the last record of a kind about something, and at the tick
// around that, and at what is outstanding: internal/tracetrim keeps no more.
type story struct {
	shape       *Shape
	records     []Record
	outstanding []Record
	leaves      []string
	text        strings.Builder
}

// maxQuoted is how many records or transitions an explanation lists in one place.
const maxQuoted = 24

func (s *story) say(format string, args ...any) {
	s.text.WriteString(oneLine(fmt.Sprintf(format, args...)) + "\n")
}

func (s *story) quote(records []Record) {
	if extra := len(records) - maxQuoted; extra > 0 {
		fmt.Fprintf(&s.text, "  (%d earlier records)\n", extra)
		records = records[extra:]
	}
	s.text.WriteString(indented(records, "  "))
}

func (s *story) isActive(path string) bool {
	return slices.ContainsFunc(s.leaves, func(leaf string) bool { return s.shape.holds(path, leaf) })
}

// latest returns the index of the last record before end that fits, or -1.
func (s *story) latest(end int, fits func(Record) bool) int {
	for i := end - 1; i >= 0; i-- {
		if fits(s.records[i]) {
			return i
		}
	}
	return -1
}

func (s *story) latestOf(kind Kind, path string) int {
	return s.latest(len(s.records), func(r Record) bool { return r.Kind == kind && r.State == path })
}

// leadUpTo returns what led to an entry or an exit: the transition, and what its tick did since the path last changed.
func (s *story) leadUpTo(i int) []Record {
	tick := s.records[i].Tick
	from := s.latest(i, func(r Record) bool {
		// No transition exits a state once it has entered one.
		return r.Tick != tick || r.Kind == Taken || r.Kind == Started || r.Kind == Entered && s.records[i].Kind == Exited
	})
	if from >= 0 && s.records[from].Tick == tick && s.records[from].Kind == Taken {
		from = s.latest(from, func(r Record) bool { return r.Tick != tick || r.Kind == Entered || r.Kind == Taken })
	}
	if from < 0 || s.records[from].Tick != tick || s.records[from].Kind != Started {
		from++
	}
	return append(slices.DeleteFunc(slices.Clone(s.records[from:i]), func(r Record) bool {
		return r.Kind == Entered || r.Kind == Exited || r.Kind == Handled || r.Kind == Timer
	}), s.records[i])
}

func (s *story) tellEntry(path string) {
	i := s.latestOf(Entered, path)
	if i < 0 || i < s.latestOf(Exited, path) {
		s.say("The records do not reach back to the entry of %s.", path)
		return
	}
	s.say("%s was entered in %s:", path, s.records[i].when())
	s.quote(s.leadUpTo(i))
}
