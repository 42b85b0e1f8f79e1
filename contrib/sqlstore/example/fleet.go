package main

import (
	"context"
	"errors"
	"log"
	"math/rand/v2"

	"github.com/stgen/stgen/contrib/sqlstore"
)

// flakyFleet stands in for another service, which fails every other time or so.
func flakyFleet(ctx context.Context, version string, percent int) (err error) {
	if rand.IntN(2) == 0 {
		err = errors.New("the fleet is busy")
	}
	log.Printf("push %q to %d%%, with the key %s: %v", version, percent, sqlstore.Key(ctx), err)
	return err
}
