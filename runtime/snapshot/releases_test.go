package snapshot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/releases"
)

func TestNoTaskIsTakenForAnotherInSilence(t *testing.T) {
	silent := 0
	for from, older := range releases.All {
		var before releases.Outbox
		old := older(&before)
		old.Start()
		data := save(t, old, options{})
		for to, newer := range releases.All {
			var afresh, after releases.Outbox
			newer(&afresh).Start()
			m := newer(&after)
			renamed := byHand(t, data, func(doc map[string]any) { doc["tree"] = fmt.Sprint("Release", to) })
			got := restore(t, m, renamed, options{})
			if from == to {
				same(t, report{}, got)
			}
			if len(got.Inexact) > 0 {
				continue
			}
			silent++
			m.Stop()
			unsent := slices.DeleteFunc(afresh.Sent, func(mail string) bool { return slices.Contains(before.Sent, mail) })
			if len(got.Lost) == 0 && !slices.Equal(unsent, after.Sent) {
				t.Errorf("release %d to %d: sent %q, want %q", from, to, after.Sent, unsent)
			}
			for _, exit := range after.Exited {
				if own, sent, _ := strings.Cut(exit, " sent "); own != sent {
					t.Errorf("release %d to %d: %s", from, to, exit)
				}
			}
		}
	}
	if silent < 3*len(releases.All) || silent == 0 {
		t.Errorf("only %d restores made no guess", silent)
	}
}
