package watch

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// patternDirs returns dir with the directories that patterns name, and the roots of those that have a wildcard.
func patternDirs(dir string, patterns []string) (named, trees []string) {
	named = []string{dir}
	for _, pattern := range patterns {
		path, _, wild := strings.Cut(pattern, "...")
		if wild {
			path, _ = filepath.Split(path)
		}
		switch {
		case build.IsLocalImport(filepath.ToSlash(path)):
			path = filepath.Join(dir, path)
		case !filepath.IsAbs(path):
			path = dir // an import path: its packages are most likely here
		}
		if wild {
			trees = append(trees, filepath.Clean(path))
		} else {
			named = append(named, filepath.Clean(path))
		}
	}
	return named, trees
}

// moduleDirs returns the directories from dir upwards that have a go.mod or a go.work.
func moduleDirs(dir string) []string {
	var dirs []string
	for below := ""; dir != below; below, dir = dir, filepath.Dir(dir) {
		for _, name := range []string{"go.mod", "go.work"} {
			if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

// treeDirs returns every directory in which a new package could appear.
func (w watcher) treeDirs() []string {
	var dirs []string
	for _, root := range w.trees {
		root += string(filepath.Separator)                                                 // so that it may be a symbolic link
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // it never fails the walk
			if err == nil && entry.IsDir() {
				if path != root && isPassedOver(entry.Name()) {
					return fs.SkipDir
				}
				dirs = append(dirs, filepath.Clean(path))
			}
			return nil
		})
	}
	return dirs
}

func isPassedOver(name string) bool {
	return isHidden(name) || slices.Contains([]string{"testdata", "vendor", "node_modules"}, name)
}
