package trace

import (
	"encoding/json"
	"sync"
)

// Instance says whose records these are.
type Instance struct {
	ID    int
	Name  string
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
	Parent      string       `json:"parent,omitempty"`
	Select      string       `json:"select"`
	Traits      []string     `json:"traits,omitempty"`
	EnterOn     string       `json:"enterOn,omitempty"`
	EnterIf     []string     `json:"enterIf,omitempty"`
	Steps       []Step       `json:"steps,omitempty"`
	Transitions []Transition `json:"transitions,omitempty"`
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
	Text     string   `json:"text"` // all the rest, in one line
	On       string   `json:"on"`
	Event    string   `json:"event,omitempty"`
	Tag      string   `json:"tag,omitempty"`
	Delegate string   `json:"delegate,omitempty"`
	If       []string `json:"if,omitempty"`
	Priority int      `json:"priority,omitempty"`
	With     []string `json:"with,omitempty"`
	To       string   `json:"to"`
	Target   string   `json:"target,omitempty"`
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

// holds says whether a state is the other one, or above it.
func (s *Shape) holds(above, below string) bool {
	for range maxStateDepth {
		if below == "" || below == above {
			break
		}
		below = s.state(below).Parent
	}
	return below != "" && below == above
}

// maxStateDepth is how deep states can nest.
const maxStateDepth = 64
