package manual

import (
	"fmt"
	"strings"
	"time"

	"github.com/stgen/stgen/runtime"
)

// fire sends each tag as an event, and has it handled at once.
func fire(tree runtime.Machine, tags ...string) {
	for _, tag := range tags {
		if err := runtime.FireTag(tree, tag); err != nil {
			fmt.Println(tag, "is not handled")
		} else {
			fmt.Println(tag, "->", where(tree))
		}
	}
}

// tick lets some seconds pass, one in each tick.
func tick(tree runtime.Machine, seconds int) {
	for range seconds {
		tree.Tick(time.Second)
		passed[tree] += time.Second
		fmt.Println(passed[tree], where(tree))
	}
}

var passed = map[runtime.Machine]time.Duration{}

func where(tree runtime.Machine) string {
	if !tree.IsRunning() {
		return "the tree has " + tree.Status().String()
	}
	return strings.Join(runtime.Paths(tree), ", ")
}
