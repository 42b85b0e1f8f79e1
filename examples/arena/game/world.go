package game

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
)

// The arena's size, in pixels.
const (
	Width  = 1000
	Height = 720
)

// World is one match. Its exported fields are plain data, apart from the trees.
type World struct {
	Player    Player
	Boss      Boss
	Guards    []Guard
	Fireflies []Firefly
	Nests     []Vec
	Shots     []Shot
	Blasts    []Circle

	trees     []runtime.Machine // in the order of a frame
	scheduler host.Scheduler
	err       error // why a tree ended, which none should
}

// NewWorld lays out and starts a match. The same seed and input give the same match.
func NewWorld(fireflies int, seed uint64) *World {
	random := rand.New(rand.NewPCG(seed, 0))
	w := &World{
		Player:    Player{Pos: Vec{Width / 2, Height - 60}, Health: PlayerHealth},
		Boss:      Boss{Body: Body{Pos: Vec{Width / 2, 150}, Facing: fullTurn / 4}, Health: BossHealth},
		Guards:    make([]Guard, 6),
		Fireflies: make([]Firefly, fireflies),
	}
	for y := 110.0; y < Height; y += 170 {
		for x := 90.0; x < Width; x += 164 {
			w.Nests = append(w.Nests, Vec{x, y}.Add(Polar(random.Float64()*fullTurn, 36)))
		}
	}
	for i := range w.Fireflies {
		home := w.Nests[i%len(w.Nests)].Add(Vec{random.NormFloat64(), random.NormFloat64()}.Scale(19)).inside(4)
		w.Fireflies[i] = Firefly{Body: Body{Pos: home}, Home: home, Quirk: random.Float64()}
	}
	for i := range w.Guards {
		side, row := float64(i%2*2-1), float64(i/2)
		from, to := Vec{Width/2 + side*430, 130 + 190*row}, Vec{Width/2 + side*190, 170 + 150*row}
		w.Guards[i] = Guard{Body: Body{Pos: from, Facing: from.AngleTo(to)}, Archer: row == 1, From: from, To: to}
	}
	w.connect()
	for _, tree := range w.trees {
		tree.Seed(random.Uint64())
		w.scheduler.Add(tree)
	}
	return w
}

// connect gives each agent its world, and trees that have not started.
func (w *World) connect() {
	w.scheduler.OnEnd = func(m runtime.Machine) { w.err = fmt.Errorf("a %T ended: %w", m, m.Err()) }
	w.Boss.World, w.Boss.Mind.Context = w, &w.Boss
	w.trees = []runtime.Machine{&w.Boss.Mind}
	for i := range w.Guards {
		g := &w.Guards[i]
		g.World, g.Mind = w, NewLancer(g)
		if g.Archer {
			g.Mind = NewArcher(g)
		}
		w.trees = append(w.trees, g.Mind)
	}
	for i := range w.Fireflies {
		f := &w.Fireflies[i]
		f.World, f.Mind.Context = w, f
		w.trees = append(w.trees, &f.Mind)
	}
}

// Step runs one frame, in which the player pushes the stick. It fails if a tree has ended, as one does when a node panics.
func (w *World) Step(dt time.Duration, stick Vec) error {
	w.movePlayer(dt, stick)
	w.scheduler.Advance(dt)
	w.resolveHits(dt)
	return w.err
}

// Census counts the agents' trees, and those of them that want every frame.
func (w *World) Census() (awake, all int) {
	for _, tree := range w.trees {
		if tree.NextTick() == 0 {
			awake++
		}
	}
	return awake, w.scheduler.Len()
}

// tell sends a tag. No tree here is sent enough in a frame to fill its queue, and OnEnd reports one that is not running.
func tell(to runtime.Receiver, tag string) { _ = runtime.SendTag(to, tag) }
