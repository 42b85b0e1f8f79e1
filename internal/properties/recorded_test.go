package properties

import (
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/internal/testtrees/random"
	"github.com/stgen/stgen/internal/testtrees/random/script"
)

var (
	update = flag.Bool("update", false, "record the runs in testdata/runs.txt anew")
	logs   = flag.String("logs", "", "a directory for the logs behind testdata/runs.txt")
)

// A seeded run must be the same in every release. This also notices a change that all routes share.
func TestRunsAreAsRecorded(t *testing.T) {
	if detectsRaces {
		t.Skip("slow with the race detector, and the same without it")
	}
	if *trees != 0 {
		t.Skip("only the usual trees are recorded")
	}
	const record, scripts = "testdata/runs.txt", 16
	var got strings.Builder
	for i, tree := range random.Trees {
		var sum uint64
		for n := range uint64(scripts) {
			seed := seedOf(i, n)
			log := play(tree.New(seed))
			sum = digest(sum, log)
			if *logs != "" {
				writeFile(t, filepath.Join(*logs, fmt.Sprint(tree.Name, "-", seed, ".log")), script.Lines("", log))
			}
		}
		fmt.Fprintf(&got, "%s:%016x\n", tree.Name, sum)
	}
	if *update {
		writeFile(t, record, got.String())
	}
	want, err := os.ReadFile(record)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Fields(string(want)), strings.Fields(got.String())); diff != "" {
		t.Errorf("these trees no longer run as they did. To see how, compare what -logs DIR writes before and after the change. "+
			"If the trees or their script were changed, or a fault was mended, use -update.\n%s", diff)
	}
}

func digest(sum uint64, log []script.Call) uint64 {
	for _, c := range log {
		for _, n := range [...]int64{
			int64(crc32.ChecksumIEEE([]byte(c.Method + c.Err))), int64(c.ID),
			int64(c.Values[0]), int64(c.Values[1]), int64(c.Values[2]), int64(c.Values[3]),
			int64(c.Elapsed), int64(c.Delta), int64(c.NextTick), int64(c.Change), int64(c.From), int64(c.To),
			int64(c.Completing), int64(c.Outcome), int64(c.Status), int64(c.State), int64(c.In), int64(c.Events),
		} {
			sum = (sum ^ sum>>29 ^ uint64(n)) * 0x9e3779b97f4a7c15
		}
	}
	return sum
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}
