package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/link"
)

// notation is a diagram language. Its methods return statements. Ids hold none of the user's text, and each method
// escapes the labels that it is given.
type notation interface {
	openFrame(id, label string) string
	closeFrame() string
	box(id string, lines []string) string
	ending(id, label string) string
	arrow(from, to, label string) string
	descent(parent, child string, place int) string // place is among siblings, from 1: layouts reorder them
}

// diagram draws one tree. A region, or a state with children, is a frame around them and around a box of its own, to which its
// arrows attach: layout engines cannot draw an arrow between a frame and something inside it.
type diagram struct {
	notation
	text   *strings.Builder
	prefix string // keeps the ids of several trees apart
}

func draw(n notation, trees []*link.Tree) string {
	var text strings.Builder
	for i, tree := range trees {
		d := diagram{n, &text, fmt.Sprintf("t%d", i+1)}
		d.put(1, d.openFrame(d.prefix, Title(tree)))
		d.contents(2, state{tree.States[0]})
		d.put(1, d.closeFrame())
		for _, s := range tree.States {
			d.arrows(state{s})
		}
	}
	return text.String()
}

func (d diagram) put(depth int, statement string) {
	d.text.WriteString(strings.Repeat("  ", depth) + statement + "\n")
}

func (d diagram) id(s *link.State) string { return fmt.Sprintf("%ss%d", d.prefix, s.ID) }

// contents draws a state's own box, and its children.
func (d diagram) contents(depth int, s state) {
	lines := append([]string{s.heading()}, s.details()...)
	for _, t := range s.Def.Transitions {
		if d.destination(s, t) == "" {
			lines = append(lines, s.transition(t))
		}
	}
	for i := range lines {
		lines[i] = shorten(lines[i])
	}
	d.put(depth, d.box(d.id(s.State), lines))
	for _, child := range s.Children {
		if len(child.Children) == 0 && !child.Def.Region {
			d.contents(depth, state{child})
			continue
		}
		d.put(depth, d.openFrame(d.id(child)+"f", ""))
		d.contents(depth+1, state{child})
		d.put(depth, d.closeFrame())
	}
	if s.Scope.Root == s.State {
		d.endings(depth, s.Scope)
	}
}

// destination returns the id that a transition's arrow points at, or "" if it has none.
func (d diagram) destination(s state, t *def.Transition) string {
	if target := s.Target(t); target != nil {
		return d.id(target)
	}
	if t.Destination == def.SucceedTree || t.Destination == def.FailTree {
		return d.id(s.Scope.Root) + endings[t.Destination]
	}
	return ""
}

// endings draws where SucceedTree and FailTree lead. In a link they end only that link, so each has its own.
func (d diagram) endings(depth int, scope *link.Scope) {
	for _, ending := range []def.Destination{def.SucceedTree, def.FailTree} {
		if slices.ContainsFunc(scope.Def.States, func(s *def.State) bool {
			return slices.ContainsFunc(s.Transitions, func(t *def.Transition) bool { return t.Destination == ending })
		}) {
			d.put(depth, d.ending(d.id(scope.Root)+endings[ending], endings[ending]))
		}
	}
}

func (d diagram) arrows(s state) {
	for i, child := range s.Children {
		d.put(1, d.descent(d.id(s.State), d.id(child), i+1))
	}
	for _, t := range s.Def.Transitions {
		if to := d.destination(s, t); to != "" {
			d.put(1, d.arrow(d.id(s.State), to, shorten(s.when(t))))
		}
	}
}

// shorten cuts a line that would swamp the picture.
func shorten(line string) string {
	const longest = 160
	if runes := []rune(line); len(runes) > longest {
		return string(runes[:longest-1]) + "…"
	}
	return line
}
