package engine

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/stgen/stgen/internal/outline"
)

// Assumption is what a generated file took a node's type, or that of a tree's parameters, to be. The compiler cannot
// check it: code that does not call a method still compiles when there is one. It is part of the contract of tables.go.
type Assumption struct {
	Type any      // a nil pointer to the struct
	As   string   // its use, as the package outline names it
	Has  []string // its outline
}

// verdict is what the first start of a tree found of its assumptions.
type verdict struct {
	once  sync.Once
	stale string
}

// NodeMethod says how many results a node's method has, if it has one of that name that stgen would call. Package abi
// sets it, since only that can name the types in the signatures.
var NodeMethod func(node any, name string) (results int, found bool)

// refuseIfStale panics, since the fault is in how the program was built, and few callers look at the result of Start.
func (t *Tree) refuseIfStale() {
	if t.verdict.once.Do(func() { t.verdict.stale = Staleness(t, methodsOf) }); t.verdict.stale != "" {
		panic(t.verdict.stale)
	}
}

// methodsOf leaves out the fields, whose tags only reflection can read.
func methodsOf(a Assumption) (assumed, now []string) {
	assumed, _ = outline.Split(a.As, a.Has)
	return assumed, outline.MethodLines(a.As, func(name string) (int, bool) { return NodeMethod(a.Type, name) })
}

// Staleness says which of a tree's assumptions no longer hold in the given part of their outlines, or is "".
func Staleness(t *Tree, part func(Assumption) (assumed, now []string)) string {
	var changes []string
	for _, a := range t.Assumes {
		note := func(change string, these, notIn []string) {
			for _, line := range these {
				if !slices.Contains(notIn, line) {
					changes = append(changes, strings.TrimPrefix(fmt.Sprintf("%T has %s %q", a.Type, change, line), "*"))
				}
			}
		}
		assumed, now := part(a)
		note("lost", assumed, now)
		note("gained", now, assumed)
	}
	if changes == nil {
		return ""
	}
	return fmt.Sprintf("stgen: the generated code of tree %s is out of date: %s. Run stgen again; "+
		"a node must have the same methods and tags in every build, tests included", t.Name, strings.Join(changes, ", "))
}
