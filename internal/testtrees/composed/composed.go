// Package composed holds trees with regions, history, deferred events and a way out, for the tests of what watches and
// hosts a tree. They are generated on demand.
package composed

import (
	"context"
	_ "embed"

	"github.com/stgen/stgen/internal/testtrees/ondemand"
)

//go:embed testdata/trees.go
var source []byte

// Trees is for a TestMain to give to [ondemand.Test].
var Trees = ondemand.Written("github.com/stgen/stgen/internal/testtrees/composed", source)

// Office is the context of the trees.
type Office struct {
	Bank    func(context.Context) error // pays; if it is nil, a payment never ends
	Closed  bool                        // nothing can be counted
	Blocked bool                        // nobody can walk
}

// Pay calls the bank.
func (o *Office) Pay(ctx context.Context) error {
	if o.Bank == nil {
		<-ctx.Done()
		return ctx.Err()
	}
	return o.Bank(ctx)
}
