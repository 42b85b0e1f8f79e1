package sttemporal_test

import (
	"testing"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/workflow"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
)

// BenchmarkServer takes one workflow through b.N steps, one after the other, and counts the events of its histories.
func BenchmarkServer(b *testing.B) {
	for _, c := range []struct {
		name, tree string
		step       func(s *server, run client.WorkflowRun, stepped <-chan bool)
	}{
		{"signal", "Vigil", func(s *server, run client.WorkflowRun, _ <-chan bool) {
			s.send(run, event(testtrees.Add{}))
			s.await(run, "Root")
		}},
		{"signal+activity", "Desk", func(s *server, run client.WorkflowRun, stepped <-chan bool) {
			s.send(run, event(testtrees.Work{}))
			<-stepped
			s.await(run, "Idle")
		}},
		{"continue", "Vigil", func(s *server, run client.WorkflowRun, stepped <-chan bool) {
			s.check(s.SignalWorkflow(s.ctx, run.GetID(), "", sttemporal.ContinueSignal, nil))
			<-stepped
		}},
		{"frame", "Frames", func(*server, client.WorkflowRun, <-chan bool) { time.Sleep(time.Second) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			s, stepped := connect(b), make(chan bool, 100)
			s.work(map[string]any{"Tree": func(ctx workflow.Context, in input) error {
				if in.Checkpoint != nil && !workflow.IsReplaying(ctx) {
					stepped <- true
				}
				ctx = workflow.WithStartToCloseTimeout(ctx, time.Minute)
				return sttemporal.Run(ctx, testtrees.NewMachine(c.tree, &in.Data), &in, sttemporal.Options{})
			}}, map[string]any{"Echo": func(string) error { stepped <- true; return nil }})
			run := s.start("cost", "Tree", input{})
			_, err := s.QueryWorkflow(s.ctx, run.GetID(), "", sttemporal.StateQuery)
			s.check(err)
			events := func() (n int) {
				for _, h := range s.histories(run.GetID(), run.GetRunID()) {
					n += len(h.Events)
				}
				return n
			}
			before := events()
			for b.Loop() {
				c.step(s, run, stepped)
			}
			b.ReportMetric(float64(events()-before)/float64(b.N), "events/op")
			s.send(run, tag("end"))
			s.check(run.Get(s.ctx, nil))
		})
	}
}
