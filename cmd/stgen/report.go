package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/compile/diag"
)

func newPrinter() diag.Printer {
	dir, _ := os.Getwd() // without it, paths stay absolute
	info, err := os.Stderr.Stat()
	terminal := err == nil && info.Mode()&os.ModeCharDevice != 0
	plain := os.Getenv("NO_COLOR") != "" || slices.Contains([]string{"", "dumb"}, os.Getenv("TERM"))
	return diag.Printer{Dir: dir, Excerpt: terminal, Color: terminal && !plain}
}

// printDiagnostics returns errReported if any is an error.
func printDiagnostics(diagnostics []diag.Located) error {
	printer := newPrinter()
	for _, d := range diagnostics {
		fmt.Fprintln(os.Stderr, printer.Format(d))
	}
	if printer.Excerpt && len(diagnostics) > 0 {
		fmt.Fprintf(os.Stderr, "For more, run: stgen explain %s\n", diagnostics[0].Code)
	}
	if slices.ContainsFunc(diagnostics, diag.Located.IsError) {
		return errReported
	}
	return nil
}

// reporter prints what a run did, or why it could not be done. It returns errReported for faults that it has printed.
type reporter func(*compile.Outcome, error) error

func reportText(outcome *compile.Outcome, err error) error {
	if err != nil {
		return err
	}
	return printDiagnostics(outcome.Diagnostics)
}

// jsonReport is a stored format: within a version, fields may be added but not changed.
type jsonReport struct {
	Version     int            `json:"version"`
	Error       string         `json:"error,omitempty"`
	Diagnostics []diag.Located `json:"diagnostics"`
	Files       []compile.File `json:"files"`
}

func reportJSON(outcome *compile.Outcome, failure error) error {
	report := jsonReport{Version: 1, Diagnostics: []diag.Located{}, Files: []compile.File{}}
	if failure != nil {
		report.Error = failure.Error()
	} else {
		report.Diagnostics = append(report.Diagnostics, outcome.Diagnostics...)
		report.Files = append(report.Files, outcome.Files...)
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(report); err != nil {
		return err
	}
	if failure != nil || outcome.Failed() {
		return errReported
	}
	return nil
}

// reportRound also says what changed and that the round is over, since no prompt comes back to show it.
func reportRound(outcome *compile.Outcome, err error) error {
	if err != nil {
		fmt.Fprintf(os.Stderr, "stgen: %v\n", err)
		err = errReported
	} else if err = reportText(outcome, nil); err == nil {
		for _, file := range outcome.Files {
			if file.Change != compile.Unchanged {
				fmt.Fprintf(os.Stderr, "stgen: %s %s\n", file.Change, newPrinter().Path(file.Path))
			}
		}
	}
	state := "up to date"
	if err != nil {
		state = "failed"
	}
	fmt.Fprintf(os.Stderr, "stgen: %s; watching for changes\n", state)
	return err
}
