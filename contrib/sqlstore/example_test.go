package sqlstore_test

import (
	"context"
	"database/sql"
	"fmt"
	"log"

	"github.com/stgen/stgen/contrib/sqlstore"
	"github.com/stgen/stgen/contrib/sqlstore/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

func Example() {
	ctx := context.Background()
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		log.Fatal(err)
	}
	db.SetMaxOpenConns(1) // each connection to ":memory:" would have a database of its own

	store, err := sqlstore.Open(ctx, db, sqlstore.Config[testtrees.Data, *testtrees.Job]{
		Dialect: sqlstore.SQLite, Table: "jobs",
		New: func(_ string, data *testtrees.Data) *testtrees.Job {
			return testtrees.NewJob(&testtrees.World{Data: data})
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := store.Create(ctx, "job-1", testtrees.Data{}, nil); err != nil {
		log.Fatal(err)
	}

	wait := func(job *testtrees.Job, _ *testtrees.Data, _ *sql.Tx) error { return runtime.FireTag(job, "wait") }
	fmt.Println(store.Update(ctx, "job-1", wait))
	fmt.Println(store.Update(ctx, "job-1", wait))

	view, err := store.Read(ctx, "job-1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(view.Tree.State(), runtime.PermittedTags(view.Tree), view.Due.Sub(view.Changed))
	// Output:
	// <nil>
	// no transition took the event
	// First [cancel refuse] 1h0m0s
}
