// Package runtime runs generated state trees. It is what nodes and hosts call, and it depends on the standard
// library alone.
//
// A node's methods are given a [Context]. A host holds a generated tree, or any of them as a [Machine]: it calls Start,
// then Tick with the time that has passed, and may [Send] events from any goroutine. All other calls on one instance
// must come from one goroutine at a time.
package runtime
