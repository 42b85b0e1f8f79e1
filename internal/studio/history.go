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

// mostUndos is how many edits can be undone.
const mostUndos = 100

// errChanged is the cause of every refusal that is due to someone else's change.
var errChanged = errors.New("changed on disk meanwhile, so nothing was written")

func changedOnDisk(path string) error { return fmt.Errorf("%s %w", filepath.Base(path), errChanged) }

type step struct {
	edit.Change
	name string
}

type steps []step

func (s steps) title() string {
	if len(s) == 0 {
		return ""
	}
	return s[len(s)-1].name
}

// history holds the edits that can be undone and redone, each as the change that would do that.
type history struct{ done, undone steps }

func (h *history) do(change edit.Change, name string) error {
	if err := write(change); err != nil {
		return err
	}
	h.done, h.undone = append(h.done[max(0, len(h.done)+1-mostUndos):], step{reversed(change), name}), nil
	return nil
}

// travel takes the last step of one list, and puts its reverse on the other.
func travel(from, to *steps) error {
	if len(*from) == 0 {
		return errors.New("there is no such edit")
	}
	last := (*from)[len(*from)-1]
	if err := write(last.Change); err != nil {
		return err
	}
	*from, *to = (*from)[:len(*from)-1], append(*to, step{reversed(last.Change), last.name})
	return nil
}

func reversed(c edit.Change) edit.Change {
	return edit.Change{Path: c.Path, Before: c.After, After: c.Before}
}

// write makes a change in one step, if the file is just as the change expects.
func write(change edit.Change) error {
	info, err := os.Lstat(change.Path)
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case absent != (change.Before == nil):
		return changedOnDisk(change.Path)
	case absent:
		return compile.ReplaceFile(change.Path, change.After)
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is a link, and the studio writes only inside the packages named", info.Name())
	case info.Mode().Perm()&0o200 == 0:
		return fmt.Errorf("%s is read-only", info.Name())
	}
	switch found, err := os.ReadFile(change.Path); {
	case err != nil:
		return err
	case !bytes.Equal(found, change.Before):
		return changedOnDisk(change.Path)
	case change.After == nil:
		return os.Remove(change.Path)
	}
	return compile.ReplaceFile(change.Path, change.After)
}
