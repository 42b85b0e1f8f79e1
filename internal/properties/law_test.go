package properties

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/testtrees/random/laws"
	"github.com/stgen/stgen/internal/testtrees/random/script"
	"github.com/stgen/stgen/runtime"
)

func TestARegionThatKeepsToItselfRunsAsATreeOfItsOwn(t *testing.T) {
	compared := 0
	for i, set := range laws.Sets {
		for n := range *seeds * 2 {
			seed := seedOf(i, n)
			together := playOneEventATick(set[0], seed)
			for part, tree := range set[1:] {
				want, got := callsOfPart(playOneEventATick(tree, seed), part+1), callsOfPart(together, part+1)
				if diff := script.Diff(want, got); diff != "" {
					t.Fatalf("with seed %d, a region differs from %s at %s", seed, tree.Name, diff)
				}
				compared += len(want)
			}
		}
	}
	if compared < 1000 {
		t.Errorf("only %d calls were compared", compared)
	}
}

func playOneEventATick(tree script.Tree, seed uint64) *script.Run {
	r, random := tree.New(seed), rand.New(rand.NewPCG(seed, 0))
	r.World.Temper &= script.Hasty | script.Broadcasts | script.TakesHandles
	r.Start()
	for step := range steps {
		r.World.N, r.World.M, r.World.On = random.IntN(4), random.IntN(4), random.IntN(2) == 0
		tag, n := script.Tags[random.IntN(len(script.Tags))], random.IntN(4)
		switch random.IntN(4) {
		case 0:
			_ = runtime.SendEvent(r, runtime.Event[script.Ping]{Tag: tag, Payload: script.Ping{N: n}})
		case 1:
			_ = runtime.Send(r, script.Note{N: n})
		}
		r.Tick(r.Delta(step))
	}
	r.Stop()
	return r
}

// callsOfPart returns the calls of one region's nodes. It numbers states from that region's root, and leaves out what
// they see of the other regions.
func callsOfPart(r *script.Run, part int) (calls []script.Call) {
	root := runtime.StateID(engine.Root)
	for i, s := range r.Instance().Tree.States {
		if strings.HasSuffix(s.Path, fmt.Sprint("Run", part)) {
			root = runtime.StateID(i) // the one before it
		}
	}
	own := func(s runtime.StateID) runtime.StateID { return max(s+1, root) - root }
	for _, c := range r.Log {
		id := c.ID
		for id >= 1000 {
			id /= 1000
		}
		if id == part {
			c.State, c.In, c.From, c.To, c.Completing = 0, 0, own(c.From), own(c.To), own(c.Completing)
			if c.Method == "Hear" { // a handle broadcasts outside all regions, where no completion of theirs is pending
				c.Completing, c.Outcome, c.Err, c.Cause = 0, 0, "", 0
			}
			calls = append(calls, c)
		}
	}
	return calls
}
