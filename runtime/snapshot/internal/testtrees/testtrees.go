// Package testtrees holds the trees that the snapshot tests save. The package edited has a later release of some.
package testtrees

import (
	_ "embed"

	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// Source is the real trees.go, for ondemand.Written.
//
//go:embed testdata/trees.go
var Source []byte

// Coin is an event whose type is declared again in the next release.
type Coin struct{ Worth, Year int }

// Raid is the parameters of a tree.
type Raid struct{ Camp *kit.Camp }
