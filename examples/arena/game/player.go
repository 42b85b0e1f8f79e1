package game

import (
	"time"

	"github.com/stgen/stgen/runtime"
)

// Player carries the lantern.
type Player struct {
	Pos    Vec
	Health int
	Safe   time.Duration // how much longer nothing hurts, after a hit
	Flock  int           // the fireflies that follow
}

// The player's numbers.
const (
	PlayerHealth = 5
	PlayerRadius = 9
	playerSpeed  = 200
	callRadius   = 60
)

func (w *World) movePlayer(dt time.Duration, stick Vec) {
	p := &w.Player
	p.Pos = p.Pos.Add(Vec{}.Toward(stick, 1).Scale(playerSpeed * dt.Seconds())).inside(PlayerRadius)
	p.Safe = max(0, p.Safe-dt)
	p.Flock = 0
	for i := range w.Fireflies {
		switch f := &w.Fireflies[i]; {
		case f.Mind.State() == FireflyMindStateSwarmFollow:
			p.Flock++
		case f.Range() < callRadius && f.Mind.In(FireflyMindStateIdle):
			tell(&f.Mind, "call")
		}
	}
}

// Throw sends the flock at the boss.
func (w *World) Throw() {
	for mind := range w.flock {
		_ = runtime.Send(mind, Throw{At: w.Boss.Pos}) // as in tell
	}
}

// flock yields the minds of the fireflies that follow the player.
func (w *World) flock(yield func(*FireflyMind) bool) {
	for i := range w.Fireflies {
		if mind := &w.Fireflies[i].Mind; mind.In(FireflyMindStateSwarmFollow) && !yield(mind) {
			return
		}
	}
}

// hurtPlayer costs a heart and the flock.
func (w *World) hurtPlayer() {
	if w.Player.Safe > 0 || w.Boss.Health <= 0 {
		return
	}
	w.Player.Health--
	w.Player.Safe = 2 * time.Second
	for mind := range w.flock {
		tell(mind, "scare")
	}
}
