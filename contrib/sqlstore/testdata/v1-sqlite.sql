-- What version 1 of the tables holds. Never edit this file.
CREATE TABLE "jobs" (
		id         TEXT PRIMARY KEY,
		data       TEXT NOT NULL,
		snapshot   TEXT NOT NULL,
		status     TEXT NOT NULL,
		cause      TEXT NOT NULL,
		leaves     TEXT NOT NULL,
		changed_at INTEGER NOT NULL,
		saved_at   INTEGER NOT NULL,
		due_at     INTEGER,
		wake_at    INTEGER,
		failures   INTEGER NOT NULL,
		fault      TEXT NOT NULL
	) STRICT;
CREATE TABLE "jobs_calls" (
		tree_id    TEXT NOT NULL,
		call_key   TEXT NOT NULL,
		lease_ends INTEGER NOT NULL,
		PRIMARY KEY (tree_id, call_key)
	) STRICT;
CREATE TABLE "jobs_version" (version INTEGER NOT NULL);
CREATE INDEX "jobs_wake" ON "jobs" (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX "jobs_calls_lease" ON "jobs_calls" (lease_ends);
