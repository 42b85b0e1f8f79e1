// Package testtrees holds trees for the properties that need to know what a tree is meant to do.
package testtrees

import (
	_ "embed"
	"time"

	"github.com/stgen/stgen/runtime"
)

// Source is the real trees.go, for ondemand.Written.
//
//go:embed testdata/trees.go
var Source []byte

// Stage is the trees' context.
type Stage struct {
	Wait    time.Duration
	Alarmed bool
	Hunger  float64
	Done    int
	Handle  runtime.Handle

	OnEnter, OnTick func(*runtime.Context)
	OnLetter        func(Letter)
	OnWitness       func(call string)
}

// Witness tells OnWitness of a call, and is true.
func (s *Stage) Witness(call string) bool {
	s.OnWitness(call)
	return true
}

// Poke is an event.
type Poke struct{}

// Shove is another event.
type Shove struct{}

// Letter is an event that holds whatever a test puts in.
type Letter struct{ Text any }

// Parcel is an event with a large payload.
type Parcel struct{ Weights [8]int }
