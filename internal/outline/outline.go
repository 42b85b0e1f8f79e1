// Package outline lists the methods and tagged fields of a type, as far as generated code depends on them.
//
// The generator takes an outline from go/types and writes it into its output. The engine takes another by reflection,
// and refuses output whose outline is no longer true. Users commit those lists, so their form must never change.
package outline

import (
	"reflect"
	"slices"
	"strings"
)

// Parameters is the use of a struct as a tree's parameters. Every other use is as a node.
const Parameters = "parameters"

// Methods has, for each use of a node, the methods that it may do without. A use with none has no entry.
var Methods = map[string][]string{
	"task":      {"Enter", "Tick", "Exit", "Completed", "TriggerTransitions", "NextTick", "Persist"},
	"evaluator": {"Start", "Tick", "Stop", "NextTick", "Persist"},
	"condition": {"Enter", "Exit", "Completed"}, // of an EnterIf
}

// Reader looks into types, in whatever form T has them.
type Reader[T comparable] interface {
	// Results says how many results a method of *t has, if there is one of that name.
	Results(t T, method string) (n int, found bool)

	// Fields returns those of a struct, and none for any other type.
	Fields(t T) []Field[T]
}

// Field is a field of a struct.
type Field[T any] struct {
	Name, Tag         string
	Type              T // without its pointer
	Pointer, Embedded bool
}

// Of returns the outline of a struct that is used as given: "Exit", "Tick returns", "Speed: parameter = 5".
func Of[T comparable](r Reader[T], t T, use string) []string {
	var lines []string
	for _, name := range Methods[use] {
		if results, found := r.Results(t, name); results > 0 {
			lines = append(lines, name+" returns")
		} else if found {
			lines = append(lines, name)
		}
	}
	return append(lines, fieldsOf(r, []T{t}, "", use == Parameters)...)
}

// fieldsOf describes the last of some structs, each of which holds the next.
func fieldsOf[T comparable](r Reader[T], within []T, prefix string, parameters bool) []string {
	var lines []string
	for _, f := range r.Fields(within[len(within)-1]) {
		line := prefix + f.Name
		role, hasRole := reflect.StructTag(strings.TrimSpace(f.Tag)).Lookup("st")
		value, hasDefault := reflect.StructTag(strings.TrimSpace(f.Tag)).Lookup("default")
		if !parameters {
			line += ": " + role
		}
		if hasDefault {
			line += " = " + value
		}
		counts, opens := hasRole, f.Embedded
		if parameters {
			counts, opens = hasDefault, !f.Pointer
		}
		if counts {
			lines = append(lines, line)
		} else if opens && !slices.Contains(within, f.Type) {
			lines = append(lines, fieldsOf(r, append(within, f.Type), prefix+f.Name+".", parameters)...)
		}
	}
	return lines
}
