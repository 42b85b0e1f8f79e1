package runtime

import "github.com/stgen/stgen/internal/engine"

// Finished says whether the node is a task that has finished. Its Persist is still called, so that its Exit finds its
// fields, but it must not start its work again.
func (a *Archive) Finished() bool { return (*engine.Archive)(a).Finished() }
