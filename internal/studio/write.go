package studio

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/studio/edit"
)

// errChanged is the cause of every refusal that is due to a change that the studio had yet to read.
var errChanged = errors.New("changed on disk meanwhile, so nothing was written")

func changedOnDisk(path string) error { return fmt.Errorf("%s %w", filepath.Base(path), errChanged) }

// write makes all the changes or none, and none unless each file is just as its change expects.
func write(changes []edit.Change) error {
	for _, change := range changes {
		if err := writable(change); err != nil {
			return err
		}
	}
	for i, change := range changes {
		if err := put(change); err != nil {
			for _, back := range reversed(changes[:i]) {
				err = errors.Join(err, put(back))
			}
			return err
		}
	}
	return nil
}

func writable(change edit.Change) error {
	info, err := os.Lstat(change.Path)
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case absent != (change.Before == nil):
		return changedOnDisk(change.Path)
	case absent:
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is a link, and the studio writes only inside the packages named", info.Name())
	case info.Mode().Perm()&0o200 == 0:
		return fmt.Errorf("%s is read-only", info.Name())
	}
	found, err := os.ReadFile(change.Path)
	if err == nil && !bytes.Equal(found, change.Before) {
		return changedOnDisk(change.Path)
	}
	return err
}

func put(change edit.Change) error {
	if change.After == nil {
		return os.Remove(change.Path)
	}
	return compile.ReplaceFile(change.Path, change.After)
}

func reversed(changes []edit.Change) []edit.Change {
	back := make([]edit.Change, len(changes))
	for i, c := range changes {
		back[i] = edit.Change{Path: c.Path, Before: c.After, After: c.Before}
	}
	return back
}
