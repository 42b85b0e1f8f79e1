package ranger

import (
	"time"

	"github.com/stgen/stgen/bench/world"
)

type leaf uint8

const (
	huntOut leaf = iota
	huntBack
	forageOut
	forageBack
	camp
	recovering
)

// byHand is the ranger as a switch, with no bindings and no hierarchy.
type byHand struct {
	w    world.World
	left world.Countdown
	lost world.Countdown // the ticks for which the enemy has been out of sight
	leaf leaf
}

func ticks(d time.Duration) world.Countdown { return world.Countdown(d / world.Frame) }

func (a *byHand) start() { a.enter(a.choose()) }

func (a *byHand) choose() leaf {
	if eagerness(&a.w) >= appetite {
		return huntOut
	}
	return forageOut
}

func (a *byHand) enter(next leaf) {
	switch a.leaf = next; next {
	case huntOut, forageOut:
		a.left, a.lost = a.w.Enter(out, world.StrideTicks), 0
	case huntBack, forageBack:
		a.left = a.w.Enter(back, world.StrideTicks)
	case camp:
		a.left = ticks(campsFor)
	case recovering:
		a.w.Note(healing)
	}
}

func (a *byHand) exit() {
	if a.leaf < camp {
		a.w.Exit(out + uint32(a.leaf&1))
	}
}

func (a *byHand) move(next leaf) {
	a.exit()
	a.enter(next)
}

func (a *byHand) tick(dt float32) {
	w := &a.w
	a.left--
	switch a.leaf {
	case huntOut:
		w.Pos += w.Enemy * dt
	case huntBack:
		w.Pos -= w.Enemy * dt
	case forageOut:
		w.Pos += 2 * dt
	case forageBack:
		w.Pos -= 2 * dt
	case recovering:
		if w.Health += 4; w.Health > healed {
			a.enter(a.choose())
		}
		return
	case camp:
	}
	if w.Health < hurt {
		a.move(recovering)
		return
	}
	if a.leaf <= huntBack {
		if w.Enemy <= lost {
			a.lost = 0
		} else if a.lost++; a.lost > ticks(lostFor) {
			a.move(camp)
			return
		}
	}
	if a.left <= 0 {
		a.finish()
	}
}

func (a *byHand) finish() {
	a.exit()
	switch a.leaf {
	case huntBack:
		a.w.Health -= 24
		a.enter(a.choose())
	case forageBack:
		a.w.Note(gathered)
		a.enter(camp)
	case camp:
		a.w.Note(rested)
		a.enter(a.choose())
	default:
		a.enter(a.leaf + 1)
	}
}
