// Package sttemporal runs a generated tree as a Temporal workflow. It is not named after its directory, because its
// users import go.temporal.io/sdk/temporal too.
//
// A workflow function takes an [Input], makes a tree and gives both to [Run]. Clients send the tree an [Event] by the
// signal [EventSignal], and read its [State] by the query [StateQuery]. An update handler gives it an event with [Fire],
// and learns whether it was taken. The tree acts on the world through [Activity].
//
// A tree's nodes and expressions are workflow code: they may use no goroutine, clock, map order or I/O.
package sttemporal
