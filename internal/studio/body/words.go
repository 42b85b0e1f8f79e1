package body

import (
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
)

// IsDestination says whether a word ends a transition.
func IsDestination(word string) bool { return def.DestinationNamed(word) != 0 }

// TriggerNamed returns the trigger that a word stands for, or 0.
func TriggerNamed(word string) def.Trigger {
	for t := def.OnCompleted; t <= def.OnDelegate; t++ {
		if t.String() == word {
			return t
		}
	}
	return 0
}

// Modifiers lists the calls that may follow a trigger, in the order in which they read best.
func Modifiers(trigger def.Trigger) []string {
	all := []string{"Tagged", "Where", "If", "For", "After", "Jitter", "Priority", "Share", "Do"}
	return slices.DeleteFunc(all, func(word string) bool {
		switch word {
		case "If", "Do":
			return false
		case "Tagged", "Where":
			return trigger != def.OnEvent
		case "For":
			return trigger != def.OnTick
		case "Share":
			return !trigger.IsEvent()
		case "After":
			return trigger.IsCompletion() || trigger == def.OnTimeout
		}
		return trigger.IsCompletion()
	})
}

// Options lists the task options that a node has.
func Options(n *def.Node) []string {
	var set []string
	o := n.Options
	for i, on := range []bool{o.Background, o.KeepOnReselect, o.RestartOnChildChange, o.NoTick, o.OnlyOnEvents} {
		if on {
			set = append(set, TaskOptions[i])
		}
	}
	return set
}

// TaskOptions lists the names of all task options.
var TaskOptions = []string{"Background", "KeepOnReselect", "RestartOnChildChange", "NoTick", "OnlyOnEvents"}
