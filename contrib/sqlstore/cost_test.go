package sqlstore_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stgen/stgen/contrib/sqlstore"
	"github.com/stgen/stgen/contrib/sqlstore/internal/testtrees"
	stgen "github.com/stgen/stgen/runtime"
)

// BenchmarkCommand takes turns between a command and a bare transaction that reads and writes as many bytes.
// Each command leaves the tree with another state and another due time, or none.
func BenchmarkCommand(b *testing.B) {
	for _, c := range []struct{ name, database, setting string }{
		{"sqlite", "sqlite", ""}, {"sqlite-unsynced", "sqlite", "&_pragma=synchronous(OFF)"},
		{"postgres", "postgres", ""}, {"postgres-unsynced", "postgres", "&synchronous_commit=off"},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := newDatabase(b, c.database)
			d.Source += c.setting
			r := newRig(b, d)
			r.create("a", "wait")
			size := len(r.query("SELECT * FROM jobs"))
			r.exec("CREATE TABLE bare (id TEXT PRIMARY KEY, body TEXT NOT NULL)")
			r.exec("INSERT INTO bare VALUES ('a', '')")
			read := "SELECT body FROM bare WHERE id = $1"
			if d.Dialect == sqlstore.PostgreSQL {
				read += " FOR UPDATE"
			}
			bare := func(n int) {
				tx, err := r.db.BeginTx(b.Context(), nil)
				must(b, err)
				var body string
				must(b, tx.QueryRowContext(b.Context(), read, "a").Scan(&body))
				_, err = tx.ExecContext(b.Context(), "UPDATE bare SET body = $1 WHERE id = $2", strings.Repeat("xy"[n%2:][:1], size), "a")
				must(b, err)
				must(b, tx.Commit())
			}
			var inBare, inCommands time.Duration
			for n := 0; b.Loop(); n++ {
				r.pass(time.Second)
				start := time.Now()
				bare(n)
				between := time.Now()
				must(b, r.fire("a", []string{"cancel", "wait"}[n%2]))
				inBare, inCommands = inBare+between.Sub(start), inCommands+time.Since(between)
			}
			b.ReportMetric(float64(inBare.Microseconds())/float64(b.N), "µs/bare")
			b.ReportMetric(float64(inCommands.Microseconds())/float64(b.N), "µs/command")
			b.ReportMetric(float64(inCommands)/float64(inBare), "ratio")
		})
	}
}

// BenchmarkWake times Run from its start until it has fired the timer of one row, among others that sleep for longer.
func BenchmarkWake(b *testing.B) {
	for _, name := range databases {
		for _, sleepers := range []int{1000, 1_000_000} {
			b.Run(fmt.Sprint(name, "/", sleepers), func(b *testing.B) {
				r := newRig(b, newDatabase(b, name))
				r.addSleepers(sleepers)
				fired := make(chan struct{}, 1)
				r = r.another(func(c *config) {
					c.Poll = time.Hour
					c.New = func(_ string, d *data) job {
						return testtrees.NewJob(&testtrees.World{
							Data: d, Hook: func(*stgen.Context, string) { fired <- struct{}{} },
						})
					}
				})
				var waking time.Duration
				for b.Loop() {
					r.create("due", "wait")
					r.pass(4 * time.Hour)
					ctx, stop := context.WithCancel(b.Context())
					start, ended := time.Now(), make(chan struct{})
					go func() { r.Run(ctx); close(ended) }()
					<-fired
					must(b, r.Delete(b.Context(), "due")) // which waits for the commit
					waking += time.Since(start)
					stop()
					<-ended
				}
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(waking.Microseconds())/float64(b.N), "µs/wake")
				b.ReportMetric(float64(memory.HeapAlloc>>10), "KiB-heap")
				runtime.KeepAlive(r)
			})
		}
	}
}

// addSleepers copies a row that is due in a century.
func (r *rig) addSleepers(n int) {
	must(r.t, r.Create(r.t.Context(), "sleeper", data{Deadline: epoch.AddDate(100, 0, 0)}, nil))
	r.exec(fmt.Sprintf(`WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d)
		INSERT INTO jobs SELECT id || n, data, snapshot, status, cause, leaves, changed_at, saved_at, due_at + n, wake_at + n, failures, fault
		FROM jobs, numbers`, n))
	if r.database.Dialect == sqlstore.PostgreSQL {
		r.exec("CHECKPOINT")
	}
}
