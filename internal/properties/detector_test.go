//go:build race

package properties

// The race detector makes each script many times slower, and has little to find in those played on one goroutine.
func init() { *seeds, detectsRaces = 2, true }
