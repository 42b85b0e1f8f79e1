package studio

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/edit"
	"github.com/stgen/stgen/internal/studio/scope"
	"github.com/stgen/stgen/internal/studio/view"
)

// The methods in this file answer requests, with the workspace locked.

// editRequest is an op, with the version of the file that its author was looking at.
type editRequest struct {
	edit.Op
	Version string `json:"version"`
	Title   string `json:"title"` // for the undo button
}

// edited says which revision first shows an edit.
type edited struct {
	Revision   int    `json:"revision"`
	Definition string `json:"definition,omitempty"` // a new one
}

var errUnreadable = errors.New("the source cannot be read just now; mend its errors first")

func (w *workspace) definition(id string) (*scope.Definition, error) {
	if w.analysis == nil {
		return nil, errUnreadable
	}
	all := view.Definitions(w.analysis)
	if i := slices.IndexFunc(all, func(d *def.Definition) bool { return body.DefinitionID(d) == id }); i >= 0 {
		return scope.Of(w.analysis, all[i]), nil
	}
	if slices.ContainsFunc(w.current().project.Trees, func(d *view.Definition) bool { return d.ID == id }) {
		return nil, errUnreadable
	}
	return nil, fmt.Errorf("there is no definition %q", id)
}

func (w *workspace) edit(ctx context.Context, request editRequest) (edited, error) {
	d, err := w.definition(request.Definition)
	switch {
	case err != nil:
		return edited{}, err
	case !slices.Contains(view.Editable(w.analysis), d.Package):
		return edited{}, fmt.Errorf("%s lies outside the packages named, so it is read-only", d.Title())
	case request.Version != view.Version(d.File.Source):
		return edited{}, changedOnDisk(d.File.Path)
	}
	changes, err := w.apply(d, request.Op)
	if err != nil {
		return edited{}, err
	}
	return w.commit(ctx, changes, cmp.Or(request.Title, request.Action))
}

// apply also knows the action "fix", whose Text is a diagnostic's message and whose To is that diagnostic's line.
func (w *workspace) apply(d *scope.Definition, op edit.Op) ([]edit.Change, error) {
	if op.Action != "fix" {
		return edit.Apply(d, op)
	}
	for _, found := range w.diagnostics {
		if found.Message == op.Text && found.Span.Start.Line == op.To && edit.Fixes(d.Definition, found.Fix) {
			return edit.Fix(d, found.Fix)
		}
	}
	return nil, errors.New("there is no such fix")
}

func (w *workspace) newTree(ctx context.Context, tree edit.Tree) (edited, error) {
	if w.analysis == nil {
		return edited{}, errUnreadable
	}
	editable := view.Editable(w.analysis)
	i := slices.IndexFunc(editable, func(p *load.Package) bool { return p.Types.Path() == tree.Package })
	if i < 0 {
		return edited{}, fmt.Errorf("%q is not among the packages that can be edited", tree.Package)
	}
	change, function, err := edit.NewTree(w.analysis.Loaded, editable[i], tree)
	if err != nil {
		return edited{}, err
	}
	result, err := w.commit(ctx, []edit.Change{change}, "add "+tree.Name)
	result.Definition = tree.Package + "." + function
	return result, err
}

// commit reads the files again if they are not as they were last read, so that the page can try again at once.
func (w *workspace) commit(ctx context.Context, changes []edit.Change, title string) (edited, error) {
	changes = slices.DeleteFunc(changes, func(c edit.Change) bool { return bytes.Equal(c.Before, c.After) })
	if len(changes) > 0 {
		if err := w.history.do(changes, title); err != nil {
			if errors.Is(err, errChanged) {
				w.reread(ctx)
			}
			return edited{}, err
		}
		w.noteEdit(ctx)
	}
	return edited{Revision: w.current().revision}, nil
}

// wantOutput counts as an edit that changes nothing, so that the source is generated as it is.
func (w *workspace) wantOutput(ctx context.Context, _ struct{}) (edited, error) {
	w.noteEdit(ctx)
	return edited{Revision: w.current().revision}, nil
}

func (w *workspace) undo(ctx context.Context, _ struct{}) (edited, error) {
	return w.travel(ctx, &w.history.done, &w.history.undone)
}

func (w *workspace) redo(ctx context.Context, _ struct{}) (edited, error) {
	return w.travel(ctx, &w.history.undone, &w.history.done)
}

func (w *workspace) travel(ctx context.Context, from, to *steps) (edited, error) {
	if err := travel(from, to); err != nil {
		return edited{}, err
	}
	w.noteEdit(ctx)
	return edited{Revision: w.current().revision}, nil
}

func (w *workspace) palette(_ context.Context, place body.Place) (scope.Palette, error) {
	d, err := w.definition(place.Definition)
	if err != nil {
		return scope.Palette{}, err
	}
	return d.Palette(), nil
}

func (w *workspace) parameters(_ context.Context, op edit.Op) ([]scope.Parameter, error) {
	d, err := w.definition(op.Definition)
	if err != nil {
		return nil, err
	}
	return edit.Parameters(d, op)
}

// states lists the IDs of those that a place's Word can name in its state.
func (w *workspace) states(_ context.Context, place body.Place) ([]string, error) {
	d, err := w.definition(place.Definition)
	if err != nil {
		return nil, err
	}
	in, err := body.StateByID(d.Definition, place.State)
	if err != nil {
		return nil, err
	}
	ids, found := body.StateIDs(d.Definition), []string{}
	for _, s := range d.Nameable(body.WordNamed(place.Word), in) {
		found = append(found, ids[s])
	}
	return found, nil
}

func (w *workspace) sources(_ context.Context, place body.Place) ([]scope.Source, error) {
	d, err := w.definition(place.Definition)
	if err != nil {
		return nil, err
	}
	slot, err := place.Slot(d.Definition)
	if err != nil {
		return nil, err
	}
	return append([]scope.Source{}, d.Choices(slot)...), nil
}
