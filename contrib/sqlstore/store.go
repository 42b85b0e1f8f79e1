package sqlstore

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
)

// The errors of a store, for errors.Is.
var (
	ErrNotFound = errors.New("there is no such tree")
	ErrExists   = errors.New("there is such a tree already")
	ErrBadID    = fmt.Errorf("an id must be 1 to %d bytes of UTF-8, with no NUL", maxID)
	// ErrBadTree is for a tree that could not be restored or saved, or that panicked. Its row is as it was.
	ErrBadTree = errors.New("the tree cannot go on")
)

// Config describes a store of the trees of type T, each of which has data of type D. The first three fields are required.
type Config[D any, T runtime.Machine] struct {
	Dialect Dialect
	// Table is the table's name, exactly. The store also has the tables with the suffixes _calls and _version.
	Table string
	// New makes an instance, which it does not start, with its context and parameters built from the data.
	// It is called at each load, from any goroutine. The data is kept as JSON, with what the tree has changed in it.
	New func(id string, data *D) T

	// Snapshot is for saving and restoring. Its Downtime, Inert and Ended are the store's to set.
	Snapshot snapshot.Options
	// Lease is how long after its process has died a call is repeated, at most. The default is 30 seconds.
	Lease time.Duration
	// Poll is how often Run looks for what other processes have left to do. The default is a second.
	Poll time.Duration
	// MaxCalls is how many calls one Run has under way at once. The default is 100.
	MaxCalls int
	// Logger is told of what goes wrong in Run, of panics, and of what a restore could not bring back. The default is slog's.
	Logger *slog.Logger
	// Now is the clock by which trees age and leases end. The default is time.Now.
	Now func() time.Time
}

// Store keeps trees in a table. It is safe from any goroutine.
type Store[D any, T runtime.Machine] struct {
	config  Config[D, T]
	table   *table
	live    liveCalls
	reports reportLog
	nudges  chan struct{} // tell Run to look now
}

// Open returns a store on a database. It creates the tables, or migrates those of an earlier release.
func Open[D any, T runtime.Machine](ctx context.Context, db *sql.DB, c Config[D, T]) (*Store[D, T], error) {
	if err := c.check(); err != nil {
		return nil, fmt.Errorf("sqlstore: %w", err)
	}
	c.Lease, c.Poll, c.MaxCalls = cmp.Or(c.Lease, 30*time.Second), cmp.Or(c.Poll, time.Second), cmp.Or(c.MaxCalls, 100)
	c.Logger = cmp.Or(c.Logger, slog.Default()).With("table", c.Table)
	c.Snapshot.Ended = true
	if c.Now == nil {
		c.Now = time.Now
	}
	t := newTable(db, c.Dialect, c.Table)
	if err := t.migrate(ctx); err != nil {
		return nil, fmt.Errorf("sqlstore: cannot open the table %q: %w", c.Table, err)
	}
	return &Store[D, T]{config: c, table: t, nudges: make(chan struct{}, 1)}, nil
}

func (c Config[D, T]) check() error {
	switch {
	case c.Dialect != SQLite && c.Dialect != PostgreSQL:
		return errors.New("Config.Dialect must be SQLite or PostgreSQL")
	case !isName(c.Table, maxTableName):
		return fmt.Errorf("Config.Table must be 1 to %d bytes of UTF-8, with no NUL", maxTableName)
	case c.New == nil:
		return errors.New("Config.New is nil")
	case c.Snapshot.Downtime != 0 || c.Snapshot.Inert:
		return errors.New("Config.Snapshot cannot have a Downtime or be Inert: the store sets those")
	case c.Lease != 0 && c.Lease < time.Millisecond:
		return errors.New("Config.Lease must be a millisecond or more")
	case c.Poll < 0 || c.MaxCalls < 0:
		return errors.New("Config.Poll and Config.MaxCalls cannot be negative")
	}
	return nil
}

// now is as exact as the table's times.
func (s *Store[D, T]) now() time.Time { return instant(s.config.Now().UnixMicro()) }

func (s *Store[D, T]) nudge() {
	select {
	case s.nudges <- struct{}{}:
	default:
	}
}

// about says which tree an error, which may be nil, is about.
func about(id string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("sqlstore: %.200q: %w", id, err)
}
