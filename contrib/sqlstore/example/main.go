// Example is a service that rolls firmware out to a fleet, and keeps each rollout in a row. See ../README.md.
package main

import (
	"context"
	"database/sql"
	"flag"
	"log"
	"net/http"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"github.com/stgen/stgen/contrib/sqlstore"
)

func main() {
	listen := flag.String("listen", "127.0.0.1:8080", "the address to serve on")
	postgres := flag.String("postgres", "", "the address of a PostgreSQL database, in place of rollouts.db")
	flag.Parse()
	driver, source, dialect := "sqlite", "rollouts.db?_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)", sqlstore.SQLite
	if *postgres != "" {
		driver, source, dialect = "pgx", *postgres, sqlstore.PostgreSQL
	}
	db, err := sql.Open(driver, source)
	if err != nil {
		log.Fatal(err)
	}
	store, err := sqlstore.Open(context.Background(), db, sqlstore.Config[Plan, *Rollout]{
		Dialect: dialect, Table: "rollouts",
		New: func(_ string, plan *Plan) *Rollout { return NewRollout(&Job{Plan: plan, Fleet: flakyFleet}) },
	})
	if err != nil {
		log.Fatal(err)
	}
	go store.Run(context.Background())
	log.Printf("serving http://%s/rollouts", *listen)
	log.Fatal(http.ListenAndServe(*listen, service{store}.routes()))
}
