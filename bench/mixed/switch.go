package mixed

import "github.com/stgen/stgen/bench/world"

// byHand is the sentry as a switch, with a small inbox and no lock.
type byHand struct {
	w       scene
	left    world.Countdown
	speed   float32 // of a search
	leaf    uint32
	onward  uint8 // where the pathfinder's answer leads, or 0
	waiting uint8
	inbox   [4]message
}

func (a *byHand) send(m message) {
	a.inbox[a.waiting] = m
	a.waiting++
}

func choose(dist, health float32) uint32 {
	switch {
	case health < lowHealth:
		return flee
	case dist < near:
		return chooseCombat(dist, health)
	}
	return plan
}

func chooseCombat(dist, health float32) uint32 {
	if 1-dist/8 >= 0.5*min(health, 1) || health <= 0 {
		return attack
	}
	return chase
}

func (a *byHand) Enter(leaf uint32) {
	a.leaf, a.left = leaf, a.w.begin(leaf)
	switch leaf {
	case plan:
		a.w.pathIn, a.onward = a.left, 0
	case search:
		a.left = searchTicks
	}
}

func (a *byHand) Exit() { a.w.Exit(a.leaf) }

func (a *byHand) Leaf() uint32 { return a.leaf }

// change leaves the exit and the entry to a library, if there is one.
func (a *byHand) change(leaf uint32, move func(uint32)) {
	if move != nil {
		move(leaf)
		return
	}
	a.Exit()
	a.Enter(leaf)
}

// tick puts conditions before events, and events before the end of a task or a timeout.
func (a *byHand) tick(dt float32, move func(uint32)) {
	w := &a.w
	dist, health := w.Enemy+0.5, w.Health*(1.0/128)
	a.left--
	var urgent, then uint32
	switch a.leaf {
	case flee:
		w.Pos -= 8 * dt
		w.Health += 2
		if a.left <= 0 {
			then = choose(dist, health)
		}
	case attack:
		w.Health -= 3 - dist*0.25
		switch {
		case dist > outOfReach:
			urgent = chase
		case health < lowHealth:
			urgent = flee
		case a.left <= 0:
			then = choose(dist, health)
		}
	case chase:
		w.Pos += dist * dt
		switch {
		case dist < inReach:
			urgent = attack
		case health < lowHealth:
			urgent = flee
		case dist > far:
			urgent = plan
		case a.left <= 0:
			then = choose(dist, health)
		}
	case plan:
		if then = uint32(a.onward); dist < near {
			urgent = chooseCombat(dist, health)
		}
	case walk:
		w.Pos += 2 * dt
		switch {
		case dist < near:
			urgent = chooseCombat(dist, health)
		case a.left <= 0:
			then = rest
		}
	case rest:
		w.Health += (128 - w.Health) * 4 * dt
		switch {
		case a.left <= 0 && health > rested:
			urgent = plan
		case dist < near:
			urgent = chooseCombat(dist, health)
		}
	case search:
		w.Pos += a.speed * dt
		switch {
		case dist < near:
			urgent = chooseCombat(dist, health)
		case a.left <= 0:
			then = plan
		}
	}
	if urgent == 0 && a.waiting > 0 && a.hear(move) {
		then = 0
	}
	if urgent != 0 {
		then = urgent
	}
	if then != 0 {
		if a.change(then, move); a.waiting > 0 {
			a.hear(move)
		}
	}
	a.waiting = 0
}

// hear handles the events that the state listens for, keeps the others, and says whether the state changed.
func (a *byHand) hear(move func(uint32)) (changed bool) {
	var kept uint8
	for _, m := range a.inbox[:a.waiting] {
		switch {
		case m.kind == isHit:
			a.w.wound(m.amount)
		case m.kind == isRally && (a.leaf == attack || a.leaf == chase):
			a.w.cheer(m.amount)
		case m.kind == isNoise && a.leaf >= plan && m.amount >= loud:
			a.change(search, move)
			a.speed, kept, changed = float32(m.amount), 0, true
		default:
			a.inbox[kept] = m
			kept++
		}
	}
	a.waiting = kept
	return changed
}
