// Package wide is a workload of 200 leaves in 20 groups, each leaf with a task and two transitions.
// About one tick in twelve takes a transition.
package wide

//go:generate go run ./write
//go:generate go tool stgen
