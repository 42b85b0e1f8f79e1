package manual

import (
	"fmt"

	"github.com/stgen/stgen/runtime"
)

// Say is a task that prints as it enters and exits. It never finishes.
type Say struct {
	Name string `st:"input"`
}

func (s *Say) Enter(*runtime.Context) { fmt.Println("enter", s.Name) }
func (s *Say) Exit(*runtime.Context)  { fmt.Println("exit", s.Name) }

// say makes an action that prints, for a transition's Do.
func say(text string) func(*runtime.Context) {
	return func(*runtime.Context) { fmt.Println(text) }
}
