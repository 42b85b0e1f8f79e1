package studio_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/compile"
)

func TestAnEditGeneratesAndCanBeUndone(t *testing.T) {
	t.Parallel()
	s := start(t, lampModule)
	s.expectFile("stgen_gen.go", "") // looking writes nothing
	renamed := strings.ReplaceAll(lamp, `"On"`, `"Bright"`)
	expectGenerated := func(name string) {
		t.Helper()
		s.expect(http.StatusOK, "revision", "POST /api/generate", nil)
		if !strings.Contains(s.read("stgen_gen.go"), name) {
			t.Fatalf("the output has no %s", name)
		}
	}

	s.expect(http.StatusOK, "", "POST /api/edit", rename(s.project().Trees[0], "On", "Bright"))
	s.expectFile("lamp.go", renamed)
	expectGenerated("LampStateBright")

	s.expect(http.StatusOK, "", "POST /api/undo", object{})
	s.expectFile("lamp.go", lamp)
	expectGenerated("LampStateOn")
	if p := s.project(); p.Undo.Title != "" || p.Redo.Title != "rename" {
		t.Errorf("undo is %q and redo %q, want only a redo", p.Undo, p.Redo)
	}
	s.expect(http.StatusUnprocessableEntity, "no such edit", "POST /api/undo", object{})

	s.expect(http.StatusOK, "", "POST /api/redo", object{})
	s.expectFile("lamp.go", renamed)
}

func TestUndoKeepsWhatSomeoneElseHasChanged(t *testing.T) {
	t.Parallel()
	s := start(t, lampModule)
	s.expect(http.StatusOK, "", "POST /api/edit", rename(s.project().Trees[0], "On", "Bright"))
	theirs := "// mine\n" + strings.Replace(lamp, "// dark", "// unlit", 1)
	renamed := strings.ReplaceAll(theirs, `"On"`, `"Bright"`)

	// While a line that it touches is changed, it is not on offer.
	s.write("lamp.go", strings.Replace(renamed, "press", "push", 1))
	s.await(func(p project) bool { return strings.Contains(p.Undo.Obstacle, "lamp.go have been changed") })
	s.expect(http.StatusUnprocessableEntity, "lamp.go have been changed", "POST /api/undo", object{})
	s.expectFile("lamp.go", strings.Replace(renamed, "press", "push", 1))

	s.write("lamp.go", renamed)
	s.expect(http.StatusOK, "", "POST /api/undo", object{})
	s.expectFile("lamp.go", theirs)
	s.write("lamp.go", theirs+"// more\n")
	s.expect(http.StatusOK, "", "POST /api/redo", object{})
	s.expectFile("lamp.go", renamed+"// more\n")
}

func TestOldOutputIsReportedUntilSomeoneGenerates(t *testing.T) {
	t.Parallel()
	s := start(t, lampModule)
	s.await(func(p project) bool { return p.Outdated })
	s.expect(http.StatusOK, "", "POST /api/output", object{})
	s.expect(http.StatusOK, "revision", "POST /api/generate", nil)
	if s.project().Outdated || s.read("stgen_gen.go") == "" {
		t.Fatal("asking for the output did not bring it up to date")
	}

	s.write("lamp.go", strings.Replace(lamp, "press", "push", 1))
	s.await(func(p project) bool { return p.Outdated })
	_, err := compile.Run(t.Context(), compile.Config{Dir: s.dir}, compile.Write)
	s.must(err)
	s.await(func(p project) bool { return !p.Outdated })
}

func TestStoppingGeneratesTheLastEdit(t *testing.T) {
	t.Parallel()
	s := start(t, lampModule)
	s.expect(http.StatusOK, "", "POST /api/edit", rename(s.project().Trees[0], "On", "Bright"))
	if s.stop(); !strings.Contains(s.read("stgen_gen.go"), "LampStateBright") {
		t.Error("the output does not have the edit")
	}
}

func TestRefusedEditsWriteNothing(t *testing.T) {
	t.Parallel()
	s := start(t, lampModule)
	seen := s.project().Trees

	s.expect(http.StatusUnprocessableEntity, "outside the packages named", "POST /api/edit", rename(seen[1], "Lit", "Dim"))
	s.expect(http.StatusUnprocessableEntity, "not among the packages", "POST /api/new", object{"package": seen[1].Package, "name": "X"})
	s.expect(http.StatusUnprocessableEntity, "has no state", "POST /api/edit", rename(seen[0], "Nowhere", "X"))
	s.expect(http.StatusBadRequest, "cannot read the request", "POST /api/edit", "text")
	s.expect(http.StatusBadRequest, "too large", "POST /api/edit", rename(seen[0], "On", strings.Repeat("x", 2<<20)))

	s.must(os.Chmod(filepath.Join(s.dir, "lamp.go"), 0o400))
	s.expect(http.StatusUnprocessableEntity, "read-only", "POST /api/edit", rename(seen[0], "On", "Bright"))
	s.must(os.Chmod(filepath.Join(s.dir, "lamp.go"), 0o600))

	// It is refused both before the studio has noticed the change, and after.
	s.write("lamp.go", lamp+"// mine\n")
	s.expect(http.StatusConflict, "lamp.go changed on disk", "POST /api/edit", rename(seen[0], "On", "Bright"))
	s.await(func(p project) bool { return p.Trees[0].Version != seen[0].Version })
	s.expect(http.StatusConflict, "lamp.go changed on disk", "POST /api/edit", rename(seen[0], "On", "Bright"))
	s.expectFile("lamp.go", lamp+"// mine\n")
	s.expectFile("stgen_gen.go", "")
}

func TestAFileThatLinksElsewhereIsNotWritten(t *testing.T) {
	t.Parallel()
	s := start(t, lampModule+"-- elsewhere/lamp.txt --\n"+lamp)
	link := filepath.Join(s.dir, "link")
	if err := os.Symlink(filepath.Join(s.dir, "elsewhere", "lamp.txt"), link); err != nil {
		t.Skip(err)
	}
	s.must(os.Rename(link, filepath.Join(s.dir, "lamp.go")))
	s.expect(http.StatusUnprocessableEntity, "is a link", "POST /api/edit", rename(s.project().Trees[0], "On", "Bright"))
	s.expectFile("elsewhere/lamp.txt", lamp)
}

func TestItFollowsTheFilesAndKeepsTheLastGoodTree(t *testing.T) {
	t.Parallel()
	s := start(t, lampModule)

	s.write("lamp.go", strings.Replace(lamp, "func lamp() {", "func lamp() {{", 1))
	p := s.await(func(p project) bool { return len(p.Problems) > 0 })
	if d := p.Trees[0]; !d.Stale || len(d.States) != 3 || len(p.Trees) != 2 {
		t.Errorf("after a syntax error the tree is %+v, want the last good one, and what it links to", d)
	}
	s.expect(http.StatusOK, "func lamp() {{", "GET /api/source?file=lamp.go", nil)
	s.expect(http.StatusUnprocessableEntity, "mend its errors", "POST /api/edit", rename(p.Trees[0], "On", "Bright"))

	s.write("lamp.go", strings.Replace(lamp, `Goto("On")`, `Goto("Onn")`, 1))
	p = s.await(func(p project) bool { return !p.Trees[0].Stale })
	problem, d := p.Problems[0], p.Trees[0]
	if problem.Definition != d.ID || problem.State != "Off" || problem.Kind != "Transition" || problem.Line != 11 || problem.Fix != "Change to On" {
		t.Fatalf("the problem is %+v, want it at the transition of Off, with a fix", problem)
	}
	s.expect(http.StatusOK, "", "POST /api/edit", object{"definition": d.ID, "version": d.Version, "action": "fix", "text": problem.Message, "to": problem.Line})
	s.expectFile("lamp.go", lamp)

	s.write("go.mod", "nonsense")
	if p = s.await(func(p project) bool { return p.Failure != "" }); !p.Trees[0].Stale {
		t.Error("the tree is not marked as out of date while nothing can be loaded")
	}
}

func TestTheFirstTreeGetsAFile(t *testing.T) {
	t.Parallel()
	s := start(t, "-- m.go --\npackage m\n\nimport _ \"github.com/stgen/stgen/runtime\"\n\ntype Room struct{}\n")
	s.expect(http.StatusUnprocessableEntity, "is taken", "POST /api/new", object{"package": "example.com/m", "name": "Room"})
	s.expect(http.StatusOK, "example.com/m.lampTree", "POST /api/new", object{"package": "example.com/m", "name": "Lamp", "context": "*Room"})
	s.expectFile("trees.go", "package m\n\n//go:generate go tool stgen\n\n//stgen:tree Lamp\nfunc lampTree(self *Room) {\n}\n")
	s.expect(http.StatusOK, "revision", "POST /api/generate", nil)
	s.expect(http.StatusOK, "", "POST /api/undo", object{})
	s.expect(http.StatusOK, "revision", "POST /api/generate", nil)
	s.expectFile("trees.go", "")
	s.expectFile("stgen_gen.go", "")
}
