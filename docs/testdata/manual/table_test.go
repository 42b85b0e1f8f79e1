package manual

import (
	"fmt"

	"github.com/stgen/stgen/runtime"
)

func ExampleJob() {
	tree := NewJob()
	tree.Start()
	for _, tag := range []string{"retry", "start", "fail", "retry"} {
		err := runtime.FireTag(tree, tag)
		fmt.Println(tag, err == nil, tree.State())
	}
	// Output:
	// retry false Pending
	// start true Running
	// fail true Failed
	// retry true Pending
}
