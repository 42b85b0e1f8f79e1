package check_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/stgen/stgen/internal/compile/check"
	"github.com/stgen/stgen/internal/compile/load"
)

// mangle puts one expression of a file, or nothing, in the place of another. It keeps the file well formed.
func mangle(random *rand.Rand, source string) string {
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, 0)
	var spots []ast.Node
	for _, decl := range file.Decls[len(file.Imports):] {
		for n := range ast.Preorder(decl) {
			if _, ok := n.(ast.Expr); ok {
				spots = append(spots, n)
			}
		}
	}
	for {
		at, from := spots[random.IntN(len(spots))], spots[random.IntN(len(spots))]
		text := []string{source[from.Pos()-1 : from.End()-1], "", "nil", "_"}[max(random.IntN(8)-4, 0)]
		mangled := source[:at.Pos()-1] + text + source[at.End()-1:]
		if _, err := parser.ParseFile(token.NewFileSet(), "", mangled, 0); err == nil {
			return mangled
		}
	}
}

// TestMangledCode checks code that is half written, as an editor would. STGEN_SEED picks other mistakes.
func TestMangledCode(t *testing.T) {
	t.Parallel()
	const copies, mistakes = 3, 8
	seed, _ := strconv.ParseUint(os.Getenv("STGEN_SEED"), 10, 64)
	random := rand.New(rand.NewPCG(seed, 1))
	paths, _ := filepath.Glob("testdata/*.txtar")
	var files []txtar.File
	for _, file := range paths {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range archive.Files {
			source := complete(f.Name, string(f.Data))
			for i := 0; i < copies && source != string(f.Data); i++ {
				mangled := source
				for range mistakes {
					mangled = mangle(random, mangled)
				}
				files = append(files, txtar.File{Name: fmt.Sprintf("m%d/%s", len(files), path.Base(f.Name)), Data: []byte(mangled)})
			}
		}
	}
	loaded, _ := loadFiles(t, files...)
	for _, p := range loaded.Packages {
		checkPositions(t, loaded, p)
	}
}

func checkPositions(t *testing.T, loaded *load.Result, p *load.Package) {
	returned := false
	defer func() {
		if !returned {
			t.Logf("panicked on:\n%s", p.Files[0].Source)
		}
	}()
	for _, d := range check.Packages(loaded.Sources, []*load.Package{p})[0].Diagnostics {
		if loaded.Source(d.Pos) == nil || d.End < d.Pos {
			t.Errorf("%q is not at the user's code, in:\n%s", d.Message, p.Files[0].Source)
		}
	}
	returned = true
}
