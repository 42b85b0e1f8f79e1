package game

import (
	"slices"
	"time"

	"github.com/stgen/stgen/runtime"
)

// The fighters' numbers.
const (
	BossHealth  = 3000
	BossRadius  = 34
	GuardRadius = 13
	painLimit   = 150
	painDecay   = 120 // a second
	shotSpeed   = 170
)

// Shot is a bolt in flight.
type Shot struct{ Pos, Velocity Vec }

// Circle is an area in which something goes on.
type Circle struct {
	At       Vec
	Radius   float64
	Progress float64 // from 0 to 1
}

func (w *World) fire(from Vec, angle float64) {
	w.Shots = append(w.Shots, Shot{from, Polar(angle, shotSpeed)})
}

func (w *World) blast(at Vec, radius float64) {
	w.Blasts = append(w.Blasts, Circle{At: at, Radius: radius})
	if at.Dist(w.Player.Pos) < radius {
		w.hurtPlayer()
	}
}

// sting hurts what is at a place, and says whether anything was.
func (w *World) sting(at Vec) bool {
	if at.Dist(w.Boss.Pos) < BossRadius {
		// Hundreds land in one frame, and a tree holds 64 events. So they are summed, and resolveHits sends one.
		w.Boss.Health--
		w.Boss.Pain++
		return true
	}
	for i := range w.Guards {
		if g := &w.Guards[i]; g.Mood != Dazed && at.Dist(g.Pos) < GuardRadius {
			g.Mood = Dazed // at once, so that only one sting is sent
			tell(g.Mind, "stung")
			return true
		}
	}
	return false
}

func (w *World) resolveHits(dt time.Duration) {
	seconds, boss := dt.Seconds(), &w.Boss
	if boss.Pain >= painLimit {
		boss.Pain = 0
		_ = runtime.Send(&boss.Mind, Blow{Daze: 1500 * time.Millisecond}) // as in tell
	}
	boss.Pain = max(0, boss.Pain-painDecay*seconds)
	if boss.Altitude == 0 && boss.Range() < BossRadius+PlayerRadius {
		w.hurtPlayer()
	}
	for i := range w.Guards {
		if g := &w.Guards[i]; g.Mood == Alert && g.Range() < GuardRadius+PlayerRadius {
			w.hurtPlayer()
		}
	}
	for i := range w.Shots {
		shot := &w.Shots[i]
		if shot.Pos = shot.Pos.Add(shot.Velocity.Scale(seconds)); shot.Pos.Dist(w.Player.Pos) < PlayerRadius+3 {
			w.hurtPlayer()
		}
	}
	for i := range w.Blasts {
		w.Blasts[i].Progress += 2 * seconds
	}
	w.Shots = slices.DeleteFunc(w.Shots, func(s Shot) bool { return s.Pos != s.Pos.inside(0) })
	w.Blasts = slices.DeleteFunc(w.Blasts, func(c Circle) bool { return c.Progress >= 1 })
}
