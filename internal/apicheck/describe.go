package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"
)

// describe returns the stub of each public package of a module, under its import path.
func describe(dir string) (*txtar.Archive, error) {
	all, err := load(dir, packages.NeedFiles, "./...")
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, p := range all {
		if p.Name != "main" && len(p.GoFiles) > 0 && !isBelow(p.PkgPath, "internal") && !isBelow(p.PkgPath, "examples") {
			paths = append(paths, p.PkgPath)
		}
	}
	public, err := load(dir, packages.NeedTypes, paths...)
	if err != nil {
		return nil, err
	}
	api := &txtar.Archive{Comment: []byte("The public API, as .ci/api -record wrote it. Do not edit.\n")}
	for _, p := range public {
		source, err := stubOf(p.Types)
		if err != nil {
			return nil, fmt.Errorf("the stub of %s: %w", p.PkgPath, err)
		}
		api.Files = append(api.Files, txtar.File{Name: p.PkgPath, Data: source})
	}
	return api, nil
}

func isBelow(path, element string) bool { return slices.Contains(strings.Split(path, "/"), element) }

// load returns packages in the order of their paths.
func load(dir string, mode packages.LoadMode, patterns ...string) ([]*packages.Package, error) {
	if len(patterns) == 0 {
		return nil, nil
	}
	config := &packages.Config{Dir: dir, Mode: mode | packages.NeedName, Env: append(os.Environ(), "GOWORK=off")}
	loaded, err := packages.Load(config, patterns...)
	for _, p := range loaded {
		for _, fault := range p.Errors {
			err = errors.Join(err, fault)
		}
	}
	slices.SortFunc(loaded, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	return loaded, err
}
