package mixed

import "github.com/stgen/stgen/bench/world"

// The activities, one for each leaf. Those from plan on are the patrol.
const (
	flee = iota + 1
	attack
	chase
	plan
	walk
	rest
	search

	wounded
	cheered
)

var leastTicks = [8]world.Countdown{flee: 16, attack: 10, chase: 24, plan: 3, walk: 16, rest: 8}

// scene is a world that also sends events and finds paths.
type scene struct {
	world.World
	pathIn world.Countdown // until the pathfinder answers, or 0
}

func (s *scene) begin(activity uint32) world.Countdown {
	return s.Enter(activity, leastTicks[activity&7])
}

func (s *scene) wound(damage int32) {
	s.Health -= float32(damage)
	s.Note(wounded)
}

func (s *scene) cheer(morale int32) {
	s.Health += float32(morale)
	s.Note(cheered)
}

// message is an event, as the scene makes it.
type message struct {
	kind   uint8
	amount int32 // from 1 to 4
}

const (
	isNoise = iota
	isRally
	isHit // twice as likely as the others
)

// messages is how many this frame brings: one in 6 frames of 64, and two in 1.
func (s *scene) messages() int {
	switch n := s.Dice() >> 22 & 63; {
	case n > 6:
		return 0
	case n > 0:
		return 1
	}
	return 2
}

func (s *scene) message(i int) message {
	bits := s.Dice() >> (14 + 4*i)
	return message{min(uint8(bits&3), isHit), int32(bits>>2&3) + 1}
}

// pathAnswered counts down the pathfinder's work, and says whether it ends in this frame.
func (s *scene) pathAnswered() bool {
	if s.pathIn == 0 {
		return false
	}
	s.pathIn--
	return s.pathIn == 0
}

func (s *scene) pathFound() bool { return s.Dice()>>29 != 0 }
