// Package annotations is the vocabulary of tree definitions. Import it as st.
//
// A definition is a Go function with a //stgen:tree or //stgen:subtree comment. stgen reads it and never runs it,
// so the functions here do nothing. They are there for the compiler to check the types, and for an editor to complete
// and rename.
//
// The function's body is the body of its root state. A body holds calls from this package, declarations of variables
// and constants, and at most one link: a call of a subtree or of another tree. Arguments are ordinary Go expressions,
// which the running tree evaluates whenever it needs them, so they should have no side effects. Names, tags, options,
// priorities and selections must be constants.
package annotations

// Generated code imports abi, which go mod vendor would otherwise leave out before the first generation.
import _ "github.com/stgen/stgen/runtime/abi"
