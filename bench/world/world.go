// Package world is the data that the agents of the ticking workloads act on, whatever decides for them.
//
// It belongs to a benchmark, and is no part of stgen's API: any release may change it.
package world

import (
	"math"
	"time"

	"github.com/stgen/stgen/runtime"
)

// The length of a frame. As a power of two it keeps every product exact, so all processors agree.
const (
	Frame        = time.Second / 64
	FrameSeconds = 1.0 / 64
)

// World is one agent's own data.
type World struct {
	Pos, Health, Enemy   float32
	rng, phase           uint32
	enters, exits, trace uint32
}

// New returns the world of the agent with the given number.
func New(agent int) World {
	w := World{Health: 128, rng: uint32(agent)*2654435761 + 12345}
	w.phase = w.rng >> 24
	w.Step()
	return w
}

// Step moves the enemy to and fro, between 0 and 33 away, with some noise.
func (w *World) Step() {
	w.rng = w.rng*1664525 + 1013904223
	w.phase = (w.phase + 1) & 255
	d := int32(w.phase) - 128
	w.Enemy = float32(max(d, -d)*4+int32(w.rng>>28)) * 0.0625
}

// Dice returns random bits, which change with each Step. The high ones are the best.
func (w *World) Dice() uint32 { return w.rng }

// Enter records the start of an activity, and returns for how long it goes on: from least to least+7 ticks.
func (w *World) Enter(activity uint32, least Countdown) Countdown {
	w.enters++
	w.Note(activity)
	return least + Countdown(w.rng>>29)
}

// Exit records the end of an activity.
func (w *World) Exit(activity uint32) {
	w.exits++
	w.Note(activity + 1000)
}

// Note adds to the record of what has happened.
func (w *World) Note(fact uint32) { w.trace = w.trace*31 + fact }

// Sum is a checksum of the world and of all that has happened in it.
func (w *World) Sum() (sum uint64) {
	for _, v := range [...]uint32{math.Float32bits(w.Pos), math.Float32bits(w.Health), w.enters, w.exits, w.trace} {
		sum = (sum ^ uint64(v)) * 1099511628211
	}
	return sum
}

// Countdown is the ticks that an activity has left.
type Countdown int32

// Tick counts one tick, and succeeds with the last.
func (n *Countdown) Tick() runtime.Status {
	if *n--; *n <= 0 {
		return runtime.Succeeded
	}
	return runtime.Running
}

// Stride is a task that walks for a few ticks.
type Stride struct {
	W        *World  `st:"context"`
	Speed    float32 `st:"input"`
	Activity uint32  `st:"parameter"`
	left     Countdown
}

// StrideTicks is the least that a stride lasts.
const StrideTicks = 12

// Enter begins the walk.
func (s *Stride) Enter(*runtime.Context) { s.left = s.W.Enter(s.Activity, StrideTicks) }

// Exit ends it.
func (s *Stride) Exit(*runtime.Context) { s.W.Exit(s.Activity) }

// Tick takes one step.
func (s *Stride) Tick(c *runtime.Context) runtime.Status {
	s.W.Pos += s.Speed * float32(c.DeltaSeconds())
	return s.left.Tick()
}
