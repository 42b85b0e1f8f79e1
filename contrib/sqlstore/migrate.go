package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// migrations[n] takes the tables from version n to the next. One that has been released never changes.
// Times are microseconds since 1970.
var migrations = [][]string{{
	`CREATE TABLE {trees} (
		id         TEXT PRIMARY KEY,
		data       TEXT NOT NULL,
		snapshot   TEXT NOT NULL,
		status     TEXT NOT NULL,
		cause      TEXT NOT NULL,
		leaves     TEXT NOT NULL,
		changed_at {integer} NOT NULL,
		saved_at   {integer} NOT NULL,
		due_at     {integer},
		wake_at    {integer},
		failures   {integer} NOT NULL,
		fault      TEXT NOT NULL
	) {strict}`,
	`CREATE INDEX {wake index} ON {trees} (wake_at) WHERE wake_at IS NOT NULL`,
	`CREATE TABLE {calls} (
		tree_id    TEXT NOT NULL,
		call_key   TEXT NOT NULL,
		lease_ends {integer} NOT NULL,
		PRIMARY KEY (tree_id, call_key)
	) {strict}`,
	`CREATE INDEX {lease index} ON {calls} (lease_ends)`,
}}

func (t *table) migrate(ctx context.Context) error {
	if err := t.checkPatience(ctx); err != nil {
		return err
	}
	// Tables that are up to date need no lock, and no right to create any.
	var version int
	readVersion := t.names.Replace("SELECT COALESCE(MAX(version), 0) FROM {version}")
	if t.db.QueryRowContext(ctx, readVersion).Scan(&version) == nil && version == len(migrations) {
		return nil
	}
	return t.write(ctx, func(tx *sql.Tx) error {
		if t.dialect == PostgreSQL { // for processes that start together
			if _, err := tx.ExecContext(ctx, "SELECT pg_advisory_xact_lock(hashtext($1))", readVersion); err != nil {
				return err
			}
		}
		if _, err := tx.ExecContext(ctx, t.names.Replace("CREATE TABLE IF NOT EXISTS {version} (version {integer} NOT NULL)")); err != nil {
			return err
		}
		if err := tx.QueryRowContext(ctx, readVersion).Scan(&version); err != nil {
			return err
		}
		if version < 0 || version > len(migrations) {
			return fmt.Errorf("it has version %d, and this program knows only those up to %d: upgrade stgen", version, len(migrations))
		}
		for ; version < len(migrations); version++ {
			for _, statement := range migrations[version] {
				if _, err := tx.ExecContext(ctx, t.names.Replace(statement)); err != nil {
					return err
				}
			}
			if _, err := tx.ExecContext(ctx, t.names.Replace("INSERT INTO {version} VALUES ($1)"), version+1); err != nil {
				return err
			}
		}
		return nil
	})
}

// checkPatience refuses a SQLite database whose connections would fail, now and then, for finding each other at work.
func (t *table) checkPatience(ctx context.Context) error {
	if t.dialect != SQLite || t.db.Stats().MaxOpenConnections == 1 {
		return nil
	}
	var timeout int
	if err := t.db.QueryRowContext(ctx, "PRAGMA busy_timeout").Scan(&timeout); err != nil || timeout > 0 {
		return err
	}
	return errors.New("the database has no busy timeout: with modernc.org/sqlite, " +
		"end its name with ?_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)")
}
