package game

import (
	"strings"
	"testing"
	"time"

	"github.com/stgen/stgen/sttest"
)

func startFlow(t *testing.T, store Store) (*Game, *sttest.Run[FlowState]) {
	g := New(store, 50, 1)
	g.Flow.Stop() // for sttest to start
	return g, sttest.Start(t, &g.Flow, sttest.Frame(frame))
}

func TestPauseSaveQuitLoad(t *testing.T) {
	g, run := startFlow(t, &memory{})
	g.Stick = Vec{1, 0}
	run.SendTag(ButtonStart)
	run.Advance(time.Second)
	run.SendTag(ButtonSave)
	run.SendTag(ButtonPause)
	place := g.World.Player.Pos
	run.Advance(time.Hour)
	if g.World.Player.Pos != place {
		t.Error("the player moved in a pause")
	}
	run.SendTag(ButtonQuit)
	if g.World.Player.Pos == place {
		t.Error("the menu kept the old match")
	}
	run.SendTag(ButtonLoad)
	run.Await(FlowStateMatchPaused)
	if g.World.Player.Pos != place {
		t.Errorf("the player was loaded at %v, and saved at %v", g.World.Player.Pos, place)
	}
	run.ExpectSequence(FlowStateMenu, FlowStateMatchPlaying, FlowStateMatchSaving, FlowStateMatchPlaying,
		FlowStateMatchPaused, FlowStateMenu, FlowStateLoading, FlowStateMatchPaused)
}

func TestFailedSaveAndLoadKeepTheMatch(t *testing.T) {
	g, run := startFlow(t, &memory{err: errDisk})
	world := g.World
	run.SendTag(ButtonStart)
	for _, button := range []string{ButtonSave, ButtonLoad} {
		run.SendTag(button)
		run.Await(FlowStateMatchPaused)
		if want := "cannot " + button + ": the disk is full"; g.Notice != want || g.World != world {
			t.Errorf("the notice is %q, not %q, or the world was replaced", g.Notice, want)
		}
	}
}

func TestStandingStillLosesAndStartPlaysAgain(t *testing.T) {
	g, run := startFlow(t, &memory{})
	run.SendTag(ButtonStart)
	run.Until(FlowStateOverLost, 2*time.Minute)
	run.SendTag(ButtonStart)
	if g.World.Player.Health != PlayerHealth {
		t.Errorf("the new match has %d health", g.World.Player.Health)
	}
	g.World.Boss.Health = 0
	run.Until(FlowStateOverWon, 2*time.Second)
}

func TestAPanicPausesTheMatchAndSaysWhy(t *testing.T) {
	g, run := startFlow(t, &memory{})
	run.SendTag(ButtonStart)
	g.World.Guards[0].World = nil
	run.Until(FlowStateMatchPaused, time.Second)
	if !strings.Contains(g.Notice, "Lancer") || !strings.Contains(g.Notice, "nil pointer") {
		t.Errorf("the notice is %q", g.Notice)
	}
}
