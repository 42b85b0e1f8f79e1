package studio

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strconv"
	"time"
)

// page is built from web/ by npm run build.
//
//go:embed page
var page embed.FS

const (
	largestRequest = 1 << 20
	longestWait    = 25 * time.Second
)

func (s *Studio) routes() http.Handler {
	w, api := s.workspace, http.NewServeMux()
	api.HandleFunc("GET /api/trees", w.serveTrees)
	api.HandleFunc("GET /api/source", w.serveSource)
	api.Handle("POST /api/palette", locked(w, w.palette))
	api.Handle("POST /api/sources", locked(w, w.sources))
	api.Handle("POST /api/states", locked(w, w.states))
	api.Handle("POST /api/parameters", locked(w, w.parameters))
	api.Handle("POST /api/edit", locked(w, w.edit))
	api.Handle("POST /api/new", locked(w, w.newTree))
	api.Handle("POST /api/undo", locked(w, w.undo))
	api.Handle("POST /api/redo", locked(w, w.redo))
	api.Handle("POST /api/output", locked(w, w.wantOutput))
	api.HandleFunc("POST /api/generate", func(out http.ResponseWriter, r *http.Request) {
		w.generate(r.Context())
		answer(out, http.StatusOK, edited{Revision: w.current().revision})
	})
	for _, route := range inspectRoutes {
		api.HandleFunc(route, forward)
	}
	files, _ := fs.Sub(page, "page") // it fails only for a malformed name
	mux := http.NewServeMux()
	mux.Handle("/api/", s.requireToken(api))
	mux.Handle("/", http.FileServerFS(files))
	return s.requireOwnOrigin(mux)
}

// serveTrees answers at once, unless the client already has the current revision: then it waits a while for the next.
func (w *workspace) serveTrees(out http.ResponseWriter, r *http.Request) {
	shown := w.current()
	if r.URL.Query().Get("after") == strconv.Itoa(shown.revision) {
		select {
		case <-shown.superseded:
			shown = w.current()
		case <-time.After(longestWait):
			out.WriteHeader(http.StatusNoContent)
			return
		case <-r.Context().Done():
			return
		}
	}
	out.Header().Set("Content-Type", "application/json")
	_, _ = fmt.Fprintf(out, `{"revision":%d,%s`, shown.revision, shown.content[1:]) // a client that has gone needs no answer
}

// serveSource reads nothing from disk: it has only the files that the project names.
func (w *workspace) serveSource(out http.ResponseWriter, r *http.Request) {
	name := r.URL.Query().Get("file")
	source, ok := w.current().project.Files[name]
	if !ok {
		refuse(out, http.StatusNotFound, fmt.Errorf("the studio has not read %s", name))
		return
	}
	answer(out, http.StatusOK, string(source))
}

// locked answers a request in JSON, with the workspace locked.
func locked[In, Out any](w *workspace, handle func(context.Context, In) (Out, error)) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		var request In
		if err := json.NewDecoder(http.MaxBytesReader(out, r.Body, largestRequest)).Decode(&request); err != nil {
			refuse(out, http.StatusBadRequest, fmt.Errorf("cannot read the request: %w", err))
			return
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		// An edit that has been written is read back, even if its tab is closed meanwhile.
		switch result, err := handle(context.WithoutCancel(r.Context()), request); {
		case errors.Is(err, errChanged):
			refuse(out, http.StatusConflict, err)
		case err != nil:
			refuse(out, http.StatusUnprocessableEntity, err)
		default:
			answer(out, http.StatusOK, result)
		}
	}
}

func refuse(out http.ResponseWriter, status int, cause error) {
	answer(out, status, map[string]string{"error": cause.Error()})
}

func answer(out http.ResponseWriter, status int, value any) {
	out.Header().Set("Content-Type", "application/json")
	out.WriteHeader(status)
	_ = json.NewEncoder(out).Encode(value) // a client that has gone needs no answer
}
