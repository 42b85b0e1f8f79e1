package properties

import (
	"cmp"
	"errors"
	"maps"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/testtrees/random/script"
	"github.com/stgen/stgen/runtime"
)

// delivery is one event, with each way of giving it to a tree.
type delivery struct {
	send, fire func(runtime.Machine) error
	ask        func(runtime.Machine, chan<- error) (sent bool, err error)
}

func deliveryOf[E any](tag, origin string, payload E) delivery {
	event := runtime.Event[E]{Tag: tag, Origin: origin, Payload: payload}
	return delivery{
		send: func(m runtime.Machine) error { return runtime.SendEvent(m, event) },
		fire: func(m runtime.Machine) error { return runtime.FireEvent(m, event) },
		ask: func(m runtime.Machine, reply chan<- error) (bool, error) {
			return engine.SendIfRoom(engine.Ref(m.Stgen()), tag, origin, payload, reply)
		},
	}
}

func anyDelivery(random *rand.Rand) delivery {
	switch tag, n := script.Tags[random.IntN(len(script.Tags))], random.IntN(4); random.IntN(7) {
	case 0, 1, 2:
		return deliveryOf(tag, "", script.Ping{N: n})
	case 3:
		return deliveryOf(tag, "", script.Pongs[n])
	case 4:
		return deliveryOf("", "", script.Note{N: n})
	case 5:
		return deliveryOf[script.Numbered](tag, "afar", script.Ping{N: n})
	default:
		d := deliveryOf[any](tag, "", nil)
		d.fire = func(m runtime.Machine) error { return runtime.FireTag(m, tag) }
		return d
	}
}

// playAndDeliver plays a script with events between its steps, and logs what came of each.
func playAndDeliver(r *script.Run, seed uint64, deliver func(delivery) error) []script.Call {
	random := rand.New(rand.NewPCG(seed, 2))
	for step := range steps / 2 {
		r.Prod(step)
		for range random.IntN(3) {
			answer := script.Call{Method: "answer"}
			if err := deliver(anyDelivery(random)); err != nil {
				answer.Err = err.Error()
			}
			answer.NextTick = r.NextTick()
			r.Log = append(r.Log, answer)
		}
		r.Advance(r.Delta(step))
	}
	r.Stop()
	return r.Log
}

// sendAndWatch is Fire as the manual defines it, with the answer taken from what an observer hears.
func sendAndWatch(r *script.Run) func(delivery) error {
	var youngest int64
	var receiving, used, dropped bool
	observe(r.Instance(), func(n engine.Note) {
		// The event is the last that its tick takes in. Those that nodes send are taken in only if the tree ends.
		receiving = receiving && (n.Kind == engine.EventReceived || youngest == 0)
		switch {
		case n.Kind == engine.EventReceived && receiving:
			youngest = n.Event.Number()
		case n.Event == nil || n.Event.Number() != youngest:
		case n.Kind == engine.EventHandled, n.Kind == engine.TimerSet && n.Transition.On == engine.OnEvent:
			used = true
		case n.Kind == engine.EventDropped:
			dropped = true
		}
	})
	return func(d delivery) error {
		if r.IsPaused() {
			return runtime.ErrUnhandled
		}
		if err := d.send(r); err != nil {
			return err
		}
		youngest, receiving, used, dropped = 0, true, false, false
		if r.Advance(0); dropped && !used {
			return runtime.ErrUnhandled
		}
		return nil
	}
}

// askAndTick answers as Fire would, by way of what host.Ask uses.
func askAndTick(t *testing.T, r *script.Run) func(delivery) error {
	return func(d delivery) error {
		if r.IsPaused() {
			return runtime.ErrUnhandled
		}
		reply := make(chan error, 1)
		if sent, err := d.ask(r, reply); !sent {
			return cmp.Or(err, runtime.ErrQueueFull)
		}
		if r.Tick(0); len(reply) > 0 {
			return <-reply
		}
		if len(heldEvents(t, r)) == 0 {
			return errors.New("the event has gone, and there is no answer")
		}
		return nil
	}
}

// advanced is a run whose Tick is its Advance.
type advanced struct{ *script.Run }

func (a advanced) Tick(dt time.Duration) runtime.Status { return a.Advance(dt) }

func TestFireAndAskMakeTheSameCallsAsSendAndTick(t *testing.T) {
	eachRun(t, func(t *testing.T, tree script.Tree, seed uint64) {
		reference := tree.New(seed)
		reference.Advance = byTables(reference)
		want := playAndDeliver(reference, seed, sendAndWatch(reference))

		fast, mixed, asked := tree.New(seed), tree.New(seed), tree.New(seed)
		mixed.Advance = byTurns(mixed)
		for route, got := range map[string][]script.Call{
			"Fire":                       playAndDeliver(fast, seed, func(d delivery) error { return d.fire(fast.Machine) }),
			"Fire on each route in turn": playAndDeliver(mixed, seed, func(d delivery) error { return d.fire(advanced{mixed}) }),
			"Ask":                        playAndDeliver(asked, seed, askAndTick(t, asked)),
		} {
			if diff := script.Diff(want, got); diff != "" {
				t.Errorf("by %s, the tree differs from an observed one at %s", route, diff)
			}
		}
	})
}

func TestNoEventVanishes(t *testing.T) {
	eachRun(t, func(t *testing.T, tree script.Tree, seed uint64) {
		r := tree.New(seed)
		r.World.Temper &^= script.Sends // so that none waits in the queue after a tick
		open, shared := map[int64]bool{}, map[int64]bool{}
		observe(r.Instance(), func(n engine.Note) {
			switch {
			case n.Kind == engine.EventReceived:
				open[n.Event.Number()] = true
			case n.Kind == engine.EventHandled && n.Transition.With&engine.Share != 0:
				shared[n.Event.Number()] = open[n.Event.Number()]
			case n.Kind == engine.EventDropped && n.Reason != engine.QueueFull && !open[n.Event.Number()]:
				t.Fatalf("seed %d: event %d is dropped after it was taken or dropped", seed, n.Event.Number())
			case n.Kind == engine.EventHandled, n.Kind == engine.EventDropped:
				delete(open, n.Event.Number())
			}
		})
		check := func(step int) {
			unhandled := 0
			for _, e := range heldEvents(t, r) {
				if (e.Carried || e.Places != nil) && !e.Taken && len(e.Fired) == 0 {
					unhandled++
				}
			}
			maps.DeleteFunc(open, func(number int64, _ bool) bool { return shared[number] })
			if len(open) != unhandled {
				t.Fatalf("seed %d, step %d: %d events are held, and these were neither taken nor dropped: %v", seed, step, unhandled, open)
			}
		}
		for step := range steps {
			r.Play(step, step+1)
			check(step)
		}
		r.Stop()
		check(steps)
	})
}
