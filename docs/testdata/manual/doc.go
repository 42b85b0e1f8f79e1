// Package manual holds the small trees of the manual's pages. The test in docs generates them, and runs the examples.
package manual
