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

	reloading sync.Mutex // held for a whole reload, and taken before mu
	generated int        // how many edits the output reflects

	mu          sync.Mutex        // held for a whole edit
	analysis    *compile.Analysis // nil if the packages cannot be loaded
	diagnostics []diag.Located
	goErrors    []diag.Located // as the last reload found them
	outdated    bool
	keys        view.Keys
	edits       int // how many have been written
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

// content is what the page is sent, with the revision.
type content struct {
	*view.Project
	Undo *offer `json:"undo,omitempty"`
	Redo *offer `json:"redo,omitempty"`

	Outdated bool `json:"outdated,omitempty"` // generating would change the output, and no edit has asked for that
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

func (w *workspace) editCount() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.edits
}

func (w *workspace) isOutdated() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.outdated
}

// reload reads the packages again, and returns the directories to watch. It generates if an edit still waits for that,
// and otherwise writes nothing. No edit waits for it, since a large tree takes seconds to generate.
func (w *workspace) reload(ctx context.Context) ([]string, error) {
	w.reloading.Lock()
	defer w.reloading.Unlock()
	return w.refresh(ctx)
}

// generate returns once the output reflects every edit so far, or cannot be made to.
func (w *workspace) generate(ctx context.Context) {
	w.reloading.Lock()
	defer w.reloading.Unlock()
	if w.generated < w.editCount() {
		_, _ = w.refresh(ctx) // the page shows the error
	}
}

func (w *workspace) refresh(ctx context.Context) ([]string, error) {
	edits := w.editCount()
	a, err := w.analyze(ctx)
	var found, others []diag.Located
	outdated := err == nil && w.generated == edits &&
		slices.ContainsFunc(a.Generate(), func(f compile.File) bool { return f.Change != compile.Unchanged })
	if err == nil {
		found = a.Diagnostics()
		others, err = goErrors(ctx, a, w.config)
	}
	if err == nil && w.generated < edits && edits == w.editCount() {
		if outcome, err := a.Run(ctx, compile.Write); err == nil && len(outcome.Diagnostics) == len(found) {
			w.generated = edits
		} else if err == nil {
			found = outcome.Diagnostics // the next reload tries again, so what only generating finds stays on show
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	// An edit meanwhile has read the files itself, and the watcher will call again for that edit.
	if edits == w.edits && ctx.Err() == nil {
		w.goErrors, w.outdated = others, outdated
		w.adopt(a, found, err)
	}
	if err != nil {
		return nil, err
	}
	return a.Loaded.Dirs, nil
}

// noteEdit shows the packages as an edit has left them. Generating is left to the next reload.
func (w *workspace) noteEdit(ctx context.Context) {
	w.edits, w.outdated = w.edits+1, false
	w.reread(ctx)
}

func (w *workspace) reread(ctx context.Context) {
	if a, err := w.analyze(ctx); err != nil {
		w.adopt(nil, nil, err)
	} else {
		w.adopt(a, a.Diagnostics(), nil)
	}
}

func (w *workspace) adopt(a *compile.Analysis, found []diag.Located, failure error) {
	if failure != nil {
		w.analysis, w.diagnostics = nil, nil
		w.show(view.Failed(w.current().project, failure))
		return
	}
	w.analysis, w.diagnostics = a, found
	project := view.Describe(a, slices.Concat(found, w.goErrors), w.config.Dir, w.current().project)
	w.keys.Assign(project)
	w.show(project)
}

func (w *workspace) current() *snapshot {
	w.shownMu.Lock()
	defer w.shownMu.Unlock()
	return w.shown
}

// show begins a new revision, unless nothing that the page can see has changed.
func (w *workspace) show(project *view.Project) {
	encoded, err := json.Marshal(content{project, w.history.done.offer(), w.history.undone.offer(), w.outdated})
	if err != nil {
		panic(err) // a project holds only strings and integers
	}
	w.shownMu.Lock()
	defer w.shownMu.Unlock()
	if old := w.shown; !bytes.Equal(old.content, encoded) || !maps.EqualFunc(old.project.Files, project.Files, bytes.Equal) {
		w.shown = &snapshot{old.revision + 1, project, encoded, make(chan struct{})}
		close(old.superseded)
	}
}
