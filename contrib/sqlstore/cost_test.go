package sqlstore_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"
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

// BenchmarkWake takes turns between a table with a thousand sleeping rows and one with a million. It also reports how
// much the heap has grown since both had a thousand.
func BenchmarkWake(b *testing.B) {
	for _, name := range databases {
		b.Run(name, func(b *testing.B) {
			few, many := newDormitory(b, name), newDormitory(b, name)
			before := heap()
			many.addSleepers(1001, 1_000_000)
			var amongFew, amongMany time.Duration
			for b.Loop() {
				amongFew += few.wakeOne()
				amongMany += many.wakeOne()
			}
			b.ReportMetric(float64(amongMany)/float64(amongFew), "ratio")
			b.ReportMetric(float64(heap()-before)/1024, "KiB-grown")
			runtime.KeepAlive([]any{few, many})
		})
	}
}

func heap() int64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.GC() // which empties the pools
	runtime.ReadMemStats(&memory)
	return int64(memory.HeapAlloc)
}

// dormitory is a store of trees that are due in a century.
type dormitory struct {
	*rig
	fired chan struct{}
}

func newDormitory(b *testing.B, name string) dormitory {
	fired := make(chan struct{}, 1)
	d := dormitory{fired: fired, rig: newRig(b, newDatabase(b, name)).another(func(c *config) {
		c.Poll = time.Hour
		c.New = func(_ string, d *data) job {
			return testtrees.NewJob(&testtrees.World{Data: d, Hook: func(*stgen.Context, string) { fired <- struct{}{} }})
		}
	})}
	must(b, d.Create(b.Context(), "1", data{Deadline: epoch.AddDate(100, 0, 0)}, nil))
	d.addSleepers(2, 1000)
	d.wakeOne()
	return d
}

func (d dormitory) addSleepers(first, last int) {
	d.exec(fmt.Sprintf(`WITH RECURSIVE numbers (n) AS (SELECT %d UNION ALL SELECT n + 1 FROM numbers WHERE n < %d)
		INSERT INTO jobs SELECT id || n, data, snapshot, status, cause, leaves, changed_at, saved_at, due_at + n, wake_at + n, failures, fault
		FROM jobs, numbers WHERE id = '1'`, first, last))
	if d.database.Dialect == sqlstore.PostgreSQL {
		d.exec("CHECKPOINT")
	}
}

// wakeOne times Run from its start until it has fired the timers of a new row, and that row has been deleted.
func (d dormitory) wakeOne() time.Duration {
	d.create("due", "wait")
	d.pass(4 * time.Hour)
	ctx, stop := context.WithCancel(d.t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	start := time.Now()
	running.Go(func() { d.Run(ctx) })
	<-d.fired
	must(d.t, d.Delete(d.t.Context(), "due")) // which waits for the commit
	return time.Since(start)
}
