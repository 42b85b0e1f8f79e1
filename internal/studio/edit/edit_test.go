package edit_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/edit"
)

// example is one section of testdata/edits.txtar, which says how they are written.
type example struct {
	name, before, after, refusal string
	op                           edit.Op
}

func examples(t *testing.T) []example {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/edits.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var all []example
	for _, section := range archive.Files {
		for _, newline := range []string{"\n", "\r\n"} {
			op, diff, _ := strings.Cut(strings.ReplaceAll(string(section.Data), "\r\n", "\n"), "\n")
			e := example{name: fmt.Sprintf("%s %q", section.Name, newline)}
			if err := json.Unmarshal([]byte(op), &e.op); err != nil {
				t.Fatalf("%s: %v", section.Name, err)
			}
			if rest, refused := strings.CutPrefix(diff, "! "); refused {
				e.refusal, diff, _ = strings.Cut(rest, "\n")
			}
			if !strings.Contains(diff, "TREE") {
				diff = "import st \"STGEN/annotations\"\n\nTREE\n" + diff + "}\n"
			}
			expand := strings.NewReplacer("STGEN", "github.com/stgen/stgen", "\n", newline,
				"TREE", fmt.Sprintf("//stgen:tree T%d%sfunc tree%[1]d(self *Actor) {", len(all), newline))
			e.before, e.after = expand.Replace(side(diff, '-', '+')), expand.Replace(side(diff, '+', '-'))
			all = append(all, e)
		}
	}
	return all
}

// side returns the file on one side of a diff.
func side(diff string, kept, dropped byte) string {
	text := "package lab\n\n"
	for line := range strings.Lines(diff) {
		if line[0] != dropped {
			text += strings.TrimPrefix(line, string(kept))
		}
	}
	return text
}

func TestARenameFollowsMentionsInStatementsThatHaveErrors(t *testing.T) {
	t.Parallel()
	const source = `package lab

import st "github.com/stgen/stgen/annotations"

//stgen:tree T
func tree(self *Actor) {
	st.OnEvent[Hitt]().Goto("%s")
	st.OnEvent[Hitt]().If(st.In("%[1]s")).Goto("Root.%[1]s")
	st.OnTick().Iff(true).Goto("%[1]s")
	st.Task(Wlak{Then: st.Target("%[1]s")})
	st.EnterIf(self.Zone().In("A"))
	st.State("%[1]s", nil)
}
`
	_, definitions := newLab(t, 1).load(t, []string{fmt.Sprintf(source, "A")})
	changes, err := edit.Apply(definitions[0], edit.Op{Action: "renameState", Place: body.Place{State: "A"}, Text: "B"})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(fmt.Sprintf(source, "B"), string(changes[0].After)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEditsChangeOnlyWhatTheyMust(t *testing.T) {
	t.Parallel()
	all := examples(t)
	l, files := newLab(t, len(all)), make([]string, len(all))
	for i, e := range all {
		files[i] = e.before
	}
	_, definitions := l.load(t, files)
	for i, e := range all {
		t.Run(e.name, func(t *testing.T) {
			changes, err := edit.Apply(definitions[i], e.op)
			switch {
			case e.refusal != "" && (err == nil || !strings.Contains(err.Error(), e.refusal)):
				t.Errorf("got the error %v, want one with %q", err, e.refusal)
			case e.refusal != "":
			case err != nil:
				t.Error(err)
			case string(changes[0].After) != e.after:
				t.Errorf("(-want +got):\n%s", cmp.Diff(strings.Split(e.after, "\n"), strings.Split(string(changes[0].After), "\n")))
			default:
				files[i] = e.after
			}
		})
	}
	edited, _ := l.load(t, files)
	expectValidGo(t, edited)
}
