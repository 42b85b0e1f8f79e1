package game

import (
	"math"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

// Firefly is one of the crowd.
type Firefly struct {
	Body
	Home  Vec
	Quirk float64     // from 0 to 1, so that no two fly alike
	Mind  FireflyMind `json:"-"`
}

// Throw is the event that sends a firefly at a place.
type Throw struct{ At Vec }

// Most fireflies are in Doze or Rest. Those have no task, so the scheduler passes over them until a timer or an event.
//
//stgen:tree FireflyMind
func fireflyTree(self *Firefly) {
	st.Group("Idle", func() {
		st.OnTag("call").Goto("Swarm")

		st.State("Doze", func() { st.OnTimeout(time.Second).Jitter(40 * time.Second).Next() })
		st.State("Flit", func() {
			st.Task(MoveTo{Body: &self.Body, To: self.Home.Add(Polar(self.Quirk*fullTurn, 30)), Speed: 25})
			st.OnSucceeded().Next()
		})
		st.State("Settle", func() {
			st.Task(MoveTo{Body: &self.Body, To: self.Home, Speed: 25})
			st.OnSucceeded().Goto("Doze")
		})
	})
	st.Group("Swarm", func() {
		st.State("Follow", func() {
			st.Task(Orbit{Around: self.World.Player.Pos})
			st.OnEvent[Throw]().After(time.Millisecond).Jitter(250 * time.Millisecond).Goto("Dart")
			st.OnTag("scare").Goto("Spent")
		})
		st.State("Dart", func() {
			throw := st.EnterOn[Throw]()
			st.Task(Dart{At: throw.At})
			st.OnSucceeded().Goto("Spent")
			st.OnTimeout(650 * time.Millisecond).Goto("Spent")
		})
	})
	st.Group("Spent", func() {
		st.State("FlyHome", func() {
			st.Task(MoveTo{Body: &self.Body, To: self.Home, Speed: 90 + 90*self.Quirk})
			st.OnSucceeded().Next()
		})
		st.State("Rest", func() { st.OnTimeout(6 * time.Second).Jitter(3 * time.Second).Goto("Idle") })
	})
}

// Orbit is a task that circles a place, and trails behind when the place moves.
type Orbit struct {
	Firefly *Firefly `st:"context"`
	Around  Vec      `st:"input"`
}

// Tick never finishes.
func (o *Orbit) Tick(c *runtime.Context) {
	f := o.Firefly
	angle := f.Home.X + c.Elapsed().Seconds()*(4-2.5*f.Quirk)
	slot := o.Around.Add(Polar(angle, 24+54*math.Sqrt(f.Quirk)))
	f.Pos = f.Pos.Toward(slot, f.Pos.Dist(slot)*(8-5*f.Quirk)*c.DeltaSeconds())
}

// Dart is a task that flies in a straight line.
type Dart struct {
	Firefly *Firefly `st:"context"`
	At      Vec      `st:"input"`
	Speed   float64  `st:"parameter" default:"560"`
}

// Enter takes aim.
func (d *Dart) Enter(*runtime.Context) { d.Firefly.Facing = d.Firefly.Pos.AngleTo(d.At) }

// Tick succeeds when the firefly stings something.
func (d *Dart) Tick(c *runtime.Context) runtime.Status {
	f := d.Firefly
	f.Pos = f.Pos.Add(Polar(f.Facing, d.Speed*c.DeltaSeconds()))
	if f.World.sting(f.Pos) {
		return runtime.Succeeded
	}
	return runtime.Running
}

// Persist has nothing to keep, but stops Enter from aiming again after a load.
func (*Dart) Persist(*runtime.Context, *runtime.Archive) {}
