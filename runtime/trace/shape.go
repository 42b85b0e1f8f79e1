package trace

import (
	"encoding/json"
	"iter"
	"slices"
	"sync"

	"github.com/stgen/stgen/internal/engine"
)

// Instance says whose records these are.
type Instance struct {
	ID    int    // unique in the process that traced it
	Name  string // from the option Name, or its tree's name and a number
	Shape *Shape
}

// MarshalJSON writes the ID alone, as a record's line has it.
func (in *Instance) MarshalJSON() ([]byte, error) { return json.Marshal(in.ID) }

// UnmarshalJSON reads the ID alone.
func (in *Instance) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &in.ID) }

// Shape describes a tree, so that its records can be read without its source.
type Shape struct {
	Name   string  `json:"name"`
	States []State `json:"states"` // in preorder, with links expanded

	once        sync.Once
	states      map[string]*State
	steps       map[int]*Step
	transitions map[int]*Transition
}

// State describes a state. The words in it are those of the package annotations.
type State struct {
	Path        string       `json:"path"`
	Parent      string       `json:"parent,omitempty"` // "" for the root
	Select      string       `json:"select"`           // such as InOrder
	Traits      []string     `json:"traits,omitempty"` // such as Group, Region and Cooldown
	Tags        []string     `json:"tags,omitempty"`
	EnterOn     string       `json:"enterOn,omitempty"`     // the type of event that it needs
	EnterIf     []string     `json:"enterIf,omitempty"`     // the source text of each condition
	Steps       []Step       `json:"steps,omitempty"`       // globals first
	Transitions []Transition `json:"transitions,omitempty"` // in the order written
}

// Step describes something that holds a state's data.
type Step struct {
	ID     int    `json:"id"`
	Kind   string `json:"kind"` // task, evaluator, condition, variables or payload
	Name   string `json:"name"`
	Global bool   `json:"global,omitempty"`
}

// Transition describes a transition.
type Transition struct {
	ID       int      `json:"id"`
	Text     string   `json:"text"`            // all the rest, in one line
	On       string   `json:"on"`              // its trigger, such as OnTick
	Event    string   `json:"event,omitempty"` // the payload type of an OnEvent
	Tag      string   `json:"tag,omitempty"`
	Delegate string   `json:"delegate,omitempty"`
	If       []string `json:"if,omitempty"` // the source text of each condition
	Priority int      `json:"priority,omitempty"`
	With     []string `json:"with,omitempty"`   // any of After, For, Share and Do
	To       string   `json:"to"`               // its destination, such as Goto
	Target   string   `json:"target,omitempty"` // the state that To names, or the first that NextSelectable tries
}

func (s *Shape) index() {
	s.once.Do(func() {
		s.states, s.steps, s.transitions = map[string]*State{}, map[int]*Step{}, map[int]*Transition{}
		for i := range s.States {
			state := &s.States[i]
			s.states[state.Path] = state
			for j, step := range state.Steps {
				s.steps[step.ID] = &state.Steps[j]
			}
			for j, t := range state.Transitions {
				s.transitions[t.ID] = &state.Transitions[j]
			}
		}
	})
}

// state returns the zero State for a path that the shape lacks.
func (s *Shape) state(path string) State {
	s.index()
	if state := s.states[path]; state != nil {
		return *state
	}
	return State{}
}

// IsRegion says whether the state is active whenever its parent is, beside its siblings.
func (s State) IsRegion() bool { return slices.Contains(s.Traits, "Region") }

// upFrom yields a state and those above it.
func (s *Shape) upFrom(path string) iter.Seq[State] {
	return func(yield func(State) bool) {
		state := s.state(path)
		for range engine.MaxDepth { // a shape that was made by hand may have a cycle
			if state.Path == "" || !yield(state) {
				return
			}
			state = s.state(state.Parent)
		}
	}
}

// regionOf returns the innermost region that holds a state, or "".
func (s *Shape) regionOf(path string) string {
	for state := range s.upFrom(path) {
		if state.IsRegion() {
			return state.Path
		}
	}
	return ""
}

// outsideRegions returns the deepest state that holds the given one and lies in no region.
func (s *Shape) outsideRegions(path string) string {
	for state := range s.upFrom(path) {
		if state.IsRegion() {
			path = state.Parent
		}
	}
	return path
}

// holds says whether a state is the other one, or above it.
func (s *Shape) holds(above, below string) bool {
	for range engine.MaxDepth {
		if below == "" || below == above {
			break
		}
		below = s.state(below).Parent
	}
	return below != "" && below == above
}
