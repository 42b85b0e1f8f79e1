package mixed

import (
	"github.com/stgen/stgen/bench/world"
	"github.com/stgen/stgen/runtime"
)

type senses struct {
	Enemy, RawHealth float32 `st:"input"`
	Distance, Health float32 `st:"output"`
}

func (s *senses) Tick(*runtime.Context) { s.Distance, s.Health = s.Enemy+0.5, s.RawHealth*(1.0/128) }

type fleeing struct {
	B     *body   `st:"context"`
	Speed float32 `st:"parameter"`
	left  world.Countdown
}

func (t *fleeing) Enter(*runtime.Context) { t.left = t.B.begin(flee) }
func (t *fleeing) Exit(*runtime.Context)  { t.B.Exit(flee) }
func (t *fleeing) Tick(c *runtime.Context) runtime.Status {
	t.B.Pos -= t.Speed * float32(c.DeltaSeconds())
	t.B.Health += 2
	return t.left.Tick()
}

type attacking struct {
	B        *body   `st:"context"`
	Distance float32 `st:"input"`
	left     world.Countdown
}

func (t *attacking) Enter(*runtime.Context) { t.left = t.B.begin(attack) }
func (t *attacking) Exit(*runtime.Context)  { t.B.Exit(attack) }
func (t *attacking) Tick(*runtime.Context) runtime.Status {
	t.B.Health -= 3 - t.Distance*0.25
	return t.left.Tick()
}

type chasing struct {
	B        *body   `st:"context"`
	Distance float32 `st:"input"`
	left     world.Countdown
}

func (t *chasing) Enter(*runtime.Context) { t.left = t.B.begin(chase) }
func (t *chasing) Exit(*runtime.Context)  { t.B.Exit(chase) }
func (t *chasing) Tick(c *runtime.Context) runtime.Status {
	t.B.Pos += t.Distance * float32(c.DeltaSeconds())
	return t.left.Tick()
}

// planning waits for the game loop, which finishes it through its handle some ticks later.
type planning struct {
	B *body `st:"context"`
}

func (t *planning) Exit(*runtime.Context) { t.B.Exit(plan) }
func (t *planning) Enter(c *runtime.Context) runtime.Status {
	t.B.pathIn, t.B.path = t.B.begin(plan), c.Handle()
	return runtime.Running
}

type walking struct {
	B     *body   `st:"context"`
	Speed float32 `st:"parameter"`
	left  world.Countdown
}

func (t *walking) Enter(*runtime.Context) { t.left = t.B.begin(walk) }
func (t *walking) Exit(*runtime.Context)  { t.B.Exit(walk) }
func (t *walking) Tick(c *runtime.Context) runtime.Status {
	t.B.Pos += t.Speed * float32(c.DeltaSeconds())
	return t.left.Tick()
}

// resting heals, and decides for itself when to move on.
type resting struct {
	B      *body           `st:"context"`
	Health float32         `st:"input"`
	Then   runtime.StateID `st:"parameter"`
	left   world.Countdown
}

func (t *resting) Enter(*runtime.Context) { t.left = t.B.begin(rest) }
func (t *resting) Exit(*runtime.Context)  { t.B.Exit(rest) }
func (t *resting) Tick(c *runtime.Context) {
	t.B.Health += (128 - t.B.Health) * 4 * float32(c.DeltaSeconds())
	t.left--
}

func (t *resting) TriggerTransitions(c *runtime.Context) {
	if t.left <= 0 && t.Health > rested {
		c.Request(t.Then, runtime.Normal)
	}
}

type searching struct {
	B     *body   `st:"context"`
	Speed float32 `st:"input"`
}

func (t *searching) Enter(*runtime.Context)  { t.B.begin(search) }
func (t *searching) Exit(*runtime.Context)   { t.B.Exit(search) }
func (t *searching) Tick(c *runtime.Context) { t.B.Pos += t.Speed * float32(c.DeltaSeconds()) }
