// Package testtrees holds the trees on which the search is tested.
package testtrees

import (
	"context"
	_ "embed"
	"errors"
	"time"

	"github.com/stgen/stgen/runtime"
)

// Source is the real trees.go, but for the random trees.
//
//go:embed testdata/trees.go
var Source []byte

// Desk is the context of most trees.
type Desk struct {
	N        int
	Flag     bool
	Deadline time.Time
	Job      runtime.Machine
	Call     func(context.Context) (int, error)
	Queue    []runtime.Handle
	Targets  [2]Target
}

// Target is something to point at.
type Target struct{ Hit bool }

// Order is a payload.
type Order struct{ Size int }

// Count succeeds on its third Tick. It has no tagged field, and keeps nothing in a snapshot.
type Count struct{ ticks int }

// Tick counts.
func (c *Count) Tick(*runtime.Context) runtime.Status {
	if c.ticks++; c.ticks == 3 {
		return runtime.Succeeded
	}
	return runtime.Running
}

// Bump adds one to the desk's N as it enters, and then sleeps.
type Bump struct {
	Desk *Desk `st:"context"`
}

// Enter adds.
func (b *Bump) Enter(*runtime.Context) runtime.Status {
	b.Desk.N++
	return runtime.Running
}

// Line joins the desk's queue, and waits to be finished.
type Line struct {
	Desk *Desk `st:"context"`
}

// Enter joins.
func (l *Line) Enter(c *runtime.Context) runtime.Status {
	l.Desk.Queue = append(l.Desk.Queue, c.Handle())
	return runtime.Running
}

// MostManagers is how many resource managers a Net can serve.
const MostManagers = 8

// Net is the messages of a two-phase commit that have been sent. Each may arrive at any time, or never.
type Net struct {
	Managers      int
	Prepared      [MostManagers]bool
	Commit, Abort bool
}

// Seat is the parameters of a resource manager.
type Seat struct{ Number int }

// Prepared is the arrival of a resource manager's message.
type Prepared struct{ From int }

// Bank is what the first order service calls.
type Bank interface {
	Charge(ctx context.Context, order, card string, cents int) (string, error)
	Refund(ctx context.Context, order string) (string, error)
}

// Purchase is the parameters of the first order service.
type Purchase struct {
	ID, Card string
	Cents    int
}

// ErrDeclined says that a Bank moved no money, and that asking again will not help.
var ErrDeclined = errors.New("the card was declined")
