package compile

import (
	"bytes"
	"slices"

	"github.com/stgen/stgen/internal/compile/check"
	"github.com/stgen/stgen/internal/compile/emit"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/plan"
)

// Change is what generating does to a file.
type Change string

// The changes.
const (
	Unchanged Change = "unchanged"
	Created   Change = "created"
	Updated   Change = "updated"
	Removed   Change = "removed"
)

// File is a package's generated file as it should be.
type File struct {
	Path    string `json:"path"`
	Change  Change `json:"change"`
	Content []byte `json:"-"` // nil if it is Removed

	source *check.Result
}

// Generate renders and type-checks the output of each sound package, and writes nothing.
// What it finds wrong joins the diagnostics, and holds that package back like any other error.
func (a *Analysis) Generate() []File {
	var files []File
	for _, result := range a.Packages {
		old := result.Package.Output
		switch {
		case !a.Sound(result):
		case len(result.Trees) > 0:
			if fault := recovered(func() { files = append(files, a.render(result)) }); fault != "" {
				a.reportInternal(result.Package, fault)
			}
		case old.State == load.Ours && !old.Excluded:
			files = append(files, File{Path: old.Path, Change: Removed, source: result})
		}
	}
	return slices.DeleteFunc(files, func(f File) bool { return !a.Sound(f.source) })
}

func (a *Analysis) render(result *check.Result) File {
	p := result.Package
	var programs []*plan.Program
	for _, tree := range result.Trees {
		programs = append(programs, plan.Tree(tree))
	}
	content, err := emit.File(p, p.Output.Constraint, programs)
	file := File{Path: p.Output.Path, Change: changeTo(p.Output, content), Content: content, source: result}
	if err != nil {
		a.reportInternal(p, err.Error())
	} else if file.Change != Unchanged || !p.Output.Compiles {
		a.report(p, a.Loaded.Verify(p, content))
	}
	return file
}

// changeTo disregards line ends and a byte order mark, which a checkout or an editor on Windows may have added.
func changeTo(old load.Output, content []byte) Change {
	plain := bytes.ReplaceAll(bytes.TrimPrefix(old.Content, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	switch {
	case old.State == load.Absent:
		return Created
	case bytes.Equal(plain, content):
		return Unchanged
	}
	return Updated
}
