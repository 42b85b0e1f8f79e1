// Package howto holds the small trees of the pages in docs/howto.
package howto

//go:generate go tool stgen
