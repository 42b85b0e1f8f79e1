// Package gen runs the stgen generator from a program, as the stgen command does from a shell.
package gen

import (
	"context"
	"fmt"
	"go/token"
	"slices"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/compile/diag"
)

// Config says what to generate. The zero value generates the package in the current directory.
type Config struct {
	Dir      string   // where patterns are resolved; "" is the current directory
	Patterns []string // package patterns, as for go build; "." if there are none
	Tags     []string // build tags; if there are none, those of GOFLAGS apply
	Env      []string // the go command's whole environment; nil is this process's

	// Check writes nothing, and reports each file that would change as an error with the code "stale-output".
	Check bool
}

// Result is what Generate did, or with Config.Check would do.
type Result struct {
	Files       []File       // of the packages that were generated; a package with errors has none
	Diagnostics []Diagnostic // in file order
}

// Failed reports whether any diagnostic is an error.
func (r *Result) Failed() bool {
	return slices.ContainsFunc(r.Diagnostics, func(d Diagnostic) bool { return !d.Warning })
}

// File is a package's generated file.
type File struct {
	Path    string // absolute
	Content []byte // nil if the file is removed, because its package has no trees left
	Changed bool   // the file on disk was different
}

// Diagnostic is an error or a warning about the user's code.
type Diagnostic struct {
	Code       string // stable; `stgen explain` describes each
	Warning    bool
	Start, End token.Position
	Message    string
	Fix        *Fix // nil if no change is plainly right
}

// String returns "file:line:col: message", with "warning: " before the message of a warning.
func (d Diagnostic) String() string {
	if d.Warning {
		return fmt.Sprintf("%s: warning: %s", d.Start, d.Message)
	}
	return fmt.Sprintf("%s: %s", d.Start, d.Message)
}

// Fix is a change to the source that mends what a diagnostic reports.
type Fix struct {
	Title string
	Edits []Edit
}

// Edit replaces the bytes from Start up to End with Text.
type Edit struct {
	Start, End token.Position
	Text       string
}

// Generate writes, updates or removes the generated file of each package that has no errors. It needs the go command.
//
// Mistakes in the source, and files that cannot be written, are diagnostics: see [Result.Failed]. The error is for
// packages that cannot be loaded at all, and for the end of ctx; no file has changed then.
func Generate(ctx context.Context, config Config) (*Result, error) {
	mode := compile.Write
	if config.Check {
		mode = compile.Check
	}
	packages := compile.Config{Dir: config.Dir, Patterns: config.Patterns, Env: config.Env}
	if len(config.Tags) > 0 {
		packages.Tags = config.Tags
	}
	outcome, err := compile.Run(ctx, packages, mode)
	if err != nil {
		return nil, err
	}
	result := &Result{}
	for _, f := range outcome.Files {
		result.Files = append(result.Files, File{Path: f.Path, Content: f.Content, Changed: f.Change != compile.Unchanged})
	}
	for _, d := range outcome.Diagnostics {
		result.Diagnostics = append(result.Diagnostics, publish(d))
	}
	return result, nil
}

func publish(d diag.Located) Diagnostic {
	public := Diagnostic{Code: string(d.Code), Warning: !d.IsError(), Message: d.Message}
	public.Start, public.End = positions(d.Span)
	if d.Fix != nil {
		public.Fix = &Fix{Title: d.Fix.Title}
		for _, edit := range d.Fix.Edits {
			start, end := positions(edit.Span)
			public.Fix.Edits = append(public.Fix.Edits, Edit{Start: start, End: end, Text: edit.Text})
		}
	}
	return public
}

func positions(span diag.Range) (start, end token.Position) {
	at := func(p diag.Point) token.Position {
		return token.Position{Filename: span.File, Offset: p.Offset, Line: p.Line, Column: p.Column}
	}
	return at(span.Start), at(span.End)
}
