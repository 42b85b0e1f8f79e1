// Package outline lists the methods and tagged fields of a type, as far as generated code depends on them.
//
// The generator takes an outline from go/types and writes it into its output. The engine refuses output whose methods
// are no longer those, and sttest, which may use reflection, looks at the fields too. Users commit those lists, so their
// form must never change.
package outline

import (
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

// MethodLines returns the first part of an outline: "Exit", "Tick returns". The function says how many results the type's
// method of a name has, if there is one.
func MethodLines(use string, results func(method string) (n int, found bool)) (lines []string) {
	for _, name := range Methods[use] {
		if n, found := results(name); n > 0 {
			lines = append(lines, name+returns)
		} else if found {
			lines = append(lines, name)
		}
	}
	return lines
}

const returns = " returns"

// Split parts an outline into its methods and its fields.
func Split(use string, lines []string) (methods, fields []string) {
	n := 0
	for n < len(lines) && slices.Contains(Methods[use], strings.TrimSuffix(lines[n], returns)) {
		n++
	}
	return lines[:n], lines[n:]
}

// Field is a field of a struct, with types in whatever form T has them.
type Field[T any] struct {
	Name string
	Tag  interface {
		Lookup(key string) (string, bool)
	}
	Type              T // without its pointer
	Pointer, Embedded bool
}

// FieldLines returns the second part of an outline: "Speed: parameter = 5". The function returns the fields of a struct,
// and none for any other type.
func FieldLines[T comparable](use string, t T, fields func(T) []Field[T]) []string {
	return fieldsOf(fields, []T{t}, "", use == Parameters)
}

// fieldsOf describes the last of some structs, each of which holds the next.
func fieldsOf[T comparable](fields func(T) []Field[T], within []T, prefix string, parameters bool) []string {
	var lines []string
	for _, f := range fields(within[len(within)-1]) {
		line := prefix + f.Name
		role, hasRole := f.Tag.Lookup("st")
		value, hasDefault := f.Tag.Lookup("default")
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
			lines = append(lines, fieldsOf(fields, append(within, f.Type), prefix+f.Name+".", parameters)...)
		}
	}
	return lines
}
