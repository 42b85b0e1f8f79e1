package manual

import (
	"fmt"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

// Cup is an order.
type Cup struct{ Name string }

//stgen:tree Barista
func barista() {
	st.State("Idle", func() { st.OnEvent[Cup]().Next() })
	st.State("Brewing", func() {
		cup := st.EnterOn[Cup]()
		st.OnEvent[Cup]().Defer()
		st.OnTimeout(time.Second).Do(func(*runtime.Context) { fmt.Println("one", cup.Name) }).Goto("Idle")
	})
}
