// Package edited holds a later release of a tree in the package testtrees.
package edited

import (
	_ "embed"
)

// Source is the real trees.go, for ondemand.Written.
//
//go:embed testdata/trees.go
var Source []byte

// Coin has lost a field and gained one.
type Coin struct {
	Mint  string
	Worth int
}
