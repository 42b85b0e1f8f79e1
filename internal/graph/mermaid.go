package graph

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/stgen/stgen/internal/compile/link"
)

// Mermaid returns the trees as one Mermaid flowchart.
func Mermaid(trees []*link.Tree) string { return "flowchart TB\n" + draw(mermaid{}, trees) }

// What every version of Mermaid draws by default. Only the page that shows a diagram can raise these.
const (
	mermaidEdges      = 500
	mermaidCharacters = 50_000
)

// MermaidExcess says which of Mermaid's limits one of this package's diagrams is over, or returns "".
func MermaidExcess(diagram string) string {
	// Labels hold neither, since > and | are escaped.
	if edges := strings.Count(diagram, "-->|") + strings.Count(diagram, "-.-|"); edges > mermaidEdges {
		return fmt.Sprintf("%d edges, and by default Mermaid before version 13 refuses more than %d (maxEdges)", edges, mermaidEdges)
	}
	if size := len(utf16.Encode([]rune(diagram))); size > mermaidCharacters {
		return fmt.Sprintf("%d characters, and by default Mermaid refuses more than %d (maxTextSize)", size, mermaidCharacters)
	}
	return ""
}

type mermaid struct{}

func (m mermaid) openFrame(id, label string) string {
	return fmt.Sprintf(`subgraph %s["%s "]`, id, m.escape(label)) // an empty label is a syntax error
}

func (mermaid) closeFrame() string { return "end" }

func (m mermaid) box(id string, lines []string) string {
	name, rest, _ := strings.Cut(m.escape(lines...)+"<br>", "<br>")
	return fmt.Sprintf(`%s("%s")`, id, strings.TrimSuffix("<b>"+name+"</b><br>"+rest, "<br>"))
}

func (m mermaid) ending(id, label string) string {
	return fmt.Sprintf(`%s((("%s")))`, id, m.escape(label))
}

func (m mermaid) arrow(from, to, label string) string {
	return fmt.Sprintf(`%s -->|"%s"| %s`, from, m.escape(label), to)
}

func (mermaid) descent(parent, child string, place int) string {
	return fmt.Sprintf("%s -.-|%d| %s", parent, place, child)
}

// escape joins lines, and writes as an entity whatever Mermaid, Markdown or HTML might act on.
func (mermaid) escape(lines ...string) string {
	var text strings.Builder
	for i, line := range lines {
		if i > 0 {
			text.WriteString("<br>")
		}
		for _, r := range line {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .,()=!+-/", r) {
				text.WriteRune(r)
			} else {
				fmt.Fprintf(&text, "#%d;", r)
			}
		}
	}
	return keywords.Replace(text.String())
}

// keywords breaks up what Mermaid acts on even between quotes. Its parser takes a whole line that has "direction LR" for
// that statement, and Markdown makes a link of what begins with "www.". The rest it finds after decoding entities, so
// only an empty element hides them: mathematics, line breaks, icons, and its own stand-ins for & and ;.
var keywords = strings.NewReplacer(
	"direction", "directio#110;", "www.", "www#46;",
	"#36;", "#36;<b></b>", "#92;n", "#92;<b></b>n", "#58;fa-", "#58;<b></b>fa-", "ﬂ#176;", "ﬂ<b></b>#176;", "#182;ß", "#182;<b></b>ß",
)
