// Package ondemand gives a test or a command trees whose generated code is too large to commit.
//
// The package of such trees has a small file trees.go, which declares what other code names, so that everything can be
// built, vetted and linted as it is checked out. A program that needs the real trees calls [Test] or [Command] first.
// That writes the real trees.go, runs stgen on it, builds the program again with both files laid over the checkout (go
// build -overlay), and runs that build in its place. Nothing is written to the checkout.
package ondemand

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
)

// OverlayVariable names an environment variable. Whoever builds a program with -overlay sets it to the same file, so
// that the second build has those changes too.
const OverlayVariable = "STGEN_TEST_OVERLAY"

// Package is a package whose trees are generated on demand.
type Package struct {
	Path string // the import path

	// Source returns the real trees.go. It may import annotations, and whatever the committed files depend on.
	Source func() ([]byte, error)
}

// Written is a package whose real trees.go a person wrote. Embed the source, so that go test knows when it has changed.
func Written(path string, source []byte) Package {
	return Package{Path: path, Source: func() ([]byte, error) { return source, nil }}
}

// secondBuild is set by the linker.
var secondBuild string

// Test runs the tests with the packages' real trees. Call it from TestMain.
func Test(m *testing.M, packages ...Package) {
	if secondBuild == "" {
		flag.Parse() // Source may depend on flags
		os.Exit(buildAndRun([]string{"test", "-c", "-vet=off"}, ".", packages))
	}
	m.Run()
}

// Command returns only in a build that has the packages' real trees. Call it early in main, which must be run from
// inside its module.
func Command(packages ...Package) {
	if info, ok := debug.ReadBuildInfo(); ok && secondBuild == "" {
		os.Exit(buildAndRun([]string{"build", "-buildvcs=false"}, info.Path, packages))
	}
}

// buildAndRun returns the exit code of the second build, which gets this one's arguments.
func buildAndRun(build []string, target string, packages []Package) int {
	err := inTemporaryDir(func(dir string) error {
		overlay, err := writeOverlay(dir, packages)
		if err != nil {
			return err
		}
		program := filepath.Join(dir, "program.exe")
		if _, err := goCommand(slices.Concat(build, ownBuildFlags(), []string{"-overlay", overlay, "-o", program, target})...); err != nil {
			return err
		}
		second := exec.Command(program, os.Args[1:]...)
		second.Stdin, second.Stdout, second.Stderr = os.Stdin, os.Stdout, os.Stderr
		return second.Run()
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

func inTemporaryDir(work func(dir string) error) error {
	dir, err := os.MkdirTemp("", "stgen-ondemand-")
	if err != nil {
		return err
	}
	return errors.Join(work(dir), os.RemoveAll(dir))
}

// ownBuildFlags makes the second build like this one.
func ownBuildFlags() []string {
	flags := []string{"-ldflags=-X " + module + "/internal/testtrees/ondemand.secondBuild=yes"}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if slices.Contains([]string{"-race", "-tags", "-gcflags", "-trimpath"}, s.Key) {
				flags = append(flags, s.Key+"="+s.Value)
			}
		}
	}
	if mode := testing.CoverMode(); mode != "" {
		flags = append(flags, "-covermode="+mode)
	}
	return flags
}

// writeOverlay returns the file for the go command's flag -overlay.
func writeOverlay(dir string, packages []Package) (string, error) {
	var overlay struct{ Replace map[string]string }
	if path := os.Getenv(OverlayVariable); path != "" {
		content, err := os.ReadFile(path)
		if err = errors.Join(err, json.Unmarshal(content, &overlay)); err != nil {
			return "", fmt.Errorf("%s: %w", OverlayVariable, err)
		}
	}
	if overlay.Replace == nil {
		overlay.Replace = map[string]string{}
	}
	for _, p := range packages {
		if err := p.addTo(overlay.Replace); err != nil {
			return "", fmt.Errorf("generating %s: %w", p.Path, err)
		}
	}
	path := filepath.Join(dir, "overlay.json")
	content, err := json.Marshal(overlay)
	return path, errors.Join(err, os.WriteFile(path, content, 0o666))
}

func goCommand(arguments ...string) ([]byte, error) {
	command := exec.Command("go", arguments...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", arguments[0], err, output)
	}
	return output, nil
}
