package manual

import (
	"errors"
	"fmt"

	"github.com/stgen/stgen/runtime"
)

func ExampleUpload() {
	tree := NewUpload(&Server{Call: func(c *runtime.Context) error {
		fmt.Println("call at", c.Elapsed())
		return errors.New("busy")
	}})
	tree.Start()
	for tree.IsRunning() {
		tree.Tick(tree.NextTick())
	}
	fmt.Println(tree.Err())
	// Output:
	// call at 0s
	// call at 1s
	// call at 3s
	// call at 7s
	// gave up: busy
}
