//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/testmodule"
)

const patrolHead = `-- %s/patrol.go --
package patrol

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

type Actor struct { X float64; Enemy *Actor }

type Hit struct{ Damage int }

type Walk struct {
	Self  *Actor  ~st:"context"~
	Goal  float64 ~st:"input"~
	Speed float64 ~st:"parameter" default:"1"~
	Left  float64 ~st:"output"~
}

func (w *Walk) Tick(*runtime.Context) runtime.Status { return runtime.Running }

//stgen:tree Patrol
func patrol(self *Actor) {
	st.OnCompleted().Goto("Root")
`

// patrol returns an archive of a package whose tree has about that many states, in groups of ten.
func patrol(dir string, states int) string {
	var text strings.Builder
	fmt.Fprintf(&text, strings.ReplaceAll(patrolHead, "~", "`"), dir)
	groups := states / 10
	for g := range groups {
		fmt.Fprintf(&text, "st.Group(\"G%d\", func() {\nst.EnterIf(self.X >= %[1]d)\n", g)
		fmt.Fprintf(&text, "st.OnEvent[Hit]().Where(func(h Hit) bool { return h.Damage > %d }).Goto(\"G%d\")\n", g, (g+1)%groups)
		for s := range 9 {
			fmt.Fprintf(&text, `st.State("S%d", func() {
				walk := st.Task(Walk{Goal: self.Enemy.X + %[1]d})
				st.OnTick().If(walk.Left < 1).Goto("G%d.S%d")
				st.OnTimeout(time.Second).Goto("G%[2]d")
			})`+"\n", s, g, (s+1)%9)
		}
		text.WriteString("})\n")
	}
	return text.String() + "}\n"
}

// cost is what a command took.
type cost struct{ seconds, peakMemory float64 }

func measure(tb testing.TB, dir string, args ...string) cost {
	tb.Helper()
	command := exec.Command(args[0], args[1:]...)
	command.Dir = dir
	began := time.Now()
	if output, err := command.CombinedOutput(); err != nil {
		tb.Fatalf("%s: %v\n%.2000s", args, err, output)
	}
	return cost{time.Since(began).Seconds(), float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)}
}

func removeOutput(tb testing.TB, dir string) {
	tb.Helper()
	if err := os.RemoveAll(filepath.Join(dir, load.OutputName)); err != nil {
		tb.Fatal(err)
	}
}

func outputSize(tb testing.TB, root, dir string) float64 {
	tb.Helper()
	info, err := os.Stat(filepath.Join(root, dir, load.OutputName))
	if err != nil {
		tb.Fatal(err)
	}
	return float64(info.Size())
}

func TestManyPackagesAreListedOnce(t *testing.T) {
	realGo, err := exec.LookPath("go")
	if err != nil {
		t.Fatal(err)
	}
	archive := fmt.Sprintf("-- bin/go --\n#!/bin/sh\necho \"$*\" >>calls\nexec '%s' \"$@\"\n", realGo)
	for i := range 50 {
		archive += fmt.Sprintf("-- p%d/p.go --\npackage p\nimport st %q\n//stgen:tree T\nfunc t() { st.State(`A`, nil) }\n",
			i, def.AnnotationsPath)
	}
	dir := testmodule.New(t, archive)
	if err := os.Chmod(filepath.Join(dir, "bin/go"), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Join(dir, "bin")+":"+os.Getenv("PATH"))
	measure(t, dir, "stgen", "./...")

	calls, err := os.ReadFile(filepath.Join(dir, "calls"))
	if err != nil || strings.Count(string(calls), "./...") != 1 || strings.Count(string(calls), "\n") > 4 {
		t.Errorf("the go command was run with (%v):\n%s", err, calls)
	}
	if outputs, _ := filepath.Glob(filepath.Join(dir, "*", load.OutputName)); len(outputs) != 50 {
		t.Errorf("%d packages were generated", len(outputs))
	}
}

func TestALargeOutputIsNotCompiledOnlyToBeReplaced(t *testing.T) {
	config := compile.Config{Dir: filepath.Join(testmodule.New(t, patrol("p", 200)), "p")}
	measure(t, config.Dir, "stgen")
	result, err := load.Load(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	if output := result.Packages[0].Output; output.Compiles {
		t.Errorf("the go command compiled %d bytes of old output", len(output.Content))
	}
	measure(t, config.Dir, "stgen", "-check")
}

// generated returns the size of the output for a number of states, and what was allocated to make and type-check it.
func generated(t *testing.T, states int) (size, allocated float64) {
	config := compile.Config{Dir: testmodule.New(t, patrol("p", states)), Patterns: []string{"./p"}}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	outcome, err := compile.Run(t.Context(), config, compile.Write)
	runtime.ReadMemStats(&after)
	if err != nil {
		t.Fatal(err)
	} else if outcome.Failed() {
		t.Fatal(outcome.Diagnostics[0])
	}
	return outputSize(t, config.Dir, "p"), float64(after.TotalAlloc - before.TotalAlloc)
}

func TestOutputAndMemoryGrowWithTheTree(t *testing.T) {
	smallSize, smallAllocated := generated(t, 50)
	largeSize, largeAllocated := generated(t, 500)
	size, allocated := largeSize/smallSize, largeAllocated/smallAllocated
	t.Logf("ten times the states take %.1f times the output and %.1f times the allocation", size, allocated)
	if size > 12 || allocated > 12 {
		t.Error("the limit is 12")
	}
}

// BenchmarkAgainstGoList writes the output afresh each time. The go command has compiled the package by then.
func BenchmarkAgainstGoList(b *testing.B) {
	dir := filepath.Join(testmodule.New(b, patrol("p", 30)), "p")
	measure(b, dir, "go", "list", "-export", "-deps")
	var listing, generating float64
	for b.Loop() {
		removeOutput(b, dir)
		listing += measure(b, dir, "go", "list", "-export", "-deps").seconds
		generating += measure(b, dir, "stgen").seconds
	}
	b.ReportMetric(1000*generating/float64(b.N), "stgen-ms")
	b.ReportMetric(generating/listing, "x-go-list")
}

// BenchmarkTenTimesTheStates also compiles and vets the larger output.
func BenchmarkTenTimesTheStates(b *testing.B) {
	root := testmodule.New(b, patrol("small", 300)+patrol("large", 3000))
	measure(b, root, "go", "list", "-export", "./...")
	totals := map[string]cost{}
	for b.Loop() {
		for _, name := range []string{"small", "large"} {
			removeOutput(b, filepath.Join(root, name))
			took := measure(b, root, "stgen", "./"+name)
			totals[name] = cost{totals[name].seconds + took.seconds, totals[name].peakMemory + took.peakMemory}
		}
	}
	b.ReportMetric(totals["large"].seconds/float64(b.N), "large-s")
	b.ReportMetric(totals["large"].seconds/totals["small"].seconds, "x-time")
	b.ReportMetric(totals["large"].peakMemory/totals["small"].peakMemory, "x-memory")
	b.ReportMetric(outputSize(b, root, "large")/outputSize(b, root, "small"), "x-output")
	b.ReportMetric(measure(b, root, "go", "build", "./large").seconds, "compile-s")
	measure(b, root, "go", "vet", "./large")
}
