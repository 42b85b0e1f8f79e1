package main

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/stgen/stgen/runtime"
)

const (
	wallLength = 40
	fullHealth = 100
	reach      = 1.5 // of a sword

	raiderSpeed = 1.5
	raiderPause = 1500 * time.Millisecond // between blows
)

// Body is anyone on the wall.
type Body struct{ X, Health float64 }

func (b *Body) approach(x, step float64) { b.X = min(max(x, b.X-step), b.X+step) }

// Sentry is a guard's body, and the context of the tree that moves it.
type Sentry struct {
	Body
	Name string
	Wall *Wall
	Mind Guard
}

// Raider makes for the tower, and strikes any guard in the way. It is too simple to need a tree.
type Raider struct {
	Body
	Damage float64
	Ready  time.Duration // when it climbs the wall, and then when it can next strike
}

// Wall is the world: a line, with a tower in the middle.
type Wall struct {
	Tower    float64
	Now      time.Duration
	Sentries []*Sentry
	Raiders  []*Raider
	Climbing []*Raider // in the order of their arrival
}

func newWall() *Wall { return &Wall{Tower: wallLength / 2} }

// post puts a guard on the wall. Its tree is not started.
func (w *Wall) post(name string, x float64) *Sentry {
	s := &Sentry{Body: Body{X: x, Health: fullHealth}, Name: name, Wall: w}
	s.Mind.Context = s
	s.Mind.Params = DefaultGuardParams()
	s.Mind.Params.Post = x
	w.Sentries = append(w.Sentries, s)
	return s
}

func (w *Wall) advance(dt time.Duration) error {
	w.Now += dt
	for len(w.Climbing) > 0 && w.Climbing[0].Ready <= w.Now {
		w.Raiders, w.Climbing = append(w.Raiders, w.Climbing[0]), w.Climbing[1:]
	}
	for _, r := range w.Raiders {
		if err := w.move(r, dt); err != nil {
			return err
		}
	}
	for _, s := range w.Sentries {
		s.Mind.Tick(dt)
	}
	w.Raiders = slices.DeleteFunc(w.Raiders, func(r *Raider) bool { return r.Health <= 0 })
	return nil
}

func (w *Wall) move(r *Raider, dt time.Duration) error {
	near := slices.IndexFunc(w.Sentries, func(s *Sentry) bool { return math.Abs(s.X-r.X) <= reach })
	if near < 0 {
		r.approach(w.Tower, raiderSpeed*dt.Seconds())
		return nil
	}
	if w.Now < r.Ready {
		return nil
	}
	r.Ready = w.Now + raiderPause
	s := w.Sentries[near]
	s.Health = max(0, s.Health-r.Damage)
	if err := runtime.Send(&s.Mind, Hit{Damage: r.Damage}); err != nil {
		return fmt.Errorf("striking %s: %w", s.Name, err)
	}
	return nil
}

// isQuiet says whether the raid is over, and every guard is back on patrol.
func (w *Wall) isQuiet() bool {
	return len(w.Raiders)+len(w.Climbing) == 0 &&
		!slices.ContainsFunc(w.Sentries, func(s *Sentry) bool { return !s.Mind.In(GuardStatePatrol) })
}

// String draws the wall: T is the tower, x a raider, and another letter a guard.
func (w *Wall) String() string {
	cells := slices.Repeat([]byte{'.'}, wallLength+1)
	draw := func(x float64, mark byte) { cells[min(max(int(math.Round(x)), 0), wallLength)] = mark }
	draw(w.Tower, 'T')
	for _, r := range w.Raiders {
		draw(r.X, 'x')
	}
	for _, s := range w.Sentries {
		draw(s.X, s.Name[0])
	}
	return string(cells)
}
