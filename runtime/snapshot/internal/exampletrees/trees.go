// Package exampletrees holds the tree of the examples and of docs/snapshots.md.
package exampletrees

//go:generate go tool stgen

import (
	"fmt"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

// Courier belongs to the host's world.
type Courier struct{ Name string }

// Depot is the tree's context.
type Depot struct{ OnDuty *Courier }

// Charge finishes as it enters, so a restore never repeats it.
type Charge struct {
	Receipt string `st:"output"`
}

// Enter takes the money.
func (t *Charge) Enter(*runtime.Context) runtime.Status {
	fmt.Println("card charged")
	t.Receipt = "R-1"
	return runtime.Succeeded
}

// Reserve holds a shelf for as long as it runs.
type Reserve struct{ shelf int }

// Enter takes a shelf.
func (r *Reserve) Enter(*runtime.Context) { r.shelf = 12 }

// Exit gives it back.
func (r *Reserve) Exit(*runtime.Context) { fmt.Println("released shelf", r.shelf) }

// Persist is called by Save, and by Restore in place of Enter.
func (r *Reserve) Persist(c *runtime.Context, a *runtime.Archive) {
	a.Field("shelf", &r.shelf)
	if c.Restored() {
		fmt.Println("still holds shelf", r.shelf)
	}
}

//stgen:tree Order
func order(d *Depot) {
	st.State("Pack", func() {
		courier := d.OnDuty
		charge := st.Task(Charge{}, st.Background)
		st.Task(Reserve{})
		st.OnTimeout(time.Hour).Do(func(*runtime.Context) { fmt.Println(courier.Name, "takes", charge.Receipt) }).Next()
	})
	st.State("Shipped", nil)
}
