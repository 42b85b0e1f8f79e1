-- What version 1 of the tables holds. Never edit this file.
CREATE TABLE "jobs" (
		id         TEXT PRIMARY KEY,
		data       TEXT NOT NULL,
		snapshot   TEXT NOT NULL,
		status     TEXT NOT NULL,
		cause      TEXT NOT NULL,
		leaves     TEXT NOT NULL,
		changed_at BIGINT NOT NULL,
		saved_at   BIGINT NOT NULL,
		due_at     BIGINT,
		wake_at    BIGINT,
		failures   BIGINT NOT NULL,
		fault      TEXT NOT NULL
	);
CREATE TABLE "jobs_calls" (
		tree_id    TEXT NOT NULL,
		call_key   TEXT NOT NULL,
		lease_ends BIGINT NOT NULL,
		PRIMARY KEY (tree_id, call_key)
	);
CREATE TABLE "jobs_version" (version BIGINT NOT NULL);
CREATE INDEX "jobs_wake" ON "jobs" (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX "jobs_calls_lease" ON "jobs_calls" (lease_ends);
