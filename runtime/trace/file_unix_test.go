//go:build unix

package trace_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stgen/stgen/runtime/trace"
)

func expectMode(t *testing.T, name string, want os.FileMode) {
	t.Helper()
	info, err := os.Stat(name)
	must(t, err)
	if got := info.Mode().Perm(); got != want {
		t.Errorf("the mode is %v, want %v", got, want)
	}
}

func TestCreateKeepsOthersOutOfAnOldFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "old.jsonl")
	must(t, os.WriteFile(name, []byte(strings.Repeat("old\n", 100)), 0o600))
	must(t, os.Chmod(name, 0o664))
	file, err := trace.Create(name, nil)
	must(t, err)
	must(t, file.Close())

	expectMode(t, name, 0o600)
	data, err := os.ReadFile(name)
	must(t, err)
	if strings.Contains(string(data), "old") {
		t.Errorf("it was not emptied: %q", data)
	}
}

func TestCreateLeavesAPipeAsItIs(t *testing.T) {
	name := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(name, 0o600))
	must(t, os.Chmod(name, 0o660))
	reader, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	file, err := trace.Create(name, nil)
	must(t, err)
	must(t, file.Close())
	must(t, reader.Close())
	expectMode(t, name, 0o660)
}
