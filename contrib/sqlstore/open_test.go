package sqlstore_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stgen/stgen/contrib/sqlstore"
	"github.com/stgen/stgen/contrib/sqlstore/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

func TestOpenSaysWhatIsWrong(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.exec("CREATE TABLE theirs (x TEXT)")
		r.another(func(c *config) { c.Table = "later" }).exec("INSERT INTO later_version VALUES (99)")
		for want, edit := range map[string]func(*config){
			"Config.Dialect":  func(c *config) { c.Dialect = 0 },
			"Config.Table":    func(c *config) { c.Table = strings.Repeat("x", 49) },
			"Config.New":      func(c *config) { c.New = nil },
			"Config.Snapshot": func(c *config) { c.Snapshot.Inert = true },
			"Config.Lease":    func(c *config) { c.Lease = 30 },
			"Config.Poll":     func(c *config) { c.Poll = -1 },
			"already exists":  func(c *config) { c.Table = "theirs" },
			"version 99":      func(c *config) { c.Table = "later" },
		} {
			c := r.config
			edit(&c)
			_, err := sqlstore.Open(t.Context(), r.db, c)
			fails(t, err, nil, want)
		}
		started := r.another(func(c *config) {
			c.New = func(_ string, d *data) job {
				tree := testtrees.NewJob(r.world(d))
				tree.Start()
				return tree
			}
		})
		fails(t, started.Create(t.Context(), "a", data{}, nil), sqlstore.ErrBadTree, "not start it")
		same(t, "", r.query("SELECT id FROM jobs"))
	})
}

func TestSQLiteNeedsABusyTimeout(t *testing.T) {
	r := newRig(t, newDatabase(t, "sqlite"))
	db := database{Driver: "sqlite", Source: filepath.Join(t.TempDir(), "bare.db")}.open(t)
	_, err := sqlstore.Open(t.Context(), db, r.config)
	fails(t, err, nil, "busy_timeout")
}

func TestProcessesMayOpenATableTogether(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		c := r.config
		c.Table = "fresh"
		var processes sync.WaitGroup
		for range 4 {
			processes.Go(func() {
				if _, err := sqlstore.Open(context.Background(), r.db, c); err != nil {
					t.Error(err)
				}
			})
		}
		processes.Wait()
		same(t, "1", r.query("SELECT * FROM fresh_version"))
	})
}

// The files are what the first release of this module stored. Never edit them.
func TestVersion1Opens(t *testing.T) {
	for _, name := range databases {
		t.Run(name, func(t *testing.T) {
			d := newDatabase(t, name)
			for _, file := range []string{"v1-" + name + ".sql", "v1-rows.sql"} {
				statements, err := os.ReadFile(filepath.Join("testdata", file))
				must(t, err)
				_, err = d.open(t).Exec(string(statements))
				must(t, err)
			}
			r := newRig(t, d)
			same(t, data{Notes: []string{"it's"}}, *r.read("noted").Data)
			same(t, []string{"cancel", "refuse"}, runtime.PermittedTags(r.read("waiting").Tree))
			fails(t, r.read("refused").Tree.Err(), testtrees.ErrRefused, "")

			run(t, r)
			c := r.nextCall()
			same(t, "why TVHTUMLH3INZGU2WXNNWBI2AOT", c.question+" "+c.key)
			c.answer <- "because"
			r.awaitLeaves("asking", "Idle")
			r.pass(time.Hour)
			r.await("SELECT id, leaves FROM jobs ORDER BY id", "asking Idle\ndated Expired\nnoted Idle\nrefused \nwaiting Second")
			same(t, "", r.log.String())
		})
	}
}
