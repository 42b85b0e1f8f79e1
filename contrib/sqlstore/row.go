package sqlstore

import (
	"database/sql"
	"errors"
	"time"
)

// row is what the table holds for one tree.
type row struct {
	id, data, snapshot    string
	status, cause, leaves string
	changed, saved        int64
	due                   sql.NullInt64
	failures              int64
	fault                 string
}

func scanRow(from *sql.Row) (r row, err error) {
	err = from.Scan(&r.id, &r.data, &r.snapshot, &r.status, &r.cause, &r.leaves, &r.changed, &r.saved, &r.due, &r.failures, &r.fault)
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotFound
	}
	return r, err
}

// values are in the order of the columns.
func (r row) values() []any {
	return []any{r.id, r.data, r.snapshot, r.status, r.cause, r.leaves, r.changed, r.saved, r.due, r.failures, r.fault}
}

// downtime is 0 for a process whose clock is behind that of the one that saved the row.
func (r row) downtime(now time.Time) time.Duration { return max(now.Sub(instant(r.saved)), 0) }

func instant(microseconds int64) time.Time { return time.UnixMicro(microseconds).UTC() }
