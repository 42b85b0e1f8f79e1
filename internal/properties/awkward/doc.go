// Package awkward tests that stgen's output compiles, passes go vet and means what Go would, for seeded random
// definitions with awkward names, types and expressions.
//
// Each definition is written twice: once for stgen, and once as plain Go that evaluates the same expressions.
// The flags -sets N and -from SEED try more of them, and -artifacts keeps what was written.
package awkward
