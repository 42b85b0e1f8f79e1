package sqlstore

// queries is all the SQL of a store, but for its migrations.
type queries struct {
	// These return the columns of a row. All but the first lock it, and the last two pass over rows that are locked.
	read, lock, lockDue, lockDueCall string

	insert, update, postpone, remove, census, nextDue       string
	listCalls, insertCall, claimCall, leaseCall, removeCall string
	postponeCalls, removeCalls, nextLease                   string
}

const columns = "id, data, snapshot, status, cause, leaves, changed_at, saved_at, due_at, failures, fault"

func (t *table) writeQueries() queries {
	text := t.names.Replace
	// SQLite locks the whole database, and does so for a statement that writes.
	const touch = "UPDATE {trees} SET failures = failures WHERE id = "
	lock := "SELECT " + columns + " FROM {trees} WHERE id = $1 FOR UPDATE"
	skipLocked := " FOR UPDATE OF t SKIP LOCKED"
	lockFirst := func(from string) string { return "SELECT " + columns + " FROM " + from + " LIMIT 1" + skipLocked }
	if t.dialect == SQLite {
		lock, skipLocked = touch+"$1 RETURNING "+columns, ""
		lockFirst = func(from string) string { return touch + "(SELECT id FROM " + from + " LIMIT 1) RETURNING " + columns }
	}
	return queries{
		read:        text("SELECT " + columns + " FROM {trees} WHERE id = $1"),
		lock:        text(lock),
		lockDue:     text(lockFirst("{trees} t WHERE wake_at <= $1 ORDER BY wake_at")),
		lockDueCall: text(lockFirst("{calls} JOIN {trees} t ON id = tree_id WHERE lease_ends <= $1 ORDER BY lease_ends")),

		insert: text(`INSERT INTO {trees} (id, data, snapshot, status, cause, leaves, changed_at, saved_at, failures, fault)
			VALUES ($1, $2, '', '', '', '', $3, $3, 0, '') ON CONFLICT (id) DO NOTHING`),
		update: text(`UPDATE {trees} SET data = $2, snapshot = $3, status = $4, cause = $5, leaves = $6,
			changed_at = $7, saved_at = $8, due_at = $9, wake_at = $9, failures = $10, fault = $11 WHERE id = $1`),
		postpone: text(`UPDATE {trees} SET failures = failures + 1, fault = $4, wake_at = $5
			WHERE id = (SELECT id FROM {trees} t WHERE id = $1 AND saved_at = $2 AND failures = $3` + skipLocked + ")"),
		remove: text("DELETE FROM {trees} WHERE id = $1"),
		census: text(`SELECT status, leaves, COUNT(*), MIN(changed_at), COUNT(NULLIF(failures, 0))
			FROM {trees} GROUP BY status, leaves`),
		nextDue: text("SELECT MIN(wake_at) FROM {trees} WHERE wake_at > $1"),

		listCalls:     text("SELECT call_key FROM {calls} WHERE tree_id = $1"),
		insertCall:    text("INSERT INTO {calls} (tree_id, call_key, lease_ends) VALUES ($1, $2, $3)"),
		claimCall:     text("UPDATE {calls} SET lease_ends = $3 WHERE tree_id = $1 AND call_key = $2 AND lease_ends <= $4"),
		leaseCall:     text("UPDATE {calls} SET lease_ends = $3 WHERE tree_id = $1 AND call_key = $2"),
		removeCall:    text("DELETE FROM {calls} WHERE tree_id = $1 AND call_key = $2"),
		postponeCalls: text("UPDATE {calls} SET lease_ends = $2 WHERE tree_id = $1 AND lease_ends < $2"),
		removeCalls:   text("DELETE FROM {calls} WHERE tree_id = $1"),
		nextLease:     text("SELECT MIN(lease_ends) FROM {calls} WHERE lease_ends > $1"),
	}
}
