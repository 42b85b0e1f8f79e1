// Package watch repeats a job whenever Go source changes.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/stgen/stgen/internal/compile/load"
)

// settling is how long the files must be left alone before the job runs: one save or checkout is many events.
const settling = 100 * time.Millisecond

type watcher struct {
	*fsnotify.Watcher
	inbox *inbox
	isOwn func(output string) bool
	trees []string               // the directories below which any new package matches a pattern
	known map[string]fs.FileInfo // what each path was when it was added
}

// Run calls job, and again after each change, until ctx ends. It watches the directories that the job returns, those
// that the patterns name relative to dir, and those of the go.mod and go.work files that apply there.
//
// A generated file that is renamed into place is no change if isOwn says that the job put it there.
func Run(ctx context.Context, dir string, patterns []string, job func() (dirs []string), isOwn func(output string) bool) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer func() { _ = notifier.Close() }()
	named, trees := patternDirs(dir, patterns)
	w := watcher{notifier, newInbox(notifier.Events, notifier.Errors), isOwn, trees, map[string]fs.FileInfo{}}
	for ctx.Err() == nil {
		if _, err := w.add(slices.Concat(named, moduleDirs(dir), w.treeDirs())); err != nil {
			return err
		}
		began := time.Now()
		added, err := w.add(job())
		if err != nil {
			return err
		}
		// A directory that was not yet watched may have changed while the job ran.
		if err := w.awaitChange(ctx, slices.ContainsFunc(added, func(dir string) bool { return editedSince(dir, began) })); err != nil {
			return err
		}
	}
	return nil
}

// add returns the directories that were not watched before.
func (w watcher) add(dirs []string) (added []string, err error) {
	watched := map[string]bool{}
	for _, dir := range w.WatchList() {
		// A watch stays with its directory when one above that is renamed.
		if info, err := os.Stat(dir); err == nil && os.SameFile(info, w.known[dir]) {
			watched[dir] = true
		} else {
			_ = w.Remove(dir) // it may have gone by itself
		}
	}
	for _, dir := range dirs {
		if watched[dir] {
			continue
		}
		w.known[dir], _ = os.Stat(dir) // Add says what is wrong
		if err := w.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return nil, fmt.Errorf("cannot watch %s: %w", dir, err)
		}
		watched[dir], added = true, append(added, dir)
	}
	return added, nil
}

func (w watcher) awaitChange(ctx context.Context, changed bool) error {
	var settled <-chan time.Time
	for {
		if changed {
			settled = time.After(settling)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-settled:
			return nil
		case <-w.inbox.ready:
			news := w.inbox.take()
			if news.err != nil {
				return fmt.Errorf("cannot watch files: %w", news.err)
			}
			changed = news.overflowed
			for path, op := range news.changes {
				changed = changed || w.matters(path, op&^fsnotify.Chmod)
			}
		}
	}
}

func (w watcher) matters(path string, op fsnotify.Op) bool {
	name := filepath.Base(path)
	switch {
	case op == 0 || isHidden(name):
		return false
	case name == load.OutputName:
		return op != fsnotify.Create || !w.isOwn(path)
	case isInput(name):
		return true
	case op.Has(fsnotify.Rename) && w.known[path] != nil:
		return true // a directory has moved, and nothing is said of its files
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir() && op.Has(fsnotify.Create)
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

func isInput(name string) bool {
	return strings.HasSuffix(name, ".go") || name == "go.mod" || name == "go.sum" || name == "go.work"
}

func editedSince(dir string, began time.Time) bool {
	entries, _ := os.ReadDir(dir) // what cannot be read was not loaded either
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		info, err := entry.Info()
		return err == nil && isInput(entry.Name()) && entry.Name() != load.OutputName && info.ModTime().After(began)
	})
}
