package sqlstore

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
)

// Command acts on a tree that is up to date, or on its data, and may make writes of its own in the transaction.
// It must keep none of the three, and must not call the store.
type Command[D, T any] func(tree T, data *D, tx *sql.Tx) error

// Create starts a tree and stores it, or fails with ErrExists. The command, which may be nil, is applied as by Update.
func (s *Store[D, T]) Create(ctx context.Context, id string, data D, command Command[D, T]) error {
	text, err := json.Marshal(&data)
	if err != nil {
		return about(id, fmt.Errorf("its data cannot be written: %w", err))
	}
	return s.apply(ctx, id, command, errand[D, T]{isNew: true, lock: func(tx *sql.Tx) (row, error) {
		r := row{id: id, data: string(text), saved: s.now().UnixMicro()}
		inserted, err := changes(tx.ExecContext(ctx, s.table.insert, r.id, r.data, r.saved))
		if err == nil && !inserted {
			err = ErrExists
		}
		return r, err
	}})
}

// Update applies a command in one transaction. It locks the tree's row, restores the tree, passes the time since it was
// saved, calls the command, handles what that has sent, saves and commits. A tree that has ended has its status and cause.
//
// If the command fails, nothing is stored and Update returns that error as it is. A panic gives ErrBadTree.
// If the connection is lost during the commit, Update fails though the command may have been stored.
func (s *Store[D, T]) Update(ctx context.Context, id string, command Command[D, T]) error {
	return s.apply(ctx, id, command, errand[D, T]{lock: s.lockRow(ctx, id)})
}

func (s *Store[D, T]) lockRow(ctx context.Context, id string) func(*sql.Tx) (row, error) {
	return func(tx *sql.Tx) (row, error) { return scanRow(tx.QueryRowContext(ctx, s.table.lock, id)) }
}

func (s *Store[D, T]) apply(ctx context.Context, id string, command Command[D, T], e errand[D, T]) error {
	if !isName(id, maxID) {
		return about(id, ErrBadID)
	}
	var refusal error
	if command != nil {
		e.act = func(v *visit[D, T], tx *sql.Tx) error {
			refusal = command(v.tree, v.data, tx)
			return refusal
		}
	}
	if _, _, err := s.transact(ctx, e); refusal == nil {
		return about(id, err)
	}
	return refusal
}

// Delete removes a tree, in whatever state it is, and cancels its calls. It loads nothing, so no task exits.
func (s *Store[D, T]) Delete(ctx context.Context, id string) error {
	if !isName(id, maxID) {
		return about(id, ErrBadID)
	}
	var keys []string
	err := s.table.write(ctx, func(tx *sql.Tx) error {
		removed, err := changes(tx.ExecContext(ctx, s.table.remove, id))
		if err != nil {
			return err
		}
		if !removed {
			return ErrNotFound
		}
		if keys, err = s.table.callKeys(ctx, tx, id); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, s.table.removeCalls, id)
		return err
	})
	if err == nil {
		s.live.cancel(keys...)
	}
	return about(id, err)
}
