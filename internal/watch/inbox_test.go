package watch

import (
	"errors"
	"io/fs"
	"maps"
	"testing"
	"testing/synctest"

	"github.com/fsnotify/fsnotify"
)

func TestANotifierNeverWaitsForItsReader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events, errs := make(chan fsnotify.Event), make(chan error)
		defer close(events)
		defer close(errs)
		in := newInbox(events, errs)
		for range 1000 {
			events <- fsnotify.Event{Name: "a.go", Op: fsnotify.Create}
			events <- fsnotify.Event{Name: "a.go", Op: fsnotify.Write}
			errs <- fs.ErrInvalid
			errs <- fsnotify.ErrEventOverflow
		}
		synctest.Wait()
		<-in.ready
		got, want := in.take(), map[string]fsnotify.Op{"a.go": fsnotify.Create | fsnotify.Write}
		if !maps.Equal(got.changes, want) || !got.overflowed || !errors.Is(got.err, fs.ErrInvalid) {
			t.Errorf("got %+v", got)
		}
		if again := in.take(); len(again.changes) > 0 || again.overflowed || again.err != nil {
			t.Errorf("got %+v again", again)
		}
	})
}
