// Package trace tells what a tree does, and why: each selection with its refusals, each transition, node data, and
// the fate of each event.
//
// [Attach] joins a [Tracer] to an instance, at any time and from any goroutine. [NewLog] writes to log/slog, a [Ring]
// keeps the last records, and a [File] records many instances for [Read], "stgen trace" or the studio. [Explain] says
// why a state is or is not active.
//
// A traced tree makes the same calls and choices as an untraced one. A tree with no tracer pays nothing.
package trace
