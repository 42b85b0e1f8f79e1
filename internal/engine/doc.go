// Package engine runs state trees from static tables. It holds each run-time rule once.
//
// Generated code supplies three things: a [Tree] of tables, a [Twin] that binds and calls nodes, and the storage of
// an [Instance]. The packages runtime and abi are thin public faces over this one, which imports neither.
package engine
