package runtime_test

import (
	"errors"
	"fmt"
	"slices"

	"github.com/stgen/stgen/examples/courier"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/internal/exampletrees"
)

// A tree has a leaf in each of its regions. This one has two, Legs and Arms.
func ExampleLeaves() {
	tree := exampletrees.NewSoldier()
	tree.Start()
	for leaf := range runtime.Leaves(tree) {
		fmt.Println(exampletrees.SoldierState(leaf))
	}
	// Output:
	// Legs.Stand
	// Arms.Rest
}

func ExamplePaths() {
	tree := exampletrees.NewSoldier()
	tree.Start()
	err := runtime.FireTag(tree, "enemy")
	fmt.Println(runtime.Paths(tree), err)
	// Output: [Legs.Stand Arms.Aim] <nil>
}

// The state Run has the tag "moving.fast".
func ExampleInTag() {
	tree := exampletrees.NewSoldier()
	tree.Start()
	fmt.Println(runtime.InTag(tree, "moving"))
	err := runtime.FireTag(tree, "go")
	fmt.Println(runtime.InTag(tree, "moving"), err)
	// Output:
	// false
	// true <nil>
}

func ExampleOnChange() {
	tree := courier.NewCourier(&courier.Drone{Range: 100}, courier.DefaultCourierParams())
	runtime.OnChange(tree, func(from, to runtime.StateID) {
		fmt.Printf("%q to %q\n", courier.CourierState(from), courier.CourierState(to))
	})
	tree.Start()
	if err := runtime.Fire(tree, courier.Order{To: 20}); err != nil {
		fmt.Println(err)
	}
	tree.Stop()
	// Output:
	// "" to "Idle"
	// "Idle" to "Deliver.DropAt.Approach"
	// "Deliver.DropAt.Approach" to ""
}

// A region in which no state is named stays as it is.
func ExampleForce() {
	run, stand := runtime.StateID(exampletrees.SoldierStateLegsRun), runtime.StateID(exampletrees.SoldierStateLegsStand)
	tree := exampletrees.NewSoldier()
	tree.Start()
	err := runtime.Force(tree, run)
	fmt.Println(runtime.Paths(tree), err)
	fmt.Println(errors.Is(runtime.Force(tree, run, stand), runtime.ErrNoState))
	// Output:
	// [Legs.Run Arms.Rest] <nil>
	// true
}

// A client's tree mirrors the server's, and decides nothing itself.
func ExampleSetFollower() {
	server, client := exampletrees.NewSoldier(), exampletrees.NewSoldier()
	runtime.SetFollower(client, true)
	client.Start()
	server.Start()
	runtime.OnChange(server, func(_, _ runtime.StateID) {
		if err := runtime.Force(client, slices.Collect(runtime.Leaves(server))...); err != nil {
			fmt.Println(err)
		}
	})

	fmt.Println(runtime.FireTag(server, "go"), errors.Is(runtime.FireTag(client, "enemy"), runtime.ErrUnhandled))
	fmt.Println(runtime.Paths(client))
	// Output:
	// <nil> true
	// [Legs.Run Arms.Rest]
}
