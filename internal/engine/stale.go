package engine

import (
	"fmt"
	"reflect"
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

// refuseIfStale panics, since the fault is in how the program was built, and few callers look at the result of Start.
func (t *Tree) refuseIfStale() {
	if t.verdict.once.Do(func() { t.verdict.stale = t.staleness() }); t.verdict.stale != "" {
		panic(t.verdict.stale)
	}
}

// staleness says which of the tree's assumptions no longer hold, or is "".
func (t *Tree) staleness() string {
	var changes []string
	for _, a := range t.Assumes {
		subject := reflect.TypeOf(a.Type).Elem()
		now := outline.Of[reflect.Type](reflection{}, subject, a.As)
		note := func(change string, these, notIn []string) {
			for _, line := range these {
				if !slices.Contains(notIn, line) {
					changes = append(changes, fmt.Sprintf("%s has %s %q", subject, change, line))
				}
			}
		}
		note("lost", a.Has, now)
		note("gained", now, a.Has)
	}
	if changes == nil {
		return ""
	}
	return fmt.Sprintf("stgen: the generated code of tree %s is out of date: %s. Run stgen again; "+
		"a node must have the same methods and tags in every build, tests included", t.Name, strings.Join(changes, ", "))
}

// reflection reads the types of the running program.
type reflection struct{}

// methodFinders name each method by a constant. Otherwise the linker would keep every exported method of the program.
var methodFinders = map[string]func(reflect.Type) (reflect.Method, bool){
	"Enter":              func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Enter") },
	"Tick":               func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Tick") },
	"Exit":               func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Exit") },
	"Completed":          func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Completed") },
	"TriggerTransitions": func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("TriggerTransitions") },
	"NextTick":           func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("NextTick") },
	"Persist":            func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Persist") },
	"Start":              func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Start") },
	"Stop":               func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Stop") },
}

func (reflection) Results(t reflect.Type, name string) (int, bool) {
	method, found := methodFinders[name](reflect.PointerTo(t))
	if !found {
		return 0, false
	}
	return method.Type.NumOut(), true
}

func (reflection) Fields(t reflect.Type) (fields []outline.Field[reflect.Type]) {
	if t.Kind() != reflect.Struct {
		return nil
	}
	for f := range t.Fields() {
		if f.Type.Kind() == reflect.Struct && f.Type.ConvertibleTo(reflect.TypeFor[Core]()) {
			return nil // another tree's own data, which the generator does not see
		}
		field := outline.Field[reflect.Type]{Name: f.Name, Tag: string(f.Tag), Type: f.Type, Embedded: f.Anonymous}
		if field.Pointer = f.Type.Kind() == reflect.Pointer; field.Pointer {
			field.Type = f.Type.Elem()
		}
		fields = append(fields, field)
	}
	return fields
}
