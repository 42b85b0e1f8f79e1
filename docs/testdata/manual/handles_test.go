package manual

import (
	"fmt"

	"github.com/stgen/stgen/runtime"
)

func ExampleEnquiry() {
	desk := &Desk{}
	tree := NewEnquiry(desk)
	tree.Start()
	fmt.Println(desk.Question.Finish(runtime.Succeeded), tree.State())
	tick(tree, 1)
	fmt.Println(desk.Question.Finish(runtime.Failed))
	// Output:
	// true Asking
	// 1s Answered
	// false
}
