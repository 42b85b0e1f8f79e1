// Package sttest tests trees and nodes in virtual time, so that a day takes microseconds.
//
// [Start] starts a tree, and gives a [Run] that advances it, sends it events and expects states. A failure prints the
// recent trace, and why the wanted state was not selected. [Task] and [Evaluator] run one node alone. A [Coverage]
// names the states and transitions that no test reached.
package sttest
