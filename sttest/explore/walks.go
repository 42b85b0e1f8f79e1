package explore

import (
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/stgen/stgen/sttest/explore/internal/situation"
)

// lookAhead is how many situations are searched from the end of a walk, for an AlwaysReachable that is out of reach.
const lookAhead = 100

// walkAll makes the random walks, and returns how many different situations they saw.
func (e *explorer) walkAll() (situations int, f *failure) {
	seen := map[situation.Fingerprint]bool{}
	for i := range e.walks {
		e.tell("%d of %d walks so far, through %d situations", i, e.walks, len(seen))
		random, left := rand.New(rand.NewPCG(seed, uint64(i))), e.stride+1
		run, last, f := e.walk(seen, func(moves []move) (move, picker, bool) {
			left--
			return moves[random.IntN(len(moves))], func(c choice, _ []choice) int { return random.IntN(c.n) }, left >= 0
		})
		if f == nil && i == 0 {
			f = e.checkSteady(run, last)
		}
		if f == nil {
			f, _ = e.wayOn(run, last, lookAhead)
		}
		if f != nil {
			return len(seen), e.shrink(f)
		}
	}
	return len(seen), e.neverKept(len(seen))
}

// guide picks a walk's next step, or else ends it.
type guide func(moves []move) (m move, pick picker, goOn bool)

// walk takes steps from the start until one fails, none is left, or the guide stops. It adds to seen, unless that is nil.
func (e *explorer) walk(seen map[situation.Fingerprint]bool, next guide) (run []step, last sight, f *failure) {
	w := e.newWorld(e.watch)
	for {
		moves, f := movesOf(w)
		if f != nil || len(moves) == 0 {
			return w.run, last, f.at(w.run)
		}
		m, pick, goOn := next(moves)
		if !goOn {
			return w.run, last, nil
		}
		if last, f = e.advance(w, m, pick); f != nil {
			return w.run, last, f.at(w.run)
		}
		if seen != nil {
			seen[last.print] = true
		}
	}
}

// along guides a walk through those of the steps that can be taken.
func along(steps []step) guide {
	return func(moves []move) (move, picker, bool) {
		for len(steps) > 0 {
			s := steps[0]
			if steps = steps[1:]; slices.Contains(moves, s.move) {
				return s.move, following(s.picks), true
			}
		}
		return move{}, nil, false
	}
}

func (e *explorer) checkSteady(run []step, last sight) *failure {
	if rerun, again, f := e.walk(nil, along(run)); f != nil || again.print != last.print || !reflect.DeepEqual(run, rerun) {
		return e.unsteady(run)
	}
	return nil
}

// shrink leaves out ever smaller stretches of a run, and makes its choices the first ones, while it fails in the same way.
func (e *explorer) shrink(f *failure) *failure {
	if f.name == unsteadySetup || f.name == blockedCall { // which would be waited for each time
		return f
	}
	improve := func(steps []step) bool {
		run, last, other := e.walk(nil, along(steps))
		if other == nil {
			other, _ = e.wayOn(run, last, lookAhead)
		}
		better := other != nil && other.name == f.name && weight(other.run) < weight(f.run)
		if better {
			f = other
		}
		return better
	}
	for before := (*failure)(nil); f != before; {
		before = f
		for size := len(f.run) - 1; size > 0; size = min(size-1, max(size/2, 4)) {
			for i := 1; i+size <= len(f.run); {
				if !improve(slices.Concat(f.run[:i], f.run[i+size:])) {
					i += max(size/4, 1)
				}
			}
		}
		for i := 0; i < len(f.run); i++ {
			if len(f.run[i].picks) > 0 {
				improve(slices.Concat(f.run[:i], []step{{move: f.run[i].move}}, f.run[i+1:]))
			}
		}
	}
	return f
}

// weight orders runs by their steps, and then by their answers.
func weight(run []step) (w uint64) {
	for _, s := range run {
		w += 1 << 32
		for _, picked := range s.picks {
			w += uint64(min(picked, 1))
		}
	}
	return w
}
