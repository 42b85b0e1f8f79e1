package game

import (
	"errors"
	"testing"
	"time"

	"github.com/stgen/stgen/sttest/explore"
)

// fortunes is all of a world that the flow looks at.
type fortunes struct{ bossDown, playerDown bool }

func fortunesOf(w *World) fortunes { return fortunes{w.Boss.Health <= 0, w.Player.Health <= 0} }

// fickleStore may fail at any time.
type fickleStore struct {
	world *explore.World
	game  *Game
	data  []byte
	saved *fortunes // of the world in data
}

func (s *fickleStore) Write(data []byte) error {
	if s.world.Choose("the disk fails", 2) == 1 {
		return errDisk
	}
	s.data, s.saved = data, new(fortunesOf(s.game.World))
	return nil
}

func (s *fickleStore) Read() ([]byte, error) {
	if s.data == nil || s.world.Choose("the disk fails", 2) == 1 {
		return nil, errors.New("there is nothing to read")
	}
	return s.data, nil
}

func TestTheFlowKeepsItsPromises(t *testing.T) {
	explore.Check(t, func(w *explore.World) {
		store := &fickleStore{world: w}
		g := New(store, 0, 1)
		store.game = g
		flow := &g.Flow
		w.Add("flow", flow)
		for _, button := range []string{ButtonStart, ButtonThrow, ButtonPause, ButtonSave, ButtonLoad, ButtonQuit} {
			w.SendTag(flow, button)
		}

		// A fight has too many situations, so these steps stand for it, and the key leaves the rest of it out.
		w.Step("the boss falls", func() {
			if flow.In(FlowStateMatchPlaying) {
				g.World.Boss.Health = 0
			}
		})
		w.Step("the player falls", func() {
			if flow.In(FlowStateMatchPlaying) {
				g.World.Player.Health = 0
			}
		})
		w.Key(func() any { return []any{fortunesOf(g.World), store.saved} })

		w.Always("it never ends", flow.IsRunning)
		w.Always("the menu has a new match", func() bool { return !flow.In(FlowStateMenu) || fortunesOf(g.World) == fortunes{} })
		w.Always("only a fallen boss wins", func() bool { return !flow.In(FlowStateOverWon) || fortunesOf(g.World).bossDown })
		w.Always("only a fallen player loses", func() bool { return !flow.In(FlowStateOverLost) || fortunesOf(g.World).playerDown })
		w.Sometimes("it is won", func() bool { return flow.In(FlowStateOverWon) })
		w.AlwaysReachable("the menu", func() bool { return flow.In(FlowStateMenu) })
	}, explore.Frame(1500*time.Millisecond))
}
