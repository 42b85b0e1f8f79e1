package compile

import (
	"context"
	"slices"

	"github.com/stgen/stgen/internal/compile/diag"
)

// Mode says what Run does about a file that would change.
type Mode uint8

// The modes.
const (
	Write Mode = iota
	Check      // report it as an error
)

// Outcome is what Run did, or would do.
type Outcome struct {
	Files       []File         // of the packages that have no errors
	Diagnostics []diag.Located // in file order
	Dirs        []string       // the directories in which an edit could change the outcome
}

// Failed says whether any diagnostic is an error.
func (o *Outcome) Failed() bool { return slices.ContainsFunc(o.Diagnostics, diag.Located.IsError) }

// Run analyzes and generates, then writes or checks each file that would change.
func Run(ctx context.Context, config Config, mode Mode) (*Outcome, error) {
	a, err := Analyze(ctx, config)
	if err != nil {
		return nil, err
	}
	return a.Run(ctx, mode)
}

// Run generates, then writes or checks each file that would change.
func (a *Analysis) Run(ctx context.Context, mode Mode) (*Outcome, error) {
	files := a.Generate()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	outcome := &Outcome{Diagnostics: a.Diagnostics(), Dirs: a.Loaded.Dirs}
	for _, file := range files {
		if file.Change != Unchanged && mode == Check {
			outcome.Diagnostics = append(outcome.Diagnostics, file.stale())
		} else if err := file.apply(); err != nil {
			outcome.Diagnostics = append(outcome.Diagnostics, diag.AboutFile(diag.CannotWrite, file.Path, refusal(err)))
			continue
		}
		outcome.Files = append(outcome.Files, file)
	}
	slices.SortStableFunc(outcome.Diagnostics, diag.Located.Compare)
	return outcome, nil
}

// stale says what is wrong with the file on disk, if it would change.
func (f File) stale() diag.Located {
	return diag.AboutFile(diag.StaleOutput, f.Path, map[Change]string{
		Created: "the generated file is missing; run stgen",
		Updated: "the generated file is out of date; run stgen",
		Removed: "the generated file is left over, since its package has no trees; run stgen",
	}[f.Change])
}

// StaleAtTree reports a file that would change at its package's first tree, if there is one: editors and linters
// hide what is said about generated files.
func (a *Analysis) StaleAtTree(f File) diag.Located {
	located := f.stale()
	if trees := f.source.Package.Trees(); len(trees) > 0 {
		at := diag.Diagnostic{Pos: trees[0].Comment.Pos(), End: trees[0].Comment.End()}
		located.Span = at.Locate(a.Loaded.Fset, nil).Span
	}
	return located
}
