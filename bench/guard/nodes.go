package guard

import (
	"github.com/stgen/stgen/bench/world"
	"github.com/stgen/stgen/runtime"
)

// The activities, one for each leaf.
const (
	flee = iota + 1
	attack
	chase
	walk
	wait
)

var leastTicks = [8]world.Countdown{flee: 16, attack: 10, chase: 24, walk: 16, wait: 8}

type senses struct {
	Enemy, RawHealth float32 `st:"input"`
	Distance, Health float32 `st:"output"`
}

func (s *senses) Tick(*runtime.Context) { s.Distance, s.Health = s.Enemy+0.5, s.RawHealth*(1.0/128) }

type within struct {
	Distance float32 `st:"input"`
	Limit    float32 `st:"parameter"`
}

func (w *within) Test(*runtime.Context) bool { return w.Distance < w.Limit }

type fleeing struct {
	W     *world.World `st:"context"`
	Speed float32      `st:"parameter"`
	left  world.Countdown
}

func (t *fleeing) Enter(*runtime.Context) { t.left = t.W.Enter(flee, leastTicks[flee]) }
func (t *fleeing) Exit(*runtime.Context)  { t.W.Exit(flee) }
func (t *fleeing) Tick(c *runtime.Context) runtime.Status {
	t.W.Pos -= t.Speed * float32(c.DeltaSeconds())
	t.W.Health += 2
	return t.left.Tick()
}

type attacking struct {
	W        *world.World `st:"context"`
	Distance float32      `st:"input"`
	left     world.Countdown
}

func (t *attacking) Enter(*runtime.Context) { t.left = t.W.Enter(attack, leastTicks[attack]) }
func (t *attacking) Exit(*runtime.Context)  { t.W.Exit(attack) }
func (t *attacking) Tick(*runtime.Context) runtime.Status {
	t.W.Health -= 3 - t.Distance*0.25
	return t.left.Tick()
}

type chasing struct {
	W        *world.World `st:"context"`
	Distance float32      `st:"input"`
	left     world.Countdown
}

func (t *chasing) Enter(*runtime.Context) { t.left = t.W.Enter(chase, leastTicks[chase]) }
func (t *chasing) Exit(*runtime.Context)  { t.W.Exit(chase) }
func (t *chasing) Tick(c *runtime.Context) runtime.Status {
	t.W.Pos += t.Distance * float32(c.DeltaSeconds())
	return t.left.Tick()
}

type walking struct {
	W     *world.World `st:"context"`
	Speed float32      `st:"parameter"`
	left  world.Countdown
}

func (t *walking) Enter(*runtime.Context) { t.left = t.W.Enter(walk, leastTicks[walk]) }
func (t *walking) Exit(*runtime.Context)  { t.W.Exit(walk) }
func (t *walking) Tick(c *runtime.Context) runtime.Status {
	t.W.Pos += t.Speed * float32(c.DeltaSeconds())
	return t.left.Tick()
}

type waiting struct {
	W    *world.World `st:"context"`
	Goal float32      `st:"parameter"`
	left world.Countdown
}

func (t *waiting) Enter(*runtime.Context) { t.left = t.W.Enter(wait, leastTicks[wait]) }
func (t *waiting) Exit(*runtime.Context)  { t.W.Exit(wait) }
func (t *waiting) Tick(c *runtime.Context) runtime.Status {
	t.W.Health += float32((t.Goal - t.W.Health) * float32(c.DeltaSeconds()))
	return t.left.Tick()
}
