package studio

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/studio/scope"
	"github.com/stgen/stgen/internal/studio/view"
)

// workspace holds the packages as they were last read.
type workspace struct {
	config compile.Config

	mu          sync.Mutex        // held for a whole edit
	analysis    *compile.Analysis // nil if the packages cannot be loaded
	diagnostics []diag.Located
	late        []diag.Located // those that only generating found; they outlast the one reload that an edit causes
	edits       int            // how many have been written
	reloads     int            // since the last edit
	history     history

	shownMu sync.Mutex
	shown   *snapshot
}

// snapshot is one revision of what the page shows. It never changes.
type snapshot struct {
	revision   int
	project    *view.Project
	content    []byte // JSON of all but the revision
	superseded chan struct{}
}

func newWorkspace(config compile.Config) *workspace {
	return &workspace{config: config, shown: &snapshot{project: &view.Project{}, superseded: make(chan struct{})}}
}

// analyze also loads the ready-made nodes, for the palette, unless they are out of reach, as they may be with vendoring.
func (w *workspace) analyze(ctx context.Context) (*compile.Analysis, error) {
	config := w.config
	config.Patterns = slices.Concat(w.config.Patterns, []string{scope.NodesPath})
	// If the user's own patterns found nothing, loading them alone tells why.
	if a, err := compile.Analyze(ctx, config); err == nil && len(a.Loaded.Packages) > 1 {
		return a, nil
	}
	return compile.Analyze(ctx, w.config)
}

// reload reads the packages again, and returns the directories to watch. It writes nothing.
func (w *workspace) reload(ctx context.Context) ([]string, error) {
	w.mu.Lock()
	edits := w.edits
	w.mu.Unlock()
	a, err := w.analyze(ctx) // without the lock, so that no edit waits for it

	w.mu.Lock()
	defer w.mu.Unlock()
	// An edit meanwhile has read the files itself, and the watcher will call again for that edit.
	if edits == w.edits && ctx.Err() == nil {
		if w.reloads++; w.reloads > 1 {
			w.late = nil
		}
		w.adopt(a, err)
	}
	if err != nil {
		return nil, err
	}
	return a.Loaded.Dirs, nil
}

func (w *workspace) adopt(a *compile.Analysis, err error) {
	if err != nil {
		w.analysis, w.diagnostics = nil, nil
		w.show(view.Failed(w.current().project, err))
		return
	}
	w.analysis, w.diagnostics = a, slices.Concat(a.Diagnostics(), w.late)
	w.describe()
}

func (w *workspace) describe() {
	w.show(view.Describe(w.analysis, w.diagnostics, w.config.Dir, w.current().project))
}

// generate reads the packages after an edit, shows them, and then writes their output.
func (w *workspace) generate(ctx context.Context) {
	w.edits, w.reloads, w.late = w.edits+1, 0, nil
	w.adopt(w.analyze(ctx))
	if w.analysis == nil {
		return
	}
	outcome, err := w.analysis.Run(ctx, compile.Write)
	if err == nil && len(outcome.Diagnostics) != len(w.diagnostics) {
		w.late = slices.DeleteFunc(outcome.Diagnostics, func(d diag.Located) bool {
			return slices.ContainsFunc(w.diagnostics, func(early diag.Located) bool { return d.Compare(early) == 0 })
		})
		w.diagnostics = slices.Concat(w.diagnostics, w.late)
		w.describe()
	}
}

func (w *workspace) current() *snapshot {
	w.shownMu.Lock()
	defer w.shownMu.Unlock()
	return w.shown
}

// show begins a new revision, unless nothing that the page can see has changed.
func (w *workspace) show(project *view.Project) {
	content, err := json.Marshal(struct {
		*view.Project
		Undo string `json:"undo,omitempty"`
		Redo string `json:"redo,omitempty"`
	}{project, w.history.done.title(), w.history.undone.title()})
	if err != nil {
		panic(err) // a project holds only strings and integers
	}
	w.shownMu.Lock()
	defer w.shownMu.Unlock()
	if old := w.shown; !bytes.Equal(old.content, content) || !maps.EqualFunc(old.project.Files, project.Files, bytes.Equal) {
		w.shown = &snapshot{old.revision + 1, project, content, make(chan struct{})}
		close(old.superseded)
	}
}
