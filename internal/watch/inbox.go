package watch

import (
	"errors"
	"sync"

	"github.com/fsnotify/fsnotify"
)

// inbox takes a notifier's events as they come, whatever else is going on. On Windows the goroutine that sends them also
// serves Add, Remove and Close, so those would wait for ever behind an event that nobody takes.
type inbox struct {
	ready chan struct{} // has a value if there may be something to take

	mu   sync.Mutex
	news news
}

// news is what has happened since the last look.
type news struct {
	changes    map[string]fsnotify.Op // by path
	overflowed bool                   // some were lost
	err        error
}

// newInbox reads the channels until the notifier closes them.
func newInbox(events <-chan fsnotify.Event, errs <-chan error) *inbox {
	in := &inbox{ready: make(chan struct{}, 1)}
	go func() {
		for event := range events {
			in.note(func(n *news) {
				if n.changes == nil {
					n.changes = map[string]fsnotify.Op{}
				}
				n.changes[event.Name] |= event.Op
			})
		}
	}()
	go func() {
		for err := range errs {
			in.note(func(n *news) {
				if errors.Is(err, fsnotify.ErrEventOverflow) {
					n.overflowed = true
				} else {
					n.err = err
				}
			})
		}
	}()
	return in
}

func (in *inbox) note(add func(*news)) {
	in.mu.Lock()
	defer in.mu.Unlock()
	add(&in.news)
	select {
	case in.ready <- struct{}{}:
	default:
	}
}

func (in *inbox) take() (taken news) {
	in.mu.Lock()
	defer in.mu.Unlock()
	taken, in.news = in.news, news{}
	return taken
}
