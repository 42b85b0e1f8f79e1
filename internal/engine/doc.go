// Package engine runs state trees. It holds each run-time rule once.
//
// Generated code supplies a [Tree] of tables, a [Twin] that binds and calls nodes, and the storage of an [Instance].
// The packages runtime and abi are thin public faces over this one, which imports neither.
//
// The machine works in three layers:
//
//   - Operations. order.go turns the tables into lists of small steps for each state and transition: what ticks, what
//     a scan tries, what exits and enters, and in which order. perform.go says what each operation does.
//   - Phases. A phase walks one kind of list along the active path. The engine can interpret every phase, and the
//     generator prints the same lists as Go, so most of them also exist as [Compiled] methods.
//   - Rounds. rounds.go strings the phases together into a tick. This layer is never generated.
//
// A generated tick runs the phases of a common tick by itself, with the small functions of compiled.go. When it meets
// anything else it gives the engine its [Position]: to [Perform] one operation, or to [Core.Finish] the tick.
//
// All of this works on one lane at a time, which is a region or the tree outside all regions: see lane.go.
package engine
