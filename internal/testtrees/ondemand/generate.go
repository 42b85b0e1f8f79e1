package ondemand

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/cache"

	"github.com/stgen/stgen/internal/compile"
)

const (
	module = "github.com/stgen/stgen"

	// keepVariable names a directory that gets a copy of both files, for people to read.
	keepVariable = "STGEN_KEEP_TREES"

	sourceName, outputName = "trees.go", "stgen_gen.go"
)

// addTo maps the paths that the package's two files would have in the checkout to those that they have in the cache.
func (p Package) addTo(overlay map[string]string) error {
	store, err := openCache()
	if err != nil {
		return err
	}
	source, err := p.Source()
	if err != nil {
		return err
	}
	dir, builds, err := p.list()
	if err != nil {
		return err
	}
	key := func(name string) cache.ActionID {
		return sha256.Sum256(slices.Concat([]byte(name), []byte(builds), source))
	}
	output, _, err := store.GetBytes(key(outputName))
	if err != nil {
		output, err = generate(dir, source)
	}
	files := map[string][]byte{sourceName: source, outputName: output}
	if err = errors.Join(err, p.keep(files)); err != nil {
		return err
	}
	for name, content := range files {
		if err := store.PutBytes(key(name), content); err != nil {
			return err
		}
		overlay[filepath.Join(dir, name)] = store.OutputFile(sha256.Sum256(content))
	}
	return store.Trim()
}

func openCache() (*cache.Cache, error) {
	caches, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(caches, "stgen-testtrees")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	return cache.Open(dir)
}

// list returns the package's directory, and text that changes whenever the generator or the trees' nodes do.
func (p Package) list() (dir, builds string, err error) {
	format := fmt.Sprintf("{{.BuildID}}{{if eq .ImportPath %q}}\n{{.Dir}}\n{{end}}", p.Path)
	listed, err := goCommand("list", "-overlay="+os.Getenv(OverlayVariable), "-deps", "-export", "-f", format, module+"/internal/compile", p.Path)
	builds = string(listed)
	for line := range strings.Lines(builds) {
		if filepath.IsAbs(line) {
			dir = strings.TrimSpace(line)
		}
	}
	return dir, builds, err
}

// generate runs stgen as if dir held the source. Warnings are left out, since machine-written trees have many.
func generate(dir string, source []byte) ([]byte, error) {
	analysis, err := compile.Analyze(context.Background(), compile.Config{Dir: dir, Overlay: map[string][]byte{filepath.Join(dir, sourceName): source}})
	if err != nil {
		return nil, err
	}
	if files := analysis.Generate(); len(files) == 1 {
		return files[0].Content, nil
	}
	faults := []error{errors.New("stgen gives no output")}
	for _, d := range analysis.Diagnostics() {
		if d.IsError() {
			faults = append(faults, fmt.Errorf("%s:%d: %s", d.Span.File, d.Span.Start.Line, d.Message))
		}
	}
	return nil, errors.Join(faults...)
}

func (p Package) keep(files map[string][]byte) error {
	root := os.Getenv(keepVariable)
	if root == "" {
		return nil
	}
	dir := filepath.Join(root, filepath.Base(p.Path))
	err := os.MkdirAll(dir, 0o777)
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), content, 0o666))
	}
	return err
}
