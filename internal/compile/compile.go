// Package compile runs stgen's stages in order: Analyze loads and checks, Generate renders, and Run also writes.
package compile

import (
	"context"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"

	"github.com/stgen/stgen/internal/compile/check"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

// Config says what to load.
type Config = load.Config

// Analysis holds the definitions, linked trees and diagnostics of some packages. It is not safe for concurrent use.
type Analysis struct {
	Loaded   *load.Result
	Packages []*check.Result // one for each of Loaded.Packages; use its Trees only if it is Sound

	diagnostics diag.List
	faulty      map[string]bool // the directories of the packages that have errors
}

// Analyze loads and checks packages, and writes nothing. The error is for what has no position in the source.
func Analyze(ctx context.Context, config Config) (*Analysis, error) {
	var loaded *load.Result
	var err error
	if fault := recovered(func() { loaded, err = load.Load(ctx, config) }); fault != "" {
		return nil, fmt.Errorf("internal error in stgen, please report it: %s", fault)
	} else if err != nil {
		return nil, err
	}
	a := &Analysis{Loaded: loaded, faulty: map[string]bool{}}
	a.Packages = a.check(loaded.Packages)
	for _, result := range a.Packages {
		a.reportLinked(result)
	}
	return a, ctx.Err()
}

// check checks the packages together, since they share work, or one by one to find which makes stgen panic.
func (a *Analysis) check(packages []*load.Package) []*check.Result {
	var results []*check.Result
	fault := recovered(func() { results = check.Packages(a.Loaded.Sources, packages) })
	switch {
	case fault == "":
		for _, result := range results {
			a.report(result.Package, result.Package.Diagnostics)
			if !result.Package.Unreadable {
				a.report(result.Package, result.Diagnostics)
			}
		}
	case len(packages) == 1:
		p := packages[0]
		a.report(p, p.Diagnostics)
		if !p.Unreadable {
			a.reportInternal(p, fault)
		}
		results = []*check.Result{{Package: p}}
	default:
		for _, p := range packages {
			results = append(results, a.check([]*load.Package{p})...)
		}
	}
	return results
}

// reportLinked reports the errors of packages that were not named but hold this one back.
func (a *Analysis) reportLinked(result *check.Result) {
	for _, p := range linkedPackages(result) {
		if !a.faulty[p.Dir] && !slices.Contains(a.Loaded.Packages, p) && (result.Blocked || len(p.Diagnostics) > 0) {
			a.check([]*load.Package{p})
		}
	}
}

// report notes what was found while working on p. An error counts against p, and against the package it lies in.
func (a *Analysis) report(p *load.Package, found diag.List) {
	for _, d := range found {
		a.diagnostics = append(a.diagnostics, d)
		if !d.Warning {
			a.faulty[p.Dir] = true
			a.faulty[filepath.Dir(a.Loaded.Fset.PositionFor(d.Pos, false).Filename)] = true
		}
	}
}

func (a *Analysis) reportInternal(p *load.Package, fault string) {
	at := diag.Between(token.NoPos, token.NoPos)
	if len(p.Directives) > 0 {
		at = p.Directives[0].Comment
	}
	var found diag.List
	found.Internal(at, "%s", fault)
	a.report(p, found)
}

// Sound says whether neither the package nor any that it links to has an error.
func (a *Analysis) Sound(result *check.Result) bool {
	return !result.Blocked && !a.faulty[result.Package.Dir] &&
		!slices.ContainsFunc(linkedPackages(result), func(p *load.Package) bool { return a.faulty[p.Dir] })
}

// Diagnostics returns everything found so far, in file order, each once.
func (a *Analysis) Diagnostics() []diag.Located {
	located := make([]diag.Located, len(a.diagnostics))
	for i, d := range a.diagnostics {
		located[i] = d.Locate(a.Loaded.Fset, a.Loaded.Source(d.Pos))
	}
	slices.SortStableFunc(located, diag.Located.Compare)
	return slices.CompactFunc(located, func(a, b diag.Located) bool { return a.Compare(b) == 0 })
}

// linkedPackages returns the other packages that a package's definitions link to, directly or not.
func linkedPackages(result *check.Result) []*load.Package {
	var packages []*load.Package
	for _, d := range result.Definitions {
		for _, linked := range d.WithLinked() {
			if p := linked.Package; p != result.Package && !slices.Contains(packages, p) {
				packages = append(packages, p)
			}
		}
	}
	return packages
}
