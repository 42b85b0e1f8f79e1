package testtrees

import (
	st "github.com/stgen/stgen/annotations"
	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/runtime"
)

// A parcel is paid for and packed at once. Items that come early wait for the payment, and the door is locked on leaving.
//
//stgen:tree Parcel
func parcel(d *Diary) {
	st.Region("Items", func() {
		st.State("Unpaid", func() {
			st.OnEvent[Add]().Defer()
			st.OnTag("paid").Next()
		})
		st.State("Paid", func() {
			st.OnEvent[Add]().Do(func(_ *runtime.Context, add Add) { d.Note("item %d", add.N) }).Stay()
		})
	})
	st.Region("Depot", func() {
		st.LeaveVia("Lock")
		st.State("Open", nil)
		st.State("Lock", func() {
			st.State("Ask", func() { st.OnTag("key").Next() })
			st.State("Turn", func() { st.Task(sttemporal.Activity[string]{Start: Call("lock")}) })
		})
	})
	st.OnEvent[Work]().Do(func(_ *runtime.Context, w Work) { d.Note("sent by %s", w.Name) }).SucceedTree()
	st.OnTag("rush").Priority(runtime.High).SucceedTree()
}
