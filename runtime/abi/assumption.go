package abi

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Assumption says which methods and tagged fields a type had when the file was generated. A tree panics as it starts
// if the methods have changed, and sttest fails a test if the fields have.
type Assumption = engine.Assumption

func init() { engine.NodeMethod = nodeMethod }

func nodeMethod(node any, name string) (results int, found bool) {
	type (
		context = *runtime.Context
		status  = runtime.Status
	)
	var plain, returning bool
	switch name {
	case "Enter":
		_, plain = node.(interface{ Enter(context) })
		_, returning = node.(interface{ Enter(context) status })
	case "Tick":
		_, plain = node.(interface{ Tick(context) })
		_, returning = node.(interface{ Tick(context) status })
	case "Exit":
		_, plain = node.(interface{ Exit(context) })
	case "Completed":
		_, plain = node.(interface{ Completed(context, status) })
	case "TriggerTransitions":
		_, plain = node.(interface{ TriggerTransitions(context) })
	case "NextTick":
		_, returning = node.(interface{ NextTick() time.Duration })
	case "Persist":
		_, plain = node.(interface {
			Persist(context, *runtime.Archive)
		})
	case "Start":
		_, plain = node.(interface{ Start(context) })
	case "Stop":
		_, plain = node.(interface{ Stop(context) })
	}
	if returning {
		return 1, true
	}
	return 0, plain
}
