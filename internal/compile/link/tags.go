package link

import (
	"slices"

	"github.com/stgen/stgen/internal/engine"
)

// Tagged returns the outermost states that have a tag which fits.
func (t *Tree) Tagged(tag string) []*State { return t.Scope.Root.appendTagged(nil, tag) }

func (s *State) appendTagged(found []*State, tag string) []*State {
	if slices.ContainsFunc(s.Def.Tags, func(own string) bool { return engine.HasTag(own, tag) }) {
		return append(found, s)
	}
	for _, child := range s.Children {
		found = child.appendTagged(found, tag)
	}
	return found
}
