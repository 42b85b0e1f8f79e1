// Package wide is a workload of 200 leaves in 20 groups, each leaf with a task and two transitions.
// About one tick in twelve takes a transition.
//
// It belongs to a benchmark, and is no part of stgen's API: any release may change it.
package wide

//go:generate go run ./write
//go:generate go tool stgen
