package main

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest/explore"
)

// This tries every order of the commands, the fleet's answers, the timers and restarts.
func TestTheRolloutKeepsItsPromises(t *testing.T) {
	explore.Check(t, func(w *explore.World) {
		var fleet struct {
			Percent             int
			HadCanary, Reckless bool
		}
		w.Track(&fleet)
		start := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
		tree := NewRollout(&Job{
			Plan: &Plan{Version: "2.0", SoakSeconds: 30, Deadline: start.Add(100 * time.Second)},
			Fleet: func(_ context.Context, _ string, percent int) error {
				const refuses, losesTheAnswer = 1, 2
				outcome := w.Choose("the fleet", 3)
				if outcome != refuses {
					fleet.Reckless = fleet.Reckless || percent == 100 && !fleet.HadCanary
					fleet.Percent, fleet.HadCanary = percent, fleet.HadCanary || percent == 5
				}
				if outcome == refuses || outcome == losesTheAnswer {
					return errors.New("busy")
				}
				return nil
			},
		})
		runtime.SetEpoch(tree, start)
		w.Add("rollout", tree)
		for _, command := range []string{"approve", "cancel", "promote", "abort"} {
			w.SendTag(tree, command)
		}

		w.Always("a draft is on no device", func() bool { return !tree.In(RolloutStateDraft) || fleet.Percent == 0 })
		w.Always("the canary goes first", func() bool { return !fleet.Reckless })
		w.Always("a success is on every device", func() bool { return tree.Status() != runtime.Succeeded || fleet.Percent == 100 })
		w.Always("a failure is on none", func() bool { return tree.Status() != runtime.Failed || fleet.Percent == 0 })
		w.AlwaysReachable("it ends", func() bool { return !tree.IsRunning() })
		w.Sometimes("it succeeds", func() bool { return tree.Status() == runtime.Succeeded })
		w.Sometimes("it is rolled back", func() bool { return errors.Is(tree.Err(), errRolledBack) })
	}, explore.Crashes(), explore.LateCalls())
}
