package load

import (
	"go/token"
	"unicode"
	"unicode/utf8"
)

// Raise returns name with its first letter in upper case.
func Raise(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	if first == utf8.RuneError {
		return name
	}
	return string(unicode.ToUpper(first)) + name[size:]
}

// Constructor names the function that makes a tree: NewGuard, or newScout.
func (d Directive) Constructor() string { return d.prefixed("new") }

// DefaultParams names the function that gives a tree's default parameters: DefaultGuardParams, or defaultScoutParams.
func (d Directive) DefaultParams() string { return d.prefixed("default") + "Params" }

// StateType names the type of a tree's states, with which each state's constant begins: GuardState, or scoutState.
func (d Directive) StateType() string { return d.Name + "State" }

// prefixed puts a word before the tree's name, and is exported if that name is.
func (d Directive) prefixed(word string) string {
	if token.IsExported(d.Name) {
		word = Raise(word)
	}
	return word + Raise(d.Name)
}
