package manual

import (
	"fmt"
	"time"
)

func ExampleOven() {
	kitchen := &Kitchen{Heat: 20}
	tree := NewOven(kitchen)
	tree.Start()
	kitchen.Heat = 180
	tree.Tick(time.Second)
	// Output:
	// {Now:180 Once:20 Began:20}
}

func ExampleHunt() {
	tree := NewHunt(&Hunter{})
	tree.Start()
	fmt.Println(tree.State())
	// Output:
	// Roam
}
