package trader

import "github.com/stgen/stgen/bench/world"

type leaf uint8

// Those before inHiding are at work, and those before atStall walk.
const (
	goingOut leaf = iota
	comingBack
	atCounter
	atStall
	inHiding
	asleep
)

// byHand is the trader as a switch, with no bindings, no hierarchy and room for one event.
type byHand struct {
	w         world.World
	left      world.Countdown // of the leaf's task or timeout
	shiftLeft world.Countdown
	bellLeft  world.Countdown
	unsafeFor world.Countdown
	belled    bool
	leaf      leaf
	news      news
}

func (a *byHand) beginShift() {
	a.shiftLeft, a.unsafeFor, a.belled = shift, 0, false
	a.choose()
}

func (a *byHand) choose() {
	if custom(&a.w) >= thrift {
		a.enter(atStall)
	} else {
		a.enter(goingOut)
	}
}

func (a *byHand) enter(next leaf) {
	switch a.leaf = next; next {
	case goingOut, comingBack, atCounter:
		a.left = a.w.Enter(out+uint32(next), world.StrideTicks)
	case atStall:
		a.left = patience
	case inHiding:
		a.left = a.w.Enter(hiding, hidesFor)
	case asleep:
		a.left = night
	}
}

func (a *byHand) exit() {
	if a.leaf < atStall {
		a.w.Exit(out + uint32(a.leaf))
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
	case goingOut:
		w.Pos += w.Enemy * dt
	case comingBack:
		w.Pos -= w.Enemy * dt
	case atCounter:
		w.Pos += dt
	}
	working := a.leaf < inHiding
	if working {
		a.shiftLeft--
		a.bellLeft--
		if a.unsafeFor++; w.Enemy >= danger {
			a.unsafeFor = 0
		}
	}
	switch {
	case working && a.unsafeFor > dangerFor:
		a.move(inHiding)
	case a.news == isCurfew:
		a.move(asleep)
	case a.leaf == inHiding && a.left <= 0 && w.Enemy >= danger:
		a.beginShift()
	}
	if a.news != isNothing || a.left <= 0 || working && (a.shiftLeft == 0 || a.bellLeft == 0) {
		for a.hear() || a.expire() || a.finish() {
		}
		a.news = isNothing
	}
}

// hear, expire and finish each say whether they took a transition.
func (a *byHand) hear() bool {
	switch {
	case a.news == isCoin:
		pay(&a.w, worth(&a.w))
	case a.news == isCustomer && a.leaf == atStall:
		a.enter(atCounter)
	case a.news == isBell && a.leaf < inHiding && !a.belled:
		a.belled, a.bellLeft = true, bellDelay
		return false
	default:
		return false
	}
	a.news = isNothing
	return true
}

func (a *byHand) expire() bool {
	switch working := a.leaf < inHiding; {
	case a.leaf == atStall && a.left <= 0:
		a.choose()
	case a.leaf == asleep && a.left <= 0:
		a.beginShift()
	case working && a.shiftLeft <= 0:
		a.move(asleep)
	case working && a.belled && a.bellLeft <= 0:
		a.belled = false
		a.move(atStall)
	default:
		return false
	}
	return true
}

func (a *byHand) finish() bool {
	if a.leaf >= atStall || a.left > 0 {
		return false
	}
	switch a.exit(); a.leaf {
	case goingOut:
		a.enter(comingBack)
	case atCounter:
		pay(&a.w, price)
		a.choose()
	default:
		a.choose()
	}
	return true
}
