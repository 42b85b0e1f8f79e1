package explore_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/calls"
	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest/explore"
	"github.com/stgen/stgen/sttest/explore/internal/testtrees"
)

const sideRegion = `st.Region("Side", func() {
	st.State("Left", func() {
		kept := st.Keep(0)
		st.OnTag("a").Do(func(*runtime.Context) { d.N, kept = kept, 1-kept }).Stay()
		st.OnTimeout(2 * time.Second).Next()
	})
	st.State("Right", func() { st.OnTag("b").Goto("Left") })
})`

// randomTrees writes small definitions that have few situations, and much in them that cannot be seen from outside.
func randomTrees() []byte {
	var out, list bytes.Buffer
	for i := range 12 {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		pick := func(from ...string) string { return from[random.IntN(len(from))] }
		destination := func() string {
			to := pick(`.Goto("A")`, `.Goto("B")`, `.Goto("P")`, `.Goto("C")`, `.Goto("D")`, `.GotoHistory("P")`)
			return pick("", "", ".Do(func(*runtime.Context) { own = (own + 1) % 3 })", ".Do(func(*runtime.Context) { d.N = own })") + to
		}
		condition := func() string { return pick("", "", ".If(own != 1)", ".If(st.Test(nodes.Chance{Probability: 0.5}))") }
		state := func(name string) string {
			body := pick("", "", "", "st.Cooldown(time.Second)\n")
			if task := pick("", "Count{}", "nodes.Delay{Duration: 2 * time.Second}", "nodes.Async[int]{Run: d.Call}",
				"nodes.Delay{Duration: 2 * time.Second, RandomDeviation: time.Second}"); task != "" {
				body += "st.Task(" + task + ")\nst.OnSucceeded()" + destination() + "\nst.OnFailed().FailTree()\n"
			}
			body += `st.OnTag("a")` + condition() + pick("", "", ".After(time.Second)") + destination() + "\n"
			body += pick(`st.OnTag("b")`+destination(), `st.OnTag("b").Back()`, "st.OnTimeout(time.Second).Jitter(time.Second)"+destination(),
				"st.OnEvery(2 * time.Second)"+condition()+destination(), "st.OnTick().If(own > 0).For(2 * time.Second)"+destination())
			return fmt.Sprintf("st.State(%q, func() {\n%s\n})\n", name, body)
		}
		fmt.Fprintf(&out, "\n//stgen:tree Random%d\nfunc random%[1]d(d *Desk) {\nown := 0\n", i)
		out.WriteString("st.OnCompleted().Do(func(*runtime.Context) { d.N = own }).SucceedTree()\n" + state("A") + state("B"))
		inside := state("C") + state("D")
		inside = []string{
			inside + "st.Select(st.AtRandom)",
			inside + "st.OnTimeout(3 * time.Second)" + destination(),
			inside + "st.LeaveVia(\"Out\")\nst.State(\"Out\", func() { st.Task(Count{}) })",
			"st.Region(\"Main\", func() {\n" + inside + "})\n" + sideRegion,
		}[i%4]
		out.WriteString("st.State(\"P\", func() {\n" + inside + "\n})\n}\n")
		fmt.Fprintf(&list, "machine(NewRandom%d), ", i)
	}
	fmt.Fprintf(&out, "\nvar Random = []func(*Desk) runtime.Machine{%s}\n", &list)
	return out.Bytes()
}

func outside(tree runtime.Machine, desk *testtrees.Desk) string {
	return fmt.Sprint(runtime.Paths(tree), " ", tree.Status(), " ", tree.NextTick(), " ", desk.N)
}

func flakyCall(choose func(n int) int) func(context.Context) (int, error) {
	return func(context.Context) (int, error) { return 0, []error{nil, errors.New("no")}[choose(2)] }
}

// enumerate takes every run of some steps, and compares nothing. It returns the fewest steps to each sight from outside.
func enumerate(newTree func(*testtrees.Desk) runtime.Machine, depth int) map[string]int {
	fewest := map[string]int{}
	for scripts := [][]int{nil}; len(scripts) > 0; {
		script, asked := scripts[len(scripts)-1], 0
		scripts = scripts[:len(scripts)-1]
		choose := func(n int) int {
			if asked == len(script) {
				for other := 1; other < n; other++ {
					scripts = append(scripts, append(slices.Clone(script), other))
				}
				script = append(script, 0)
			}
			asked++
			return script[asked-1]
		}
		desk := &testtrees.Desk{Call: flakyCall(choose)}
		tree := newTree(desk)
		in := engine.Ref(tree.Stgen()).Instance()
		engine.Steer(in, func(_ string, answers ...string) int { return choose(len(answers)) })
		held := calls.Hold(in.Core)
		tree.Start()
		for steps := 0; ; steps++ {
			for engine.WorkWaits(in) {
				tree.Tick(0)
			}
			if before, seen := fewest[outside(tree, desk)]; !seen || steps < before {
				fewest[outside(tree, desk)] = steps
			}
			if steps == depth || !tree.IsRunning() {
				break
			}
			possible := plainSteps(tree, held)
			possible[choose(len(possible))]()
		}
	}
	return fewest
}

// plainSteps relies on every time in a random tree being whole seconds, and every cooldown one.
func plainSteps(tree runtime.Machine, held *calls.Holder) []func() {
	steps := []func(){func() { _ = runtime.SendTag(tree, "a") }, func() { _ = runtime.SendTag(tree, "b") }}
	for _, call := range held.Calls() {
		steps = append(steps, func() { held.Remove(call); call.Do(call.Task) })
	}
	if wait := tree.NextTick(); wait != runtime.Never {
		steps = append(steps, func() { tree.Tick(max(wait, time.Second)) })
	}
	in := engine.Ref(tree.Stgen()).Instance()
	if slices.ContainsFunc(in.Tree.States, func(s engine.State) bool {
		return s.Is&engine.HasCooldown != 0 && in.Stamps[s.Exited] == in.Core.Now()
	}) {
		steps = append(steps, func() { tree.Tick(time.Second) })
	}
	return steps
}

func TestRandomTreesAgreeWithPlainEnumeration(t *testing.T) {
	const depth = 5
	frame, sights := explore.Frame(time.Second), 0
	for i, newTree := range testtrees.Random {
		promising := func(holds func(sight string) bool) func(*explore.World) {
			return stageTree(newTree, "a b", func(s scene) {
				s.desk.Call = flakyCall(func(n int) int { return s.Choose("it fails", n) })
				s.Always("unseen", func() bool { return holds(outside(s.tree, s.desk)) })
			})
		}
		found := map[string]bool{}
		if r := explore.Search(promising(func(sight string) bool { found[sight] = true; return true }), frame); !r.Complete {
			t.Fatalf("tree %d: %s", i, r.Report)
		}
		fewest := enumerate(newTree, depth)
		for sight := range fewest {
			found[sight] = true
		}
		for _, sight := range slices.Sorted(maps.Keys(found)) {
			setup := promising(func(other string) bool { return other != sight })
			r := explore.Search(setup, frame)
			if want, near := fewest[sight]; r.Broken != "unseen" || near && len(r.Steps) != want || !near && len(r.Steps) <= depth {
				t.Fatalf("tree %d: enumeration reaches %q: %t, in %d steps. The search says:\n%s", i, sight, near, want, r.Report)
			}
			expectReplays(t, r, setup, frame)
		}
		sights += len(fewest)
	}
	if t.Log(sights, "sights"); sights < 5*len(testtrees.Random) || sights == 0 {
		t.Error("the trees hardly move")
	}
}
