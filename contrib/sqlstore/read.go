package sqlstore

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"github.com/stgen/stgen/internal/stored"
	"github.com/stgen/stgen/runtime/snapshot"
)

// View is a tree as it was last stored.
type View[D, T any] struct {
	// Tree is inert: it answers State, In, Status, Err, runtime.Can and runtime.PermittedTags, and calls no task.
	// Its conditions read the present time.
	Tree T
	Data *D

	Leaves  string    // the paths of the active leaves, with spaces between them
	Changed time.Time // when its status or its leaves last changed
	Due     time.Time // when it next has something to do by itself, or zero
	// Overdue says that Due has passed, so that the tree may be elsewhere once it is woken. Update with no command wakes it.
	Overdue bool
	Fault   string // why Run could not wake it, or ""
}

// Read loads a tree only to look at it. It takes no lock, writes nothing and calls no task.
func (s *Store[D, T]) Read(ctx context.Context, id string) (View[D, T], error) {
	view, err := s.read(ctx, id)
	return view, about(id, err)
}

func (s *Store[D, T]) read(ctx context.Context, id string) (view View[D, T], err error) {
	if !isName(id, maxID) {
		return view, ErrBadID
	}
	r, err := scanRow(s.table.db.QueryRowContext(ctx, s.table.read, id))
	if err != nil {
		return view, err
	}
	defer s.catchPanic(id, &err)
	v := visit[D, T]{Store: s, row: r}
	if err := v.build(); err != nil {
		return view, err
	}
	options := s.config.Snapshot
	options.Inert = true
	if _, err := snapshot.Restore(v.tree, []byte(r.snapshot), options); err != nil {
		return view, badTree(err)
	}
	now := s.now()
	stored.Age(v.tree, r.downtime(now))
	// The tree itself knows of a deadline that an edit has added or moved since the row was written.
	overdue, _ := stored.NextMoment(v.tree)
	view = View[D, T]{Tree: v.tree, Data: v.data, Leaves: r.leaves, Changed: instant(r.changed), Overdue: overdue, Fault: r.fault}
	if r.due.Valid {
		view.Due = instant(r.due.Int64)
		view.Overdue = overdue || !view.Due.After(now)
	}
	return view, nil
}

// Group counts the trees that have one status and the same leaves.
type Group struct {
	Status  string // the name of a runtime.Status
	Leaves  string // the paths of the active leaves, with spaces between them
	Count   int
	Longest time.Duration // the longest that any of them has had this status and these leaves
	Faulty  int           // how many of them Run could not wake
}

// Census says how many trees are in each state, and for how long, sorted by status and leaves. It reads the whole table.
func (s *Store[D, T]) Census(ctx context.Context) ([]Group, error) {
	now := s.now()
	groups, err := collect(ctx, s.table.db, func(rows *sql.Rows, g *Group) error {
		var since int64
		err := rows.Scan(&g.Status, &g.Leaves, &g.Count, &since, &g.Faulty)
		g.Longest = max(now.Sub(instant(since)), 0)
		return err
	}, s.table.census)
	if err != nil {
		return nil, fmt.Errorf("sqlstore: %w", err)
	}
	slices.SortFunc(groups, func(a, b Group) int { return cmp.Or(cmp.Compare(a.Status, b.Status), cmp.Compare(a.Leaves, b.Leaves)) })
	return groups, nil
}
