// Package game is the arena's trees and rules. It knows nothing of windows, so its tests need no display.
//
// It belongs to an example, and is no part of stgen's API: any release may change it.
package game

import (
	"fmt"
	"time"

	"github.com/stgen/stgen/runtime"
)

//go:generate go tool stgen

// Store keeps one saved game. Read is called on another goroutine.
type Store interface {
	Read() ([]byte, error)
	Write(data []byte) error
}

// Game is the context of the flow tree: a world, and all that outlasts one.
type Game struct {
	Flow   Flow
	World  *World
	Stick  Vec    // where the player wants to go
	Notice string // a message for the player, or ""

	noticeLeft time.Duration
	store      Store
	fireflies  int
	seed       uint64
}

// New returns a game at its menu.
func New(store Store, fireflies int, seed uint64) *Game {
	g := &Game{store: store, fireflies: fireflies, seed: seed}
	g.reset(nil)
	g.Flow.Context = g
	g.Flow.Start()
	return g
}

// Press sends one of the buttons' tags to the flow.
func (g *Game) Press(button string) { tell(&g.Flow, button) }

// Update runs one frame.
func (g *Game) Update(dt time.Duration) {
	if g.noticeLeft -= dt; g.noticeLeft <= 0 {
		g.Notice = ""
	}
	g.Flow.Tick(dt)
}

func (g *Game) reset(*runtime.Context) {
	g.World = NewWorld(g.fireflies, g.seed)
	g.seed++
}

func (g *Game) show(notice string) { g.Notice, g.noticeLeft = notice, 4*time.Second }

func (g *Game) showError(c *runtime.Context) { g.show(c.Err().Error()) }

func (g *Game) save(*runtime.Context) error {
	data, err := g.World.Save()
	if err == nil {
		err = g.store.Write(data)
	}
	if err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	return nil
}

func (g *Game) load() (w *World, err error) {
	data, err := g.store.Read()
	if err == nil {
		w, err = Load(data)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot load: %w", err)
	}
	return w, nil
}
