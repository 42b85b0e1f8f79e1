package abi

// The types that generated methods mention, for packages that have given Go's own names another meaning.
type (
	Bool    = bool
	Byte    = byte
	Error   = error
	Float64 = float64
	Int     = int
	String  = string
	Uint16  = uint16
	Uint64  = uint64
)

// Go's own constants, for the same packages.
const (
	True  = true
	False = false
)
