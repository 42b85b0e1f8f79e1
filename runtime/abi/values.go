package abi

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Stored says whether a state's variables read as stored, and not as their initialisers.
func (c *Core) Stored(tree *Tree, s StateID) bool { return c.engine().Stored(tree, s) }

// IsStored is Stored for a tree that has regions, or for variables that last.
func IsStored(twin engine.Twin, s StateID, lasts bool) bool {
	return engine.IsStored(twin.Instance(), s, lasts)
}

// Since is the time since a stamp was set.
func (c *Core) Since(s Stamp) time.Duration { return c.engine().Since(s) }

// Recall gives a Once or Sticky field the value that a snapshot holds for it, and reports whether there is one.
func (c *Core) Recall(pointer any) bool { return (*engine.Core)(c).Recall(pointer) }

// Delegate is the instance's delegate with the given id.
func Delegate(twin engine.Twin, id int) runtime.Delegate {
	return runtime.Delegate(engine.NewDelegate(twin, id))
}

// Score limits a consideration's score to 0..1.
func Score(score float64) float64 { return engine.ClampScore(score) }

// Value keeps a constant from being one, where the expression that it stands for is not.
func Value[T any](v T) T { return v }

// Zero sets what p points to to its zero value.
func Zero[T any](p *T) { *p = *new(T) }

// Either is an optional external if it was provided, and else its field's default.
func Either[T any](provided bool, external, fallback T) T {
	if provided {
		return external
	}
	return fallback
}
