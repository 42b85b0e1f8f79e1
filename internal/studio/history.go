package studio

import (
	"bytes"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/stgen/stgen/internal/studio/edit"
	"github.com/stgen/stgen/internal/studio/merge"
)

// mostUndos is how many edits can be undone.
const mostUndos = 100

type step struct {
	changes []edit.Change
	title   string
}

type steps []step

// offer is the edit that is next to be undone or redone.
type offer struct {
	Title    string `json:"title"`
	Obstacle string `json:"obstacle,omitempty"` // why it cannot be just now
}

// offer returns nil if there are no steps.
func (s steps) offer() *offer {
	if len(s) == 0 {
		return nil
	}
	last := s[len(s)-1]
	if _, err := last.onDisk(); err != nil {
		return &offer{last.title, err.Error()}
	}
	return &offer{Title: last.title}
}

// history holds the edits that can be undone and redone, each as the changes that would do that.
type history struct{ done, undone steps }

func (h *history) do(changes []edit.Change, title string) error {
	if err := write(changes); err != nil {
		return err
	}
	h.done, h.undone = append(h.done[max(0, len(h.done)+1-mostUndos):], step{reversed(changes), title}), nil
	return nil
}

// travel takes the last step of one list, and puts its reverse on the other.
func travel(from, to *steps) error {
	if len(*from) == 0 {
		return errors.New("there is no such edit")
	}
	last := (*from)[len(*from)-1]
	changes, err := last.onDisk()
	if err == nil {
		err = write(changes)
	}
	if err == nil {
		*from, *to = (*from)[:len(*from)-1], append(*to, step{reversed(changes), last.title})
	}
	return err
}

// onDisk fits a step to the files as they are now, keeping whatever else has changed in them.
func (s step) onDisk() ([]edit.Change, error) {
	var fitted []edit.Change
	for _, change := range s.changes {
		now, err := os.ReadFile(change.Path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if !bytes.Equal(now, change.Before) {
			merged, ok := merge.Apply(change.Before, change.After, now)
			if !ok || now == nil || change.Before == nil || change.After == nil || parses(now) && !parses(merged) {
				return nil, fmt.Errorf("the lines that it touches in %s have been changed since", filepath.Base(change.Path))
			}
			change.Before, change.After = now, merged
		}
		fitted = append(fitted, change)
	}
	return fitted, nil
}

func parses(source []byte) bool {
	_, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	return err == nil
}
