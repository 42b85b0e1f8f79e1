package abi

import "github.com/stgen/stgen/internal/engine"

// Assumption says which methods and tagged fields a type had when the file was generated. A tree panics as it starts
// if that is no longer so.
type Assumption = engine.Assumption
