package graph

import (
	"fmt"
	"html"
	"strings"

	"github.com/stgen/stgen/internal/compile/link"
)

// dotPreamble asks for newrank, without which an arrow that leaves a frame may lie flat, and its label on another.
const dotPreamble = `digraph trees {
  graph [newrank=true, ranksep=0.3, fontname="Helvetica", style="rounded", color="gray60", labeljust="l"];
  node [fontname="Helvetica", fontsize=11, shape=box, style="rounded,filled", fillcolor="gray96"];
  edge [fontname="Helvetica", fontsize=10];
`

// DOT returns the trees as one Graphviz graph.
func DOT(trees []*link.Tree) string { return dotPreamble + draw(dot{}, trees) + "}\n" }

type dot struct{}

func (d dot) openFrame(id, label string) string {
	return fmt.Sprintf("subgraph cluster_%s { label=<%s >;", id, d.escape(label))
}

func (dot) closeFrame() string { return "}" }

func (d dot) box(id string, lines []string) string {
	label := "<b>" + d.escape(lines[0]) + "</b>"
	if len(lines) > 1 {
		label += "<br/>" + d.escape(lines[1:]...)
	}
	return fmt.Sprintf("%s [label=<%s>];", id, label)
}

func (d dot) ending(id, label string) string {
	return fmt.Sprintf("%s [shape=doublecircle, label=<%s>];", id, d.escape(label))
}

func (d dot) arrow(from, to, label string) string {
	return fmt.Sprintf("%s -> %s [label=< %s >];", from, to, d.escape(label))
}

func (dot) descent(parent, child string, place int) string {
	const look = `style=dashed, color="gray60", fontcolor="gray40", arrowhead=none, weight=4`
	return fmt.Sprintf(`%s -> %s [label=" %d", %s];`, parent, child, place, look)
}

// escape joins lines for an HTML-like label, in which Graphviz also expands sequences such as \N.
func (dot) escape(lines ...string) string {
	text := strings.ReplaceAll(html.EscapeString(strings.Join(wrap(lines), "\n")), `\`, `\\`)
	return strings.ReplaceAll(text, "\n", "<br/>")
}

// wrap breaks long lines at spaces, which Graphviz does not do.
func wrap(lines []string) []string {
	const width = 40
	var wrapped []string
	for _, line := range lines {
		current := ""
		for word := range strings.FieldsSeq(line) {
			if current != "" && len(current)+len(word) >= width {
				wrapped, current = append(wrapped, current), ""
			}
			current = strings.TrimPrefix(current+" "+word, " ")
		}
		wrapped = append(wrapped, current)
	}
	return wrapped
}
