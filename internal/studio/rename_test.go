package studio_test

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/studio/view"
)

var users = map[string]string{
	"wall.go": `package m

import "fmt"

const first = LampStateOn

var names = [...]string{LampStateOnBlinkLit: "lit"}

type holder struct{ LampStateOn int }

func describe(h holder) string {
	LampStateOnBlink := "LampStateOn" // LampStateOn
	return fmt.Sprint(h.LampStateOn, LampStateOnBlink, LampStateOff)
}
`,
	"wall_test.go": "package m_test\n\nimport . \"example.com/m\"\n\nvar _ = LampStateOn\n",
	"run/main.go": `package main

import (
	"os"

	lamps "example.com/m"
)

const LampStateOn = 1

func main() { os.Exit(int(lamps.LampStateOn) + LampStateOn) }
`,
}

func startWithUsers(t *testing.T) session {
	t.Helper()
	archive := lampModule
	for name, source := range users {
		archive += "-- " + name + " --\n" + source
	}
	return start(t, archive, "./...")
}

func (s session) tree(name string) *view.Definition {
	trees := s.project().Trees
	return trees[slices.IndexFunc(trees, func(d *view.Definition) bool { return d.Name == name })]
}

// expectUsers takes pairs of what the files had and what they have in its place.
func (s session) expectUsers(replacements ...string) {
	s.Helper()
	for name, source := range users {
		s.expectFile(name, strings.NewReplacer(replacements...).Replace(source))
	}
	s.expect(http.StatusOK, "revision", "POST /api/generate", nil)
	if problems := s.project().Problems; len(problems) > 0 {
		s.Fatalf("there are problems: %+v", problems)
	}
}

func TestUsesOfAStatesConstantFollowIt(t *testing.T) {
	t.Parallel()
	s := startWithUsers(t)
	s.expect(http.StatusOK, "", "POST /api/edit", rename(s.tree("Lamp"), "On", "bright"))
	s.expectUsers("= LampStateOn", "= LampStateBright", "{LampStateOnB", "{LampStateBrightB", "lamps.LampStateOn", "lamps.LampStateBright")
	s.expect(http.StatusOK, "", "POST /api/undo", object{})
	s.expectFile("lamp.go", lamp)
	s.expectUsers()

	s.expect(http.StatusOK, "", "POST /api/edit", rename(s.tree("Blink"), "Lit", "Glow"))
	s.expectUsers("BlinkLit", "BlinkGlow")

	d := s.tree("Lamp")
	s.expect(http.StatusOK, "", "POST /api/edit", object{"definition": d.ID, "version": d.Version, "action": "moveState", "state": "On", "target": "Off"})
	s.expectUsers("= LampStateOn", "= LampStateOffOn", "OnBlinkLit", "OffOnBlinkGlow", "lamps.LampStateOn", "lamps.LampStateOffOn")
}

func TestAConstantFollowsAStateOfASubtreeThatIsPassedAnother(t *testing.T) {
	t.Parallel()
	const passing = `package m

import st "github.com/stgen/stgen/annotations"

//stgen:subtree
func timed(show func()) { st.State("Show", func() { show() }) }

//stgen:tree Sign
func sign() { timed(steady) }

//stgen:subtree
func steady() {}

const shown = SignStateTimedShowSteady
`
	s := start(t, lampModule+"-- sign.go --\n"+passing, "./...")
	s.expect(http.StatusOK, "", "POST /api/edit", rename(s.tree("Timed"), "Show", "Glow"))
	s.expectFile("sign.go", strings.ReplaceAll(passing, "Show", "Glow"))
}

func TestARenameIsMadeInAllFilesOrInNone(t *testing.T) {
	t.Parallel()
	s := startWithUsers(t)
	s.expect(http.StatusUnprocessableEntity, "that name is taken", "POST /api/edit", rename(s.tree("Lamp"), "On", "off"))
	s.must(os.Chmod(filepath.Join(s.dir, "run", "main.go"), 0o400))
	s.expect(http.StatusUnprocessableEntity, "main.go is read-only", "POST /api/edit", rename(s.tree("Lamp"), "On", "Bright"))
	s.expectFile("lamp.go", lamp)
	s.expectUsers()
}

func TestAConstantInAnotherFileGetsTheNewName(t *testing.T) {
	t.Parallel()
	named := strings.ReplaceAll(lamp, `"On"`, "on")
	s := start(t, strings.Replace(lampModule, lamp, named, 1)+"-- names.go --\npackage m\n\nconst on = \"On\"\n")
	s.expect(http.StatusOK, "", "POST /api/edit", rename(s.tree("Lamp"), "On", "Bright"))
	s.expectFile("lamp.go", named)
	s.expectFile("names.go", "package m\n\nconst on = \"Bright\"\n")
}

func TestGoErrorsOutsideDefinitionsAreProblems(t *testing.T) {
	t.Parallel()
	s := startWithUsers(t)
	problems := func(p project) (found []string) {
		for _, problem := range p.Problems {
			found = append(found, problem.File+": "+problem.Message)
		}
		return found
	}
	s.write("lamp.go", strings.ReplaceAll(lamp, `"On"`, `"Bright"`))
	want := []string{"wall.go: undefined: LampStateOn", "wall.go: undefined: LampStateOnBlinkLit", "run/main.go: undefined: lamps.LampStateOn"}
	got := problems(s.await(func(p project) bool { return len(p.Problems) > 0 }))
	if slices.Sort(want); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
		t.Errorf("the problems are %q, want %q", got, want)
	}
	s.expect(http.StatusOK, "func main", "GET /api/source?file=run/main.go", nil)

	s.write("lamp.go", strings.Replace(lamp, `st.OnTag("press")`, "st.OnTag(press)", 1))
	s.write("run/main.go", users["run/main.go"]+"}")
	got = problems(s.await(func(p project) bool { return strings.Contains(strings.Join(problems(p), ""), "syntax error") }))
	if len(got) != 2 || !strings.Contains(got[0], "press") {
		t.Errorf("the problems are %q, want one in each file", got)
	}
}
