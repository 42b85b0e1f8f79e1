package sttemporal_test

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"

	"go.temporal.io/sdk/client"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
)

var (
	workerQueue = flag.String("worker", "", "be a worker of this `queue`, and run no tests")
	hangAt      = flag.Int64("hang", 0, "as a worker, never finish the `n`th activity")
)

func TestMain(m *testing.M) {
	flag.Parse()
	slog.SetDefault(slog.New(slog.DiscardHandler)) // the tests of the guard would log stacks
	if *workerQueue == "" {
		os.Exit(m.Run())
	}
	go func() { // so that it ends with the test, however that ends
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(0)
	}()
	c, err := dial(quiet)
	if err != nil {
		panic(err)
	}
	var begun atomic.Int64
	hanging := func(n int) (int, error) {
		if begun.Add(1) == *hangAt {
			fmt.Println("hanging")
			select {}
		}
		return square(n)
	}
	w := newWorker(c, *workerQueue, map[string]any{"Batch": testtrees.BatchWorkflow}, map[string]any{"Square": hanging})
	if err := w.Start(); err != nil {
		panic(err)
	}
	fmt.Println("ready")
	select {}
}

func square(n int) (int, error) { return n * n, nil }

// process is a worker in a process of its own.
type process struct {
	*exec.Cmd
	t     testing.TB
	lines *bufio.Scanner
}

func (s *server) spawn(args ...string) *process {
	cmd := exec.CommandContext(s.ctx, os.Args[0], append(args, "-server", *address, "-worker", s.queue)...)
	cmd.Stderr = os.Stderr
	_, err := cmd.StdinPipe()
	s.check(err)
	out, err := cmd.StdoutPipe()
	s.check(err)
	s.check(cmd.Start())
	p := &process{Cmd: cmd, t: s.t, lines: bufio.NewScanner(out)}
	s.t.Cleanup(p.kill)
	p.expect("ready")
	return p
}

func (p *process) expect(line string) {
	p.t.Helper()
	if !p.lines.Scan() || p.lines.Text() != line {
		p.t.Fatalf("the worker said %q, not %q", p.lines.Text(), line)
	}
}

func (p *process) kill() {
	_ = p.Process.Kill()
	_ = p.Wait()
}

func item(n int) any { return event(testtrees.Item{N: n}) }

func TestServerKeepsAHundredTreesThroughAWorkersDeath(t *testing.T) {
	t.Parallel()
	s := connect(t)
	// The victim alone has the first trees, so it is sure to get the activity in which it dies.
	victim := s.spawn("-hang", "10")
	runs, firstRuns := make([]client.WorkflowRun, 100), make([]string, 100)
	begin := func(from, to int) {
		for i := from; i < to; i++ {
			runs[i] = s.start(fmt.Sprint(i), "Batch", sttemporal.Input[testtrees.Tally]{Data: testtrees.Tally{Number: i}})
			firstRuns[i] = runs[i].GetRunID()
			s.send(runs[i], item(i))
		}
	}
	begin(0, 20)
	victim.expect("hanging")
	s.spawn()
	begin(20, 100)
	for i, run := range runs {
		if i == 50 {
			victim.kill()
		}
		s.send(run, item(i+1), tag("close"))
	}

	lots, continued, replayer := map[int]bool{}, 0, newReplayer(t, testtrees.BatchWorkflow)
	for i, run := range runs {
		var got testtrees.Tally
		s.check(run.Get(s.ctx, &got))
		equal(t, "the items of "+run.GetID(), got.Items, i, i+1)
		if sum := i + got.Lot; got.Number != i || got.Lot == 0 || got.Square != sum*sum || got.Total != 4 {
			t.Errorf("%s gave %+v", run.GetID(), got)
		}
		lots[got.Lot] = true
		histories := s.histories(run.GetID(), firstRuns[i])
		continued += len(histories) - 1
		for _, h := range histories {
			s.check(replayer.ReplayWorkflowHistory(quiet, h))
		}
	}
	if len(lots) < 50 || continued < 100 {
		t.Errorf("the trees drew %d different lots, and continued as new %d times", len(lots), continued)
	}
	t.Logf("100 trees continued as new %d times", continued)
}
