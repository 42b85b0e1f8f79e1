package scope

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/studio/body"
)

// Paths says how the states of a definition can be named, as they are or as an edit would leave them.
type Paths struct {
	parts   map[*def.State][]string // from Root down
	fitting map[string][]*def.State // those whose paths end so
}

// Reshape gives a state's name and parent after an edit.
type Reshape func(*def.State) (name string, parent *def.State)

// PathsOf returns the paths of a definition's states, and of those added, after reshaping them if that is given.
func PathsOf(d *def.Definition, reshape Reshape, added ...*def.State) *Paths {
	if reshape == nil {
		reshape = func(s *def.State) (string, *def.State) { return s.Name, s.Parent }
	}
	p := &Paths{parts: map[*def.State][]string{}, fitting: map[string][]*def.State{}}
	for _, s := range slices.Concat(d.States, added) {
		var parts []string
		for above := s; above != nil; {
			var name string
			name, above = reshape(above)
			parts = slices.Insert(parts, 0, name)
			end := strings.Join(parts, ".")
			p.fitting[end] = append(p.fitting[end], s)
		}
		p.parts[s] = parts
	}
	return p
}

// Shortest returns the shortest end of a state's path that fits no other state, and has at least that many parts if
// the path does.
func (p *Paths) Shortest(s *def.State, atLeast int) string {
	parts := p.parts[s]
	for from := len(parts) - atLeast; from > 0; from-- {
		if end := strings.Join(parts[from:], "."); len(p.fitting[end]) == 1 {
			return end
		}
	}
	return strings.Join(parts, ".")
}

// Find returns the one state that a text names, or nil.
func (p *Paths) Find(text string) *def.State {
	if len(p.fitting[text]) != 1 {
		return nil
	}
	return p.fitting[text][0]
}

// Literal spells a state as a word's argument.
func (p *Paths) Literal(word body.Word, s *def.State) string {
	if word.Among == body.Child {
		return strconv.Quote(s.Name)
	}
	return strconv.Quote(p.Shortest(s, 1))
}

// Nameable lists the states that a word can name if it is written in a state.
func (d *Definition) Nameable(word body.Word, in *def.State) []*def.State {
	return slices.DeleteFunc(slices.Clone(d.States), func(s *def.State) bool {
		switch word.Among {
		case body.Child:
			return s.Parent != in || s.Region
		case body.Descendant:
			return s == in || !in.Contains(s)
		case body.AnyParent:
			return len(s.Children) == 0 && s.Link == nil
		default:
			return false
		}
	})
}

// stateNames returns a string literal for each of those.
func (d *Definition) stateNames(word body.Word, in *def.State) []string {
	paths, states := PathsOf(d.Definition, nil), d.Nameable(word, in)
	texts := make([]string, min(len(states), mostSources))
	for i := range texts {
		texts[i] = paths.Literal(word, states[i])
	}
	return texts
}
