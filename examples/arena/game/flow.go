package game

import (
	"context"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

// The tags of the buttons. Each does something only in the states that listen for it.
const (
	ButtonStart = "start"
	ButtonThrow = "throw"
	ButtonPause = "pause"
	ButtonSave  = "save"
	ButtonLoad  = "load"
	ButtonQuit  = "quit"
)

// Only Playing steps the world, so every other state is a pause.
//
//stgen:tree Flow
func flowTree(game *Game) {
	st.OnTag(ButtonLoad).If(!st.In("Loading")).Goto("Loading")

	st.State("Menu", func() { st.OnTag(ButtonStart).Goto("Playing") })
	st.Group("Match", func() {
		st.OnTag(ButtonSave).Goto("Saving")
		st.OnFailed().Do(game.showError).Goto("Paused")

		st.State("Playing", func() {
			st.Task(Simulate{World: game.World, Stick: game.Stick})
			st.OnTag(ButtonThrow).Do(func(*runtime.Context) { game.World.Throw() }).Stay()
			st.OnTag(ButtonPause).Goto("Paused")
			st.OnTick().If(game.World.Boss.Health <= 0).For(1500 * time.Millisecond).Goto("Won")
			st.OnTick().If(game.World.Player.Health <= 0).Goto("Lost")
		})
		st.State("Paused", func() {
			st.OnTag(ButtonPause).Goto("Playing")
			st.OnTag(ButtonStart).Goto("Playing")
			st.OnTag(ButtonQuit).Do(game.reset).Goto("Menu")
		})
		st.State("Saving", func() {
			st.Task(nodes.Try{Func: game.save})
			st.OnSucceeded().Do(func(*runtime.Context) { game.show("Saved") }).Back()
		})
	})
	st.State("Loading", func() {
		// The new world shares nothing with the old, so a goroutine can build it while the window goes on drawing.
		load := st.Task(nodes.Async[*World]{Run: func(context.Context) (*World, error) { return game.load() }})
		st.OnSucceeded().Do(func(*runtime.Context) {
			game.World = load.Value
			game.show("Loaded")
		}).Goto("Paused")
		st.OnFailed().Do(game.showError).Back()
	})
	st.Group("Over", func() {
		st.OnTag(ButtonStart).Do(game.reset).Goto("Playing")
		st.OnTag(ButtonQuit).Do(game.reset).Goto("Menu")

		st.State("Won", nil)
		st.State("Lost", nil)
	})
}

// Simulate is a task that steps the world.
type Simulate struct {
	World *World `st:"input"`
	Stick Vec    `st:"input"`
}

// Tick fails if the world does.
func (s *Simulate) Tick(c *runtime.Context) runtime.Status {
	if err := s.World.Step(c.Delta(), s.Stick); err != nil {
		return c.Fail(err)
	}
	return runtime.Running
}
