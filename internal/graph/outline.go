package graph

import (
	"strings"

	"github.com/stgen/stgen/internal/compile/link"
)

// Outline returns the trees as indented text, with a blank line between them.
func Outline(trees []*link.Tree) string {
	var text strings.Builder
	for i, tree := range trees {
		if i > 0 {
			text.WriteString("\n")
		}
		text.WriteString("tree " + Title(tree) + "\n")
		outline(&text, state{tree.States[0]}, "", "")
	}
	return text.String()
}

// outline writes a state after its branch, and all that is in it after margin.
func outline(text *strings.Builder, s state, branch, margin string) {
	text.WriteString(branch + s.heading() + "\n")
	rule := "    "
	if len(s.Children) > 0 {
		rule = "│   "
	}
	lines := s.details()
	for _, t := range s.Def.Transitions {
		lines = append(lines, s.transition(t))
	}
	for _, line := range lines {
		text.WriteString(margin + rule + line + "\n")
	}
	for i, child := range s.Children {
		if i < len(s.Children)-1 {
			outline(text, state{child}, margin+"├─ ", margin+"│  ")
		} else {
			outline(text, state{child}, margin+"└─ ", margin+"   ")
		}
	}
}
