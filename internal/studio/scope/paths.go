package scope

import (
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
)

// Paths says how the states of a definition can be named, as they are or as an edit would leave them.
type Paths struct {
	parts   map[*def.State][]string // from Root down
	fitting map[string]int          // how many paths end so
}

// Reshape gives a state's name and parent after an edit.
type Reshape func(*def.State) (name string, parent *def.State)

// PathsOf returns the paths of a definition's states, and of those added, after reshaping them if that is given.
func PathsOf(d *def.Definition, reshape Reshape, added ...*def.State) *Paths {
	if reshape == nil {
		reshape = func(s *def.State) (string, *def.State) { return s.Name, s.Parent }
	}
	p := &Paths{parts: map[*def.State][]string{}, fitting: map[string]int{}}
	for _, s := range slices.Concat(d.States, added) {
		var parts []string
		for above := s; above != nil; {
			var name string
			name, above = reshape(above)
			parts = slices.Insert(parts, 0, name)
			p.fitting[strings.Join(parts, ".")]++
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
		if end := strings.Join(parts[from:], "."); p.fitting[end] == 1 {
			return end
		}
	}
	return strings.Join(parts, ".")
}

// Names says whether a text names the state and no other.
func (p *Paths) Names(text string, s *def.State) bool {
	return p.fitting[text] == 1 && strings.HasSuffix("."+strings.Join(p.parts[s], "."), "."+text)
}
