package manual

import "github.com/stgen/stgen/runtime"

func ExampleReader() {
	tree := NewReader()
	tree.Start()
	_ = runtime.Fire(tree, Page{Number: 7})
	fire(tree, "phone", "resume", "phone", "back")
	// Output:
	// enter page 7
	// exit page 7
	// phone -> Talk
	// enter page 7
	// resume -> Read
	// exit page 7
	// phone -> Talk
	// back -> Idle
}

func ExampleWorker() {
	tree := NewWorker()
	tree.Start()
	fire(tree, "phone", "door", "phone", "done", "done", "done")
	// Output:
	// phone -> Phone
	// door -> Door
	// phone -> Phone
	// done -> Door
	// done -> Phone
	// done -> Work
}
