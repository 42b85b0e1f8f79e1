package large

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

func init() {
	Trees = Constructors{
		Small: func(w *kit.World) runtime.Machine { return NewSmall(w) },
		Large: func(w *kit.World) runtime.Machine { return NewLarge(w) },
		Busy: func(w *kit.World) Run {
			m := NewBusy(w)
			return Run{m, w, func(to int, p runtime.Priority) { m.Request(BusyState(to), p) }}
		},
	}
}

// busy uses all that a snapshot holds, and all of its nodes persist. Spin and Flip run into the transition limit, which
// leaves completions, requests and events for the next tick.
//
//stgen:tree Busy
func busy(w *kit.World) {
	hurt, seen := 0, [3]int{}
	clock := st.Evaluator(kit.Clock{})
	remote := st.GlobalTask(kit.Remote{}, st.Background)
	st.Listen(remote.Rang, remote.Hear)
	st.OnEvent[kit.Hit]().Share().Do(func(_ *runtime.Context, h kit.Hit) { hurt += h.Damage }).Stay()
	st.OnEvent[kit.Hit]().Where(func(h kit.Hit) bool { return h.Damage%2 == 0 }).Goto("Stagger")
	st.OnEvent[kit.Hit]().Share().Goto("Spin")
	st.OnTag("note").Do(func(c *runtime.Context) { seen[clock.Ticks&1]++; w.Say(seen, hurt, c.Elapsed()) }).Stay()
	st.OnDelegate(remote.Rang).Goto("Trip")
	st.OnTag("late").Do(func(c *runtime.Context) { w.Bell.Broadcast(c) }).Stay()
	st.OnCompleted().Do(func(c *runtime.Context) { w.Say("root hears", c.Outcome(), c.Err()) }).Goto("Work")

	st.Group("Work", func() {
		st.Select(st.AtRandom)
		st.OnTick().If(w.Noise).For(2 * time.Second).Goto("Alert")
		st.OnEvent[kit.Bang]().After(time.Second).Jitter(3 * time.Second).
			Do(func(_ *runtime.Context, b kit.Bang) { w.Say("echo", b.Level) }).Goto("Lunch")
		st.State("Dig", func() {
			st.Cooldown(6 * time.Second)
			st.WaitForAllTasks()
			quick := st.Task(kit.Job{Name: "mark", Takes: 1})
			st.Task(kit.Job{Name: "dig", Takes: 2 + clock.Ticks%4, Jams: hurt%3 == 1})
			st.OnSucceeded().Do(func(*runtime.Context) { w.Say("marked", quick.Done) }).Goto("Work")
		})
		st.State("Rest", func() { st.Task(nodes.Delay{Duration: 4 * time.Second, RandomDeviation: 2 * time.Second}) })
		st.State("Slip", func() {
			st.Task(kit.Job{Name: "slip", Takes: -1, Jams: true})
			st.Task(kit.Job{Name: "never"})
			st.OnFailed().Stay()
			st.OnTick().If(st.TimeInState() > 2*time.Second).Goto("Work")
			st.State("Below", nil)
		})
		st.State("Lead", func() {
			st.Task(kit.Job{Name: "lead", Takes: 2})
			st.Task(kit.Ask{To: st.Target("Lunch")})
			st.OnCompleted().Stay()
			st.OnTag("note").Goto("Work")
			st.State("Follow", func() {
				st.Task(kit.Remote{Aide: true})
				st.Task(kit.Job{Name: "follow", Takes: 4, Jams: true})
			})
		})
	})
	st.State("Trip", func() { errand(w, Load{Weight: hurt}) })
	st.State("Stagger", func() {
		hit := st.EnterOn[kit.Hit]()
		st.Task(kit.Job{Name: "reel", Takes: 2})
		st.OnSucceeded().Do(func(*runtime.Context) { w.Say("reeled from", hit.Damage) }).Back() //stgen:ignore back-cannot-return
	})
	st.State("Alert", func() {
		st.OnTimeout(time.Second).If(w.Shut).Goto("Lunch")
		st.OnTimeout(2 * time.Second).Jitter(2 * time.Second).Goto("Work")
	})
	st.State("Lunch", func() { st.OnTick().If(st.TimeInState() >= 3*time.Second).Goto("Work") })
	st.State("Spin", func() {
		turns := 0
		st.OnCompleted().Goto("Work")
		st.State("Flip", func() {
			st.Task(kit.Job{Name: "flip", Takes: -1, Jams: turns%2 == 0})
			st.OnCompleted().If(turns < 12).Do(func(c *runtime.Context) { turns++; w.Say(c.Err()) }).Goto("Flip")
		})
	})
}

// Load is the parameters of a tree.
type Load struct{ Weight int }

//stgen:tree Errand
func errand(w *kit.World, load Load) {
	weight := load.Weight
	steps := st.Evaluator(kit.Clock{})
	st.GlobalTask(kit.Job{Name: "patience", Takes: 6, Jams: true}) //stgen:ignore global-ends-tree
	st.State("Lift", func() {
		st.Cooldown(20 * time.Second)
		st.Task(kit.Job{Name: "lift", Takes: 2})
		st.OnSucceeded().Do(func(*runtime.Context) { w.Say("lifted", weight, steps.Ticks) }).Next()
	})
	st.State("Carry", func() { carry(time.Duration(weight%7) * time.Second) })
	st.OnSucceeded().SucceedTree()
}

//stgen:subtree
func carry(takes time.Duration) {
	st.State("Walk", func() { st.OnTimeout(takes).SucceedTree() })
}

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
