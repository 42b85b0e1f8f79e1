// Package porting has one telephone, written with stgen, looplab/fsm and qmuntal/stateless, for the manual to compare.
//
// It is no part of stgen's API: any release may change it.
package porting

import (
	"fmt"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

//go:generate go tool stgen

// Account is what pays for calls.
type Account struct{ Credit int }

// Dial is the event that begins a call.
type Dial struct{ Number string }

// Line is a task that holds the line for a call.
type Line struct {
	To string `st:"input"`
}

// Enter connects.
func (l *Line) Enter(*runtime.Context) { fmt.Println("calling", l.To) }

// Exit disconnects.
func (l *Line) Exit(*runtime.Context) { fmt.Println("line free") }

//stgen:tree Phone
func phone(account *Account) {
	st.State("Idle", func() {
		st.OnEvent[Dial]().If(account.Credit > 0).Goto("Call")
	})
	st.State("Call", func() {
		dial := st.EnterOn[Dial]()
		st.Task(Line{To: dial.Number})
		st.OnTag("hangup").Goto("Idle")

		st.State("Ringing", func() { st.OnTag("answer").Goto("Talking") })
		st.State("Talking", nil)
	})
}
