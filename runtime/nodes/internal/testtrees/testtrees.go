// Package testtrees holds the trees on which the ready-made nodes are tested.
package testtrees

import (
	"context"
	_ "embed"
	"log/slog"
	"time"

	"github.com/stgen/stgen/runtime"
)

// Source is the real trees.go, for ondemand.Written.
//
//go:embed testdata/trees.go
var Source []byte

// Wait is the parameters of a Waiter.
type Wait struct {
	Duration, Deviation time.Duration
	Forever             bool
}

// Work is the context of a Fetcher.
type Work struct {
	Run     func(context.Context) (int, error)
	Discard func(int)
	Got     int
}

// Office is the context of a Boss.
type Office struct{ Job runtime.Machine }

// Tally is the context of a Counter.
type Tally struct{ Seen []int }

// Desk is the context of a Clerk.
type Desk struct {
	Logger *slog.Logger
	To     runtime.Receiver
	Err    error
	Value  int
	Calls  int
	Heard  []int
}

// Odds is the parameters of a Gambler.
type Odds struct{ Probability float64 }
