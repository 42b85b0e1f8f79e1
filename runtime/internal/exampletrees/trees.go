// Package exampletrees holds a tree with regions, for the examples of package runtime.
package exampletrees

import st "github.com/stgen/stgen/annotations"

//go:generate go tool stgen

//stgen:tree Soldier
func soldier() {
	st.Region("Legs", func() {
		st.State("Stand", func() { st.OnTag("go").Next() })
		st.State("Run", func() { st.Tag("moving.fast") })
	})
	st.Region("Arms", func() {
		st.State("Rest", func() { st.OnTag("enemy").Next() })
		st.State("Aim", nil)
	})
}
