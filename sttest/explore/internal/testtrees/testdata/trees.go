package testtrees

import (
	"context"
	"errors"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

func machine[T runtime.Machine](newTree func(*Desk) T) func(*Desk) runtime.Machine {
	return func(d *Desk) runtime.Machine { return newTree(d) }
}

// AtDesk holds, by name, the trees whose context is a Desk.
var AtDesk = map[string]func(*Desk) runtime.Machine{
	"Blinker": machine(NewBlinker), "Caller": machine(NewCaller), "Dice": machine(NewDice), "Counter": machine(NewCounter),
	"Spinner": machine(NewSpinner), "Tally": machine(NewTally), "Boss": machine(NewBoss), "Bumper": machine(NewBumper),
	"Dasher": machine(NewDasher), "Lease": machine(NewLease), "Archer": machine(NewArcher), "Lagger": machine(NewLagger),
	"Drawer": machine(NewDrawer), "Late": machine(NewLate), "Customer": machine(NewCustomer),
	"Review": machine(NewReview), "Kitchen": machine(NewKitchen), "Player": machine(NewPlayer), "Sitter": machine(NewSitter),
}

//stgen:tree Blinker
func blinker(*Desk) {
	st.State("Off", func() { st.OnTimeout(time.Second).Next() })
	st.State("On", func() {
		st.Task(nodes.Delay{Duration: 2 * time.Second})
		st.OnSucceeded().Goto("Off")
		st.OnTag("break").Next()
	})
	st.State("Broken", nil)
}

//stgen:tree Caller
func caller(d *Desk) {
	st.State("Call", func() {
		st.Task(nodes.Async[int]{Run: d.Call})
		st.OnSucceeded().SucceedTree()
		st.OnFailed().FailTree()
		st.OnTimeout(time.Second).Next()
	})
	st.State("GaveUp", nil)
}

//stgen:tree Dice
func dice(d *Desk) {
	st.State("Idle", func() {
		st.OnTag("any").Goto("Any")
		st.OnTag("weighted").Goto("Weighted")
		st.OnTag("chance").If(st.Test(nodes.Chance{Probability: 1e-9})).Goto("Lucky")
		st.OnTag("never").If(st.Test(nodes.Chance{Probability: 0})).Goto("Impossible")
		st.OnTag("jitter").Goto("Jittery")
		st.OnTag("deviate").Goto("Deviating")
	})
	st.State("Any", func() {
		st.Select(st.AtRandom)
		st.State("A", nil)
		st.State("B", nil)
		st.State("C", nil)
	})
	st.State("Weighted", func() {
		st.Select(st.WeightedRandom)
		st.State("Heavy", func() { st.Utility(1e9, 1) })
		st.State("Light", func() { st.Utility(1e-9, 1) })
		st.State("Weightless", func() { st.Utility(1, float64(d.N)) })
	})
	st.State("Lucky", nil)
	st.State("Impossible", nil)
	st.State("Jittery", func() { st.OnTimeout(time.Second).Jitter(time.Second).SucceedTree() })
	st.State("Deviating", func() {
		st.Task(nodes.Delay{Duration: 10 * time.Second, RandomDeviation: time.Second})
		st.OnSucceeded().SucceedTree()
	})
}

//stgen:tree Counter
func counter(*Desk) {
	st.State("Counting", func() {
		st.Task(Count{})
		st.OnSucceeded().Goto("Done")
		st.OnTag("rest").Next()
	})
	st.State("Resting", func() { st.OnTag("count").Goto("Counting") })
	st.State("Done", nil)
}

//stgen:tree Spinner
func spinner(*Desk) {
	st.State("Idle", func() { st.OnTag("spin").Next() })
	st.State("Spinning", func() {
		st.Task(nodes.Succeed{})
		st.OnSucceeded().Goto("Spinning")
	})
}

//stgen:tree Tally
func tally(d *Desk) {
	own := 0
	st.OnTag("desk").Do(func(*runtime.Context) { d.N++ }).Stay()
	st.OnTag("own").Do(func(*runtime.Context) { own++ }).Stay()
	st.OnEvent[Order]().Do(func(_ *runtime.Context, o Order) { d.N = 10 / o.Size }).Stay()
}

//stgen:tree Boss
func boss(d *Desk) {
	st.State("Working", func() {
		st.Task(nodes.Run{Tree: d.Job})
		st.OnSucceeded().Next()
		st.OnFailed().FailTree()
	})
	st.State("Done", nil)
}

//stgen:tree Bumper
func bumper(*Desk) {
	st.Task(Bump{})
}

//stgen:tree Dasher
func dasher(d *Desk) {
	st.State("Walk", func() { st.OnTag("dash").Next() })
	st.State("Dash", func() {
		st.Cooldown(5 * time.Second)
		st.OnTag("walk").Goto("Walk")
	})
}

//stgen:tree Lease
func lease(d *Desk) {
	st.State("Held", func() {
		st.OnEvery(20 * time.Minute).Do(func(*runtime.Context) { d.Flag = true }).Stay()
		st.OnTag("renew").Do(func(c *runtime.Context) { d.Deadline = c.Now().Add(time.Hour) }).Stay()
		st.OnTime(d.Deadline).Do(func(*runtime.Context) { d.Deadline = time.Time{} }).Next()
	})
	st.State("Lapsed", nil)
}

// Late goes round a loop of timers, and only then looks at its deadline.
//
//stgen:tree Late
func late(d *Desk) {
	st.State("Dawdling", func() {
		st.OnTimeout(time.Minute).Goto("Dawdling")
		st.OnTag("look").If(st.Now().After(d.Deadline)).Goto("TooLate")
		st.OnTag("look").Next()
	})
	st.State("InTime", func() { st.OnTime(d.Deadline).SucceedTree() })
	st.State("TooLate", nil)
}

//stgen:tree Archer
func archer(d *Desk) {
	aim := &d.Targets[0]
	st.OnTag("turn").Do(func(*runtime.Context) { aim = &d.Targets[1] }).Stay()
	st.OnTag("shoot").Do(func(*runtime.Context) { aim.Hit = true }).Stay()
	st.OnTag("count").Do(func(*runtime.Context) { d.N++ }).Stay()
}

//stgen:tree Lagger
func lagger(d *Desk) {
	st.State("Idle", func() {
		st.OnEvent[Order]().After(time.Second).Do(func(_ *runtime.Context, o Order) { d.N = o.Size }).SucceedTree()
	})
}

//stgen:tree Drawer
func drawer(d *Desk) {
	st.OnTag("draw").Do(func(c *runtime.Context) { d.Flag = c.Rand().IntN(2) == 0 }).SucceedTree()
}

//stgen:tree Customer
func customer(*Desk) {
	st.State("Away", func() { st.OnTag("come").Next() })
	st.State("Waiting", func() {
		st.Task(Line{})
		st.OnCompleted().SucceedTree()
	})
}

//stgen:tree Review
func review(d *Desk) {
	st.State("Open", func() {
		st.Region("Legal", func() {
			st.State("Asking", func() {
				st.Task(nodes.Async[int]{Run: d.Call})
				st.OnCompleted().Next()
			})
			st.State("Done", func() { st.Task(nodes.Succeed{}) })
		})
		st.Region("Money", func() {
			st.State("Counting", func() {
				st.Task(nodes.Delay{Duration: time.Hour})
				st.OnSucceeded().Next()
			})
			st.State("Asking", func() { st.Task(nodes.Async[int]{Run: d.Call}) })
		})
		st.OnCompleted().Next()
	})
	st.State("Signed", nil)
}

//stgen:tree Kitchen
func kitchen(d *Desk) {
	st.State("Closed", func() {
		st.OnEvent[Order]().Defer()
		st.OnTag("open").Next()
	})
	st.State("Open", func() {
		st.OnEvent[Order]().Do(func(_ *runtime.Context, o Order) { d.N = d.N*10 + o.Size }).Stay()
	})
}

//stgen:tree Player
func player(d *Desk) {
	st.State("On", func() {
		st.OnTag("off").Goto("Off")
		st.State("Radio", func() { st.OnTag("switch").Next() })
		st.State("Disc", func() {
			track := st.Keep(0)
			st.OnTag("skip").Do(func(*runtime.Context) { track = 1 - track }).Stay()
		})
	})
	st.State("Off", func() { st.OnTag("on").GotoHistory("On") })
}

//stgen:tree Sitter
func sitter(d *Desk) {
	st.State("Sit", func() {
		st.LeaveVia("StandUp")
		st.OnTag("walk").Goto("Walk")
		st.OnTimeout(time.Second).Goto("Doze")
		st.State("Seated", nil)
		st.State("StandUp", func() {
			st.Task(nodes.Async[int]{Run: d.Call})
			st.OnTimeout(time.Second).Goto("StandUp")
		})
	})
	st.State("Walk", nil)
	st.State("Doze", nil)
}

// The two-phase commit of Gray and Lamport's "Consensus on Transaction Commit".

//stgen:tree Coordinator
func coordinator(net *Net) {
	var heard [MostManagers]bool

	st.State("Deciding", func() {
		st.OnEvent[Prepared]().Where(func(p Prepared) bool { return net.Prepared[p.From] }).
			Do(func(_ *runtime.Context, p Prepared) { heard[p.From] = true }).Stay()
		st.OnTag("commit").If(count(heard) == net.Managers).Do(func(*runtime.Context) { net.Commit = true }).Goto("Committed")
		st.OnTag("abort").Do(func(*runtime.Context) { net.Abort = true }).Goto("Aborted")
	})
	st.State("Committed", nil)
	st.State("Aborted", nil)
}

func count(heard [MostManagers]bool) (n int) {
	for _, has := range heard {
		if has {
			n++
		}
	}
	return n
}

//stgen:tree Manager
func manager(net *Net, seat Seat) {
	st.OnTag("told.commit").If(net.Commit).Goto("Committed")
	st.OnTag("told.abort").If(net.Abort).Goto("Aborted")

	st.State("Working", func() {
		st.OnTag("prepare").Do(func(*runtime.Context) { net.Prepared[seat.Number] = true }).Next()
		st.OnTag("quit").Goto("Aborted")
	})
	st.State("Prepared", nil)
	st.State("Committed", nil)
	st.State("Aborted", nil)
}

// The tree of examples/service as it was first released, with nothing to take the failure of Refund.

var (
	errCancelled  = errors.New("the customer cancelled")
	errNoAnswer   = errors.New("the payment server did not answer")
	errNotShipped = errors.New("it was not shipped in time")
)

//stgen:tree FirstOrder
func orderTree(bank Bank, p Purchase) {
	var reason error

	st.Group("Open", func() {
		st.OnTag("cancel").Do(func(*runtime.Context) { reason = errCancelled }).Goto("Refund")

		st.State("Charge", func() {
			retry(func(ctx context.Context) (string, error) { return bank.Charge(ctx, p.ID, p.Card, p.Cents) })
			st.OnSucceeded().Next()
			st.OnFailed().FailTree() // declined, so there is nothing to undo
			// With no answer, the money may or may not have been taken.
			st.OnTimeout(time.Minute).Do(func(*runtime.Context) { reason = errNoAnswer }).Goto("Refund")
		})
		st.State("Packing", func() {
			st.OnTag("ship").SucceedTree()
			st.OnTimeout(48 * time.Hour).Do(func(*runtime.Context) { reason = errNotShipped }).Goto("Refund")
		})
	})
	st.State("Refund", func() {
		retry(func(ctx context.Context) (string, error) { return bank.Refund(ctx, p.ID) })
		st.OnSucceeded().Next()
	})
	st.State("Refunded", func() {
		st.Task(nodes.Fail{Err: reason})
		st.OnFailed().FailTree()
	})
}

// retry makes a call until it works or is declined.
//
//stgen:subtree
func retry(call func(context.Context) (string, error)) {
	failures := 0

	// The first wait takes no time, but it ends the tick: the decision to call is saved before the call is made.
	st.State("Wait", func() {
		st.Task(nodes.Delay{Duration: backoff(failures), RandomDeviation: backoff(failures) / 4})
		st.OnSucceeded().Next()
	})
	st.State("Call", func() {
		st.Task(nodes.Async[string]{Run: call})
		st.OnSucceeded().SucceedTree()
		st.OnFailed().If(errors.Is(st.Err(), ErrDeclined)).FailTree()
		st.OnFailed().Do(func(*runtime.Context) { failures++ }).Goto("Wait")
		st.OnTimeout(2 * time.Second).Do(func(*runtime.Context) { failures++ }).Goto("Wait")
	})
}

// backoff is 0, and then doubles from 0.1 s to 12.8 s.
func backoff(failures int) time.Duration {
	if failures == 0 {
		return 0
	}
	return 100 * time.Millisecond << min(failures-1, 7)
}
