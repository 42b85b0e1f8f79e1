package edited

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

//stgen:tree Crew
func crew(w *kit.World) {
	st.Select(st.AtRandom)
	st.OnCompleted().Do(func(c *runtime.Context) { w.Say(c.Outcome(), c.Err()) }).Stay()
	st.State("Picky", func() { st.State("Choice", func() { st.EnterIf(w.Noise) }) })
	st.State("Away", func() { voyage(w) })
	st.State("Ring", func() {
		st.Task(kit.Loud{Name: "ring"}, st.Background)
		remote := st.Task(kit.Remote{})
		bell := remote.Rang
		st.OnTag("ring").Do(func(c *runtime.Context) { bell.Broadcast(c) }).Stay()
		st.Listen(remote.Rang, remote.Hear)
	})
	st.State("Mute", func() {
		var bell runtime.Delegate
		_ = bell
	})
	st.State("Plan", func() {
		next := st.Target("Away")
		st.OnTag("go").Do(func(c *runtime.Context) { c.Request(next, runtime.Normal) }).Stay()
	})
	st.State("Done", nil)
	st.State("Fork", func() {
		st.Select(st.FollowTransitions)
		st.OnTick().Goto("Done")
	})
	st.State("Off", func() {
		st.Disabled()
		st.Task(kit.Job{Name: "off"})
	})
	st.OnTag("salad").Goto("Salad")
	st.State("Menu", func() {
		st.Select(st.Unselectable)
		st.State("Salad", nil)
	})
}

//stgen:tree Voyage
func voyage(_ *kit.World) {
	st.Evaluator(kit.Sense{})
	st.GlobalTask(kit.Plain{Name: "permit"}) //stgen:ignore global-ends-tree
	st.GlobalTask(kit.Loud{Name: "sail"}, st.Background)
	st.State("Deck", func() { st.Task(kit.Loud{Name: "deck"}, st.Background) })
}
