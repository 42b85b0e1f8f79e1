package manual

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

//stgen:tree Lease
func lease() {
	const term = 3 * time.Second

	st.State("Held", func() {
		ends := st.Now().Add(term)
		st.Task(Say{Name: "lock"})
		st.OnTag("renew").Do(func(c *runtime.Context) { ends = c.Now().Add(term) }).Stay()
		st.OnTime(ends).Goto("Lapsed")
	})
	st.State("Lapsed", nil)
}
