package game

import (
	"errors"
	"testing"
	"time"
)

const frame = time.Second / 60

// memory is a Store.
type memory struct {
	data []byte
	err  error
}

func (m *memory) Read() ([]byte, error) { return m.data, m.err }

func (m *memory) Write(data []byte) error {
	if m.err == nil {
		m.data = data
	}
	return m.err
}

var errDisk = errors.New("the disk is full")

// alone returns a world whose trees have not started, so that sttest can run one of them.
func alone(player Vec) *World {
	w := &World{
		Player:    Player{Pos: player, Health: PlayerHealth},
		Boss:      Boss{Body: Body{Pos: Vec{500, 100}}, Health: BossHealth},
		Fireflies: []Firefly{{Body: Body{Pos: Vec{500, 400}}, Home: Vec{500, 400}}},
		Guards: []Guard{
			{Body: Body{Pos: Vec{100, 100}}, From: Vec{100, 100}, To: Vec{200, 100}},
			{Body: Body{Pos: Vec{100, 100}}, From: Vec{100, 100}, To: Vec{200, 100}, Archer: true},
		},
	}
	w.connect()
	return w
}

// play is one frame of a simple player, who gathers fireflies, keeps clear of danger and throws when near.
func play(t testing.TB, w *World) {
	t.Helper()
	p, goal := w.Player, w.Boss.Pos
	if p.Flock < 200 {
		goal = p.Pos.Add(Vec{Width, 0})
		for i := range w.Fireflies {
			if f := &w.Fireflies[i]; f.Mind.In(FireflyMindStateIdle) && f.Range() < goal.Dist(p.Pos) && f.Pos.Dist(w.Boss.Pos) > 150 {
				goal = f.Pos
			}
		}
	} else if w.Boss.Range() < 280 {
		w.Throw()
	}
	stick := Polar(p.Pos.AngleTo(goal), 1)
	avoid := func(danger Vec, radius float64) {
		if danger.Dist(p.Pos) < radius {
			stick = stick.Add(Polar(danger.AngleTo(p.Pos), 3))
		}
	}
	avoid(w.Boss.Pos, 110)
	avoid(w.Boss.Threat.At, w.Boss.Threat.Radius+20)
	for i := range w.Guards {
		avoid(w.Guards[i].Pos, 70)
	}
	for _, shot := range w.Shots {
		avoid(shot.Pos, 45)
	}
	if err := w.Step(frame, stick); err != nil {
		t.Fatal(err)
	}
}
