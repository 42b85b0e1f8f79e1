package snapshot_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

type (
	options = snapshot.Options
	report  = snapshot.Report
)

func save(t testing.TB, m runtime.Machine, o options) []byte {
	t.Helper()
	data, err := snapshot.Save(m, o)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func restore(t testing.TB, m runtime.Machine, data []byte, o options) report {
	t.Helper()
	r, err := snapshot.Restore(m, data, o)
	if err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	return r
}

func same[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// logged checks what has been logged since it was last called.
func logged(t testing.TB, w *kit.World, want ...string) {
	t.Helper()
	same(t, want, w.Take())
}

func mentions(t testing.TB, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one that mentions %q", words)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("the error does not mention %q: %v", word, err)
		}
	}
}

func send[E any](t testing.TB, m runtime.Receiver, payload E) {
	t.Helper()
	if err := runtime.Send(m, payload); err != nil {
		t.Fatal(err)
	}
}

// tag sends a tag, and ticks for no time.
func tag(t testing.TB, m runtime.Machine, name string) {
	t.Helper()
	if err := runtime.SendTag(m, name); err != nil {
		t.Fatal(err)
	}
	m.Tick(0)
}

// byHand edits a snapshot and takes its checksum off.
func byHand(t testing.TB, data []byte, edit func(doc map[string]any)) []byte {
	t.Helper()
	var doc map[string]any
	if err := json.Unmarshal(data, &doc); err != nil {
		t.Fatal(err)
	}
	delete(doc, "checksum")
	edit(doc)
	data, err := json.Marshal(doc)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// refs is a Refs made of functions.
type refs struct {
	id    func(any) (string, error)
	value func(string) (any, error)
}

func (r refs) ID(value any) (string, error) { return r.id(value) }
func (r refs) Value(id string) (any, error) { return r.value(id) }

// byName knows actors, and makes a new one for each name.
var byName = refs{
	id: func(value any) (string, error) {
		if actor, ok := value.(*kit.Actor); ok {
			return actor.Name, nil
		}
		return "", kit.ErrJammed
	},
	value: func(id string) (any, error) { return &kit.Actor{Name: id}, nil },
}
