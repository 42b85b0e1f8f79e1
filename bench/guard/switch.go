package guard

import "github.com/stgen/stgen/bench/world"

// byHand is the guard as a switch, with no bindings and no hierarchy.
type byHand struct {
	w    world.World
	left world.Countdown
	leaf uint32
}

func choose(distance, health float32) uint32 {
	switch {
	case health < lowHealth:
		return flee
	case distance < near:
		return chooseCombat(distance)
	}
	return walk
}

func chooseCombat(distance float32) uint32 {
	if distance < inReach {
		return attack
	}
	return chase
}

func (a *byHand) start() { a.Enter(choose(a.w.Enemy+0.5, a.w.Health*(1.0/128))) }

func (a *byHand) Enter(leaf uint32) { a.leaf, a.left = leaf, a.w.Enter(leaf, leastTicks[leaf&7]) }

func (a *byHand) Exit() { a.w.Exit(a.leaf) }

func (a *byHand) Leaf() uint32 { return a.leaf }

// decide does the work of a tick, and returns the leaf to go to, or zero.
func (a *byHand) decide(dt float32) (next uint32) {
	w := &a.w
	distance, health := w.Enemy+0.5, w.Health*(1.0/128)
	a.left--
	switch a.leaf {
	case flee:
		w.Pos -= 8 * dt
		w.Health += 2
		if a.left <= 0 {
			next = choose(distance, health)
		}
	case attack:
		w.Health -= 3 - distance*0.25
		switch {
		case distance > outOfReach:
			next = chase
		case health < lowHealth:
			next = flee
		case a.left <= 0:
			next = choose(distance, health)
		}
	case chase:
		w.Pos += distance * dt
		switch {
		case distance < inReach:
			next = attack
		case health < lowHealth:
			next = flee
		case distance > far:
			next = walk
		case a.left <= 0:
			next = choose(distance, health)
		}
	case walk:
		w.Pos += 2 * dt
		if distance < near {
			next = chooseCombat(distance)
		} else if a.left <= 0 {
			next = wait
		}
	case wait:
		w.Health += float32((128 - w.Health) * dt)
		if distance < near {
			next = chooseCombat(distance)
		} else if a.left <= 0 {
			next = walk
		}
	}
	return next
}
