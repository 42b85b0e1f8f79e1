package runtime

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
)

// SetEpoch says at which clock time the tree's own time is 0. From then on Context.Now is t plus Elapsed, so it falls
// behind the real clock after a pause or a restart. It is for the tree's owner, and snapshots keep it.
//
// Without it, host.Run, sttest and the Temporal host each keep Now in step with their own clock.
func SetEpoch(m Machine, t time.Time) { engine.Ref(m.Stgen()).Instance().Core.SetEpoch(t) }
