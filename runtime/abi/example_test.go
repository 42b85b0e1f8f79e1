package abi_test

import (
	"fmt"

	"github.com/stgen/stgen/runtime/abi"
)

// A generated file describes its tree in tables like these, and the methods of its state type look there.
func Example() {
	tables := abi.Tree{
		Name: "Door",
		States: []abi.State{
			{Path: "Root"},
			{Path: "Open", Parent: 1},
			{Path: "Open.Ajar", Parent: 2},
		},
	}
	fmt.Println(abi.StateName(&tables, 3), abi.StateName(&tables, 4))

	var state uint16
	err := abi.UnmarshalState(&tables, &state, []byte("Open"))
	fmt.Println(state, err)
	// Output:
	// Open.Ajar DoorState(4)
	// 2 <nil>
}
