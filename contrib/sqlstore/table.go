package sqlstore

import (
	"context"
	"database/sql"
	"strings"
	"unicode/utf8"
)

// Dialect says which database a store is on.
type Dialect int

// The dialects.
const (
	SQLite     Dialect = iota + 1 // 3.37 or later
	PostgreSQL                    // any number of processes may share it
)

const (
	maxTableName = 48 // PostgreSQL cuts a name off at 63 bytes, suffix and all
	maxID        = 1000
)

// isName says whether both databases keep a text as it is.
func isName(text string, most int) bool {
	return text != "" && len(text) <= most && utf8.ValidString(text) && !strings.Contains(text, "\x00")
}

// asText makes the text of an error fit for a column.
func asText(err error) string {
	if err == nil {
		return ""
	}
	return strings.ReplaceAll(strings.ToValidUTF8(err.Error(), "\uFFFD"), "\x00", "\uFFFD")
}

// table is the store's side of the database.
type table struct {
	db      *sql.DB
	dialect Dialect
	names   *strings.Replacer
	queries

	// SQLite has one writer at a time, and those that it makes wait sleep and retry in no order. So they queue here.
	writer chan struct{}
}

func newTable(db *sql.DB, dialect Dialect, name string) *table {
	quoted := func(suffix string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + suffix + `"` }
	t := &table{db: db, dialect: dialect}
	parameter, integer, strict := "$", "BIGINT", ""
	if dialect == SQLite {
		parameter, integer, strict = "?", "INTEGER", "STRICT"
		t.writer = make(chan struct{}, 1)
	}
	t.names = strings.NewReplacer(
		"{trees}", quoted(""), "{calls}", quoted("_calls"), "{version}", quoted("_version"),
		"{wake index}", quoted("_wake"), "{lease index}", quoted("_calls_lease"),
		"$", parameter, "{integer}", integer, "{strict}", strict,
	)
	t.queries = t.writeQueries()
	return t
}

// write runs f in a transaction, which it commits unless f fails or does not return.
func (t *table) write(ctx context.Context, f func(*sql.Tx) error) error {
	if t.writer != nil {
		select {
		case t.writer <- struct{}{}:
			defer func() { <-t.writer }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	tx, err := t.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails after a commit, and if the database is gone it has nothing to undo
	if err := f(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// writeOne is write for one statement, and says whether that changed any row.
func (t *table) writeOne(ctx context.Context, query string, args ...any) (changed bool, err error) {
	err = t.write(ctx, func(tx *sql.Tx) error {
		changed, err = changes(tx.ExecContext(ctx, query, args...))
		return err
	})
	return changed, err
}

func changes(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// collect returns all the rows of a query.
func collect[R any](ctx context.Context, from querier, scan func(*sql.Rows, *R) error, query string, args ...any) ([]R, error) {
	rows, err := from.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []R{}
	for rows.Next() {
		all = append(all, *new(R))
		if err := scan(rows, &all[len(all)-1]); err != nil {
			return nil, err
		}
	}
	return all, rows.Err()
}
