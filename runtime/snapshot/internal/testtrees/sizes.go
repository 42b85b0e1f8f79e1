package testtrees

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// small and large have the same active path, and 3 and 545 states.
//
//stgen:tree Small
func small(_ *kit.World) { st.State("Here", func() { post() }) }

//stgen:tree Large
func large(_ *kit.World) {
	st.State("Here", func() { post() })
	st.OnTag("rest").Goto("Rest")
	st.State("Rest", func() { hundreds() })
}

//stgen:subtree
func post() {
	st.Task(kit.Job{Name: "post"}, st.Background)
	st.OnTimeout(time.Minute).Stay()
}

//stgen:subtree
func hundreds() {
	st.Select(st.AtRandom)
	st.State("S0", func() { tens() })
	st.State("S1", func() { tens() })
	st.State("S2", func() { tens() })
	st.State("S3", func() { tens() })
	st.State("S4", func() { tens() })
	st.State("S5", func() { tens() })
	st.State("S6", func() { tens() })
	st.State("S7", func() { tens() })
	st.State("S8", func() { tens() })
	st.State("S9", func() { tens() })
	st.State("S10", func() { tens() })
	st.State("S11", func() { tens() })
	st.State("S12", func() { tens() })
	st.State("S13", func() { tens() })
	st.State("S14", func() { tens() })
	st.State("S15", func() { tens() })
	st.State("S16", func() { tens() })
	st.State("S17", func() { tens() })
	st.State("S18", func() { tens() })
	st.State("S19", func() { tens() })
}

//stgen:subtree
func tens() {
	st.Select(st.AtRandom)
	st.State("S0", nil)
	st.State("S1", nil)
	st.State("S2", nil)
	st.State("S3", nil)
	st.State("S4", nil)
	st.State("S5", nil)
	st.State("S6", nil)
	st.State("S7", nil)
	st.State("S8", nil)
	st.State("S9", nil)
	st.State("S10", nil)
	st.State("S11", nil)
	st.State("S12", nil)
	st.State("S13", nil)
	st.State("S14", nil)
	st.State("S15", nil)
	st.State("S16", nil)
	st.State("S17", nil)
	st.State("S18", nil)
	st.State("S19", nil)
	st.State("S20", nil)
	st.State("S21", nil)
	st.State("S22", nil)
	st.State("S23", nil)
	st.State("S24", nil)
}
