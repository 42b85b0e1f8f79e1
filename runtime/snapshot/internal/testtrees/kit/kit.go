// Package kit holds the nodes and the world that the trees of the snapshot tests share.
package kit

import (
	"errors"
	"fmt"
	"strings"

	"github.com/stgen/stgen/runtime"
)

// World is the context of the trees. Nodes write what is done to them in its log.
type World struct {
	Log     []string
	Noise   bool
	Shut    bool
	Queue   []string
	Foe     *Actor
	Job     runtime.Machine
	Handle  runtime.Handle
	Aide    runtime.Handle // of a Remote that is an Aide
	Bell    runtime.Delegate
	Hook    func(*runtime.Context)
	Pointer any // what Keep persists
	NoRadio error
}

// Say adds a line to the log.
func (w *World) Say(words ...any) { w.Log = append(w.Log, strings.TrimSpace(fmt.Sprintln(words...))) }

// Take returns the log and empties it.
func (w *World) Take() (log []string) {
	log, w.Log = w.Log, nil
	return log
}

// Radio is an external.
type Radio struct{ World *World }

// Radio provides the external.
func (w *World) Radio() (*Radio, error) { return &Radio{w}, w.NoRadio }

// Actor is something in the host's world.
type Actor struct{ Name string }

// Hit is an event.
type Hit struct{ Damage int }

// Noise is an event.
type Noise interface{ Loudness() int }

// Bang is a Noise.
type Bang struct{ Level int }

// Loudness makes it one.
func (b Bang) Loudness() int { return b.Level }

// ErrJammed is the cause with which tasks fail.
var ErrJammed = errors.New("jammed")

// Job persists. After as many ticks as it Takes, or on entry if that is negative, it succeeds, or fails if it Jams.
type Job struct {
	World *World `st:"context"`
	Name  string `st:"input,once"`
	Takes int    `st:"parameter,once"`
	Jams  bool   `st:"parameter,once"`
	Done  int    `st:"output"`
	luck  uint64
}

// Enter draws from the random stream.
func (j *Job) Enter(c *runtime.Context) runtime.Status {
	j.luck = c.Rand().Uint64()
	j.World.Say("enter", j.Name)
	return j.status(c)
}

// Tick counts.
func (j *Job) Tick(c *runtime.Context) runtime.Status {
	j.Done++
	j.World.Say(j.Name, j.Done)
	return j.status(c)
}

func (j *Job) status(c *runtime.Context) runtime.Status {
	switch {
	case j.Takes == 0 || j.Done < j.Takes:
		return runtime.Running
	case j.Jams:
		return c.Fail(fmt.Errorf("%s %d: %w", j.Name, j.luck%100, ErrJammed))
	}
	return runtime.Succeeded
}

// Exit says so if the job is not done.
func (j *Job) Exit(*runtime.Context) {
	if j.Takes == 0 || j.Done < j.Takes {
		j.World.Say("exit", j.Name)
	}
}

// Persist keeps what Enter drew.
func (j *Job) Persist(_ *runtime.Context, a *runtime.Archive) { a.Field("luck", &j.luck) }

// Loud persists, and logs every call but Tick.
type Loud struct {
	World  *World         `st:"context"`
	Name   string         `st:"input"`
	Result runtime.Status `st:"parameter"`
	Out    string         `st:"output"`
}

// Enter returns the Result.
func (l *Loud) Enter(c *runtime.Context) runtime.Status {
	l.Out = "made by " + l.Name
	l.World.Say("enter", l.Name, c.Restored())
	return l.Result
}

// Exit logs.
func (l *Loud) Exit(*runtime.Context) { l.World.Say("exit", l.Name) }

// Persist logs a restore.
func (l *Loud) Persist(c *runtime.Context, _ *runtime.Archive) {
	if c.Restored() {
		l.World.Say("resume", l.Name)
	}
}

// Plain does not persist. It fails on entry while the world is shut.
type Plain struct {
	World *World `st:"context"`
	Name  string `st:"input,once"`
	Ticks int    `st:"output"`
}

// Enter logs.
func (p *Plain) Enter(c *runtime.Context) runtime.Status {
	p.World.Say("enter", p.Name, c.Restored(), p.Ticks)
	if p.World.Shut {
		return c.Fail(ErrJammed)
	}
	return runtime.Running
}

// Tick counts.
func (p *Plain) Tick(*runtime.Context) { p.Ticks++ }

// Exit logs.
func (p *Plain) Exit(*runtime.Context) { p.World.Say("exit", p.Name) }

// Clock is an evaluator that persists.
type Clock struct {
	Ticks int `st:"output"`
	next  int
}

// Tick counts.
func (k *Clock) Tick(*runtime.Context) { k.Ticks, k.next = k.next, k.next+1 }

// Persist keeps the count.
func (k *Clock) Persist(_ *runtime.Context, a *runtime.Archive) { a.Field("next", &k.next) }

// Sense is an evaluator that does not persist.
type Sense struct {
	Radio *Radio `st:"external"`
}

// Start logs.
func (s *Sense) Start(c *runtime.Context) { s.Radio.World.Say("start sense", c.Restored()) }

// Tick logs.
func (s *Sense) Tick(c *runtime.Context) { s.Radio.World.Say("sense", c.Delta()) }

// Stop logs.
func (s *Sense) Stop(*runtime.Context) { s.Radio.World.Say("stop sense") }

// Latch is a condition that hears of entry and exit.
type Latch struct {
	World *World `st:"context"`
}

// Test holds.
func (*Latch) Test(*runtime.Context) bool { return true }

// Enter logs.
func (l *Latch) Enter(c *runtime.Context) { l.World.Say("enter latch", c.Restored()) }

// Exit logs.
func (l *Latch) Exit(*runtime.Context) { l.World.Say("exit latch") }

// Remote gives the world its handle and its delegate, and calls the world's hook in Tick.
type Remote struct {
	World *World           `st:"context"`
	Aide  bool             `st:"parameter"`
	Rang  runtime.Delegate `st:"output"`
}

// Enter gives them.
func (r *Remote) Enter(c *runtime.Context) runtime.Status {
	if r.Aide {
		r.World.Aide = c.Handle()
	} else {
		r.World.Handle, r.World.Bell = c.Handle(), r.Rang
	}
	return runtime.Running
}

// Tick calls the hook.
func (r *Remote) Tick(c *runtime.Context) {
	if r.World.Hook != nil {
		r.World.Hook(c)
	}
}

// Hear is a listener.
func (r *Remote) Hear(*runtime.Context) { r.World.Say("heard") }

// Completed logs.
func (r *Remote) Completed(c *runtime.Context, s runtime.Status) {
	r.World.Say("completed", s, c.Err())
}

// Persist gives them again.
func (r *Remote) Persist(c *runtime.Context, _ *runtime.Archive) {
	if c.Restored() {
		r.Enter(c)
	}
}

// Keep persists whatever the world's Pointer points to, or hands the archive to it if it is a function.
type Keep struct {
	World *World `st:"context"`
}

// Exit logs.
func (k *Keep) Exit(*runtime.Context) { k.World.Say("exit keep") }

// Persist does that.
func (k *Keep) Persist(c *runtime.Context, a *runtime.Archive) {
	if persist, ok := k.World.Pointer.(func(*runtime.Context, *runtime.Archive)); ok {
		persist(c, a)
	} else {
		a.Field("kept", k.World.Pointer)
	}
}

// Aim has a field of every kind of binding, and logs them as it ticks.
type Aim struct {
	World  *World          `st:"context"`
	Name   string          `st:"input"`
	Item   string          `st:"input,once"`
	Count  *int            `st:"input,once"`
	Say    func() string   `st:"input,once"`
	Signal chan int        `st:"parameter,once"`
	Home   runtime.StateID `st:"input,once"`
}

// Tick logs, and asks to go Home if there is a noise.
func (a *Aim) Tick(c *runtime.Context) {
	*a.Count++
	a.World.Say(a.Name, a.Item, a.Say(), a.Signal != nil)
	if a.World.Noise {
		c.Request(a.Home, runtime.Normal)
	}
}

// Persist logs a restore.
func (a *Aim) Persist(c *runtime.Context, _ *runtime.Archive) {
	if c.Restored() {
		a.World.Say("resume aim at", a.Name)
	}
}

// Chase needs a pointer.
type Chase struct {
	Foe *Actor `st:"input"`
}

// Tick would panic without one.
func (t *Chase) Tick(*runtime.Context) runtime.Status {
	if t.Foe.Name == "" {
		return runtime.Succeeded
	}
	return runtime.Running
}

// Persist has nothing to keep.
func (*Chase) Persist(*runtime.Context, *runtime.Archive) {}

// Camp holds a pointer that can be reached through a nil one.
type Camp struct{ Chief *Actor }

// Ask makes a request as it enters, if there is a noise.
type Ask struct {
	World *World          `st:"context"`
	To    runtime.StateID `st:"input"`
}

// Enter makes it.
func (a *Ask) Enter(c *runtime.Context) {
	if a.World.Noise {
		c.Request(a.To, runtime.Low)
	}
}

// Persist has nothing to keep.
func (*Ask) Persist(*runtime.Context, *runtime.Archive) {}

// Carry holds once whatever it is given.
type Carry struct {
	World *World `st:"context"`
	Load  any    `st:"input,once"`
}

// Exit hands it to the world.
func (t *Carry) Exit(*runtime.Context) { t.World.Pointer = t.Load }
