package testtrees

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// crew has more kinds of edit: to links, to how states select, and to what variables refer to.
//
//stgen:tree Crew
func crew(w *kit.World) {
	st.Select(st.AtRandom)
	st.OnCompleted().Stay()
	st.State("Away", func() { voyage(w) })
	st.State("Ring", func() {
		remote := st.Task(kit.Remote{})
		bell := remote.Rang
		st.OnDelegate(remote.Rang).If(bell != remote.Rang).Stay()
	})
	st.State("Mute", func() {
		remote := st.Task(kit.Remote{})
		bell := remote.Rang
		st.OnDelegate(remote.Rang).If(bell != remote.Rang).Stay()
	})
	st.State("Plan", func() {
		next := st.Target("Signpost")
		_ = next
	})
	st.State("Done", func() { st.Task(kit.Job{Name: "done", Takes: -1}) })
	st.State("Signpost", nil)
	st.State("Off", func() { st.Task(kit.Job{Name: "off"}) })
	st.State("Picky", nil)
	st.State("Menu", func() { st.State("Soup", nil) })
}

//stgen:tree Voyage
func voyage(_ *kit.World) {
	st.GlobalTask(kit.Loud{Name: "sail"}, st.Background)
	st.State("Deck", func() { st.Task(kit.Loud{Name: "deck"}, st.Background) })
}
