package sqlstore

import (
	"context"
	"database/sql"
	"slices"

	"github.com/stgen/stgen/internal/stored"
)

// The table of calls has a row for each call that a tree waits for. It is written in the transaction that decides on the
// call, and anyone may claim it once its lease has ended, which a new one's has.

// callChanges is what a transaction has done to that table.
type callChanges struct {
	added   bool
	removed []string
	claimed map[string]stored.Call
}

func (t *table) callKeys(ctx context.Context, tx *sql.Tx, id string) ([]string, error) {
	return collect(ctx, tx, func(rows *sql.Rows, key *string) error { return rows.Scan(key) }, t.listCalls, id)
}

// storeCalls makes the table hold just the calls that the tree wants, and claims as many as there is room for.
func (v *visit[D, T]) storeCalls(ctx context.Context, tx *sql.Tx, wanted map[string]stored.Call, room int) (c callChanges, err error) {
	id, now := v.row.id, v.now()
	listed, err := v.table.callKeys(ctx, tx, id)
	if err != nil {
		return c, err
	}
	for _, key := range listed {
		if _, still := wanted[key]; !still {
			if _, err := tx.ExecContext(ctx, v.table.removeCall, id, key); err != nil {
				return c, err
			}
			c.removed = append(c.removed, key)
		}
	}
	c.claimed = map[string]stored.Call{}
	for key, call := range wanted {
		if !slices.Contains(listed, key) {
			if _, err := tx.ExecContext(ctx, v.table.insertCall, id, key, now.UnixMicro()); err != nil {
				return c, err
			}
			c.added = true
		}
		if len(c.claimed) >= room {
			continue
		}
		claimed, err := changes(tx.ExecContext(ctx, v.table.claimCall, id, key, now.Add(v.config.Lease).UnixMicro(), now.UnixMicro()))
		if err != nil {
			return c, err
		}
		if claimed {
			c.claimed[key] = call
		}
	}
	return c, nil
}
