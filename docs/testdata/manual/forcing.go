package manual

import (
	"time"

	st "github.com/stgen/stgen/annotations"
)

//stgen:tree Vault
func vault() {
	st.State("Shut", nil)
	st.State("Open", func() {
		st.EnterOn[Coin]()
		st.Task(Say{Name: "light"})
		st.OnTimeout(time.Second).Goto("Shut")
	})
	st.OnEvent[Coin]().Goto("Open")
}
