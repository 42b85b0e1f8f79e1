package snapshot

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

const rootPath = "Root"

// renamer finds the states that saved paths stand for.
type renamer struct {
	tree   *catalog
	rename map[string]string
	// inner is set for a tree that a node runs. It shares the outer one's Rename, and takes from it only what it lacks.
	inner bool
	nodes map[engine.StateID]map[string]string // see pairNodes
}

// newPath applies the longest entry that is the path, or a state above it.
func (r renamer) newPath(path string) string {
	if r.inner && r.tree.ids[path] != 0 {
		return path
	}
	renamed, longest := path, 0
	for from, to := range r.rename {
		from = strings.TrimPrefix(from, rootPath+".")
		rest, ok := strings.CutPrefix(path, from)
		if ok && len(from) > longest && (rest == "" || rest[0] == '.') {
			renamed, longest = strings.TrimPrefix(to+rest, rootPath+"."), len(from)
		}
	}
	return renamed
}

// find returns zero for a state that is gone.
func (r renamer) find(path string) engine.StateID { return r.tree.ids[r.newPath(path)] }

// findNearest returns the state, or the deepest that is left of those above it, but for the root.
func (r renamer) findNearest(path string) engine.StateID {
	for i := 0; i < engine.MaxDepth && path != rootPath; i, path = i+1, parentPath(path) {
		if id := r.find(path); id != 0 {
			return id
		}
	}
	return 0
}

// findOrNearest is findNearest, but finds the root too.
func (r renamer) findOrNearest(path string) engine.StateID {
	return cmp.Or(r.find(path), r.findNearest(path))
}

func parentPath(path string) string {
	if dot := strings.LastIndexByte(path, '.'); dot >= 0 {
		return path[:dot]
	}
	return rootPath
}

func (r renamer) place(p placeRecord) place {
	if p.State == "" {
		return place{name: p.Name}
	}
	state := r.find(p.State)
	for saved, present := range r.nodes[state] {
		if field, ok := strings.CutPrefix(p.Name, saved); ok && (field == "" || field[0] == '.') {
			return place{state, present + field}
		}
	}
	return place{state, p.Name}
}

// label is a saved path, with the new one if that differs.
func (r renamer) label(path string) string {
	if renamed := r.newPath(path); renamed != path {
		return path + " (now " + renamed + ")"
	}
	return path
}

func (r renamer) gone(path string) error {
	return fmt.Errorf("%w %.300s: give its new path in Options.Rename, or set Options.Lenient", runtime.ErrUnknownState, r.label(path))
}
