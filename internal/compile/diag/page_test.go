package diag

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

const pageIntroduction = `# Diagnostics

stgen reports every mistake in one run, in file order, as ~file:line:col: message [code]~. After an error the exit
status is 1, and that package's generated file is left as it was. A warning stops nothing. Codes are stable, and
~stgen explain CODE~ prints the same text as this page.

To silence a warning that you have judged, end its line with ~//stgen:ignore~ and the code. Several codes and a
reason may follow: ~//stgen:ignore unreachable-state the host requests it~. An error cannot be silenced.

The examples import ~annotations~ as ~st~, ~runtime~ and ~time~. A line ~-- name --~ begins another file. A test checks
that each wrong example gives its code, and that each right one gives none.
`

func renderPage() string {
	var page, sections strings.Builder
	page.WriteString("<!-- Generated: go test ./internal/compile/diag -run TestPage -update -->\n\n" + backquoted(pageIntroduction))
	for _, warning := range []bool{false, true} {
		fmt.Fprintf(&page, "\n| %s | meaning |\n|---|---|\n", severity(warning))
		fmt.Fprintf(&sections, "\n## %ss\n", sentence(severity(warning)))
		for _, code := range Codes() {
			if e := explanations[code]; e.Warning == warning {
				fmt.Fprintf(&page, "| [%s](#%[1]s) | %s |\n", code, markdown.Replace(e.Title))
				sections.WriteString(e.section())
			}
		}
	}
	return page.String() + sections.String()
}

var markdown = strings.NewReplacer("*", `\*`, "_", `\_`, "<", `\<`, "|", `\|`, "[", `\[`)

func (e Explanation) section() string {
	section := fmt.Sprintf("\n### %s\n\n%s.\n\n%s\n", e.Code, markdown.Replace(sentence(e.Title)), markdown.Replace(e.Text))
	if e.Wrong == "" {
		return section
	}
	return section + fmt.Sprintf("\nWrong:\n\n```go\n%s\n```\n\nRight:\n\n```go\n%s\n```\n", e.Wrong, e.Right)
}

// sentence raises the first letter of a title, unless it begins with a name of stgen's.
func sentence(title string) string {
	if strings.HasPrefix(title, "stgen") {
		return title
	}
	return strings.ToUpper(title[:1]) + title[1:]
}

var update = flag.Bool("update", false, "rewrite docs/diagnostics.md")

func TestPage(t *testing.T) {
	const page = "../../../docs/diagnostics.md"
	if *update {
		if err := os.WriteFile(page, []byte(renderPage()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(page)
	if err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != renderPage() {
		t.Errorf("%s is out of date (%v); run this test with -update", page, err)
	}
}
