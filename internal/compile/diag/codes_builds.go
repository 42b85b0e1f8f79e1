package diag

// The codes of warnings about what differs between builds, or between files.
var (
	BuildConstant = define(Explanation{
		Code:    "build-constant",
		Warning: true,
		Title:   "a constant that stgen writes down differs between builds",
		Text: `
A package has one generated file for all its builds. That file holds the values, and not the names, of the constants
in states' names, tags, priorities and options, and of the lengths of arrays in variables' types. It does not compile
in a build where one of them has another value. Give the array a type of its own, or move the choice into a condition.

The file cannot check a constant that another package does not export, in a default or in a linked function. Every
build then gets the value that stgen saw.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	var bag [slots]int
	st.OnTick().If(bag[0] > 0).SucceedTree()
}
-- full.go --
//go:build !lite

package game

const slots = 8
-- lite.go --
//go:build lite

package game

const slots = 2`,
		Right: `
type Bag [slots]int

//stgen:tree Guard
func guard() {
	var bag Bag
	st.OnTick().If(bag[0] > 0).SucceedTree()
}
-- full.go --
//go:build !lite

package game

const slots = 8
-- lite.go --
//go:build lite

package game

const slots = 2`,
	})

	LanguageVersion = define(Explanation{
		Code:    "language-version",
		Warning: true,
		Title:   "a loop would mean something else in the generated file",
		Text: `
In a file with the line //go:build go1.21, or an earlier version, all the iterations of a loop share its variables.
In any other file each has its own. A function literal is copied into the generated file, which has the version of the
tree's file. So a loop that keeps its variable, in another literal or by its address, would change its meaning.`,
		Wrong: `
//stgen:tree Guard
func guard(rounds *[]*int) {
	st.State("Plan", func() { plan(rounds) })
}
-- plan.go --
//go:build go1.21

package game

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

//stgen:subtree
func plan(rounds *[]*int) {
	st.OnTag("plan").Do(func(*runtime.Context) {
		for i := 0; i < 3; i++ {
			*rounds = append(*rounds, &i)
		}
	}).Stay()
}`,
		Right: `
//stgen:tree Guard
func guard(rounds *[]*int) {
	st.State("Plan", func() { plan(rounds) })
}

//stgen:subtree
func plan(rounds *[]*int) {
	st.OnTag("plan").Do(func(*runtime.Context) {
		for i := 0; i < 3; i++ {
			*rounds = append(*rounds, &i)
		}
	}).Stay()
}`,
	})
)
