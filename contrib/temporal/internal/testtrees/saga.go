package testtrees

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/runtime"
)

// In a saga, it matters whether a signal, a timer or a result comes first.
// Histories of this tree are recorded, so it must not be edited.
//
//stgen:tree Saga
func saga(d *Diary) {
	st.OnEvent[Add]().Do(func(*runtime.Context, Add) { d.Count++ }).Stay()
	st.OnEvent[Work]().Do(func(*runtime.Context, Work) { d.Count++ }).Goto("Charge")
	st.OnTag("later").After(time.Hour).Stay()
	st.OnTag("end").SucceedTree()
	st.OnFailed().FailTree()

	st.State("Offer", func() {
		st.OnTag("accept").Do(func(*runtime.Context) { d.Note("accepted") }).SucceedTree()
		st.OnTimeout(d.Timeout).Do(func(*runtime.Context) { d.Note("expired") }).SucceedTree()
	})
	st.State("Charge", func() {
		work := st.EnterOn[Work]()
		st.Task(sttemporal.Activity[struct{}]{Start: Call(work.Name)})
		st.OnTag("cancel").Do(func(*runtime.Context) { d.Note("refunded") }).SucceedTree()
		st.OnSucceeded().Do(func(*runtime.Context) { d.Note("charged") }).Next()
		st.OnTimeout(d.Timeout).Do(func(*runtime.Context) { d.Note("expired") }).SucceedTree()
	})
	st.State("Ship", func() { st.OnTag("shipped").SucceedTree() })
}
