package manual

import st "github.com/stgen/stgen/annotations"

// Fridge is what there is to cook with.
type Fridge struct{ Eggs, Rice bool }

//stgen:tree Dinner
func dinner(fridge *Fridge) {
	st.OnTag("cook").Goto("Cook")

	st.State("Cook", func() {
		st.State("Omelette", func() { st.EnterIf(fridge.Eggs) })
		st.State("Risotto", func() { st.EnterIf(fridge.Rice) })
	})
	st.State("GoOut", nil)
}
