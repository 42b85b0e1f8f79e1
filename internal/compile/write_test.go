//go:build unix

package compile

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inChild returns a command that runs the calling test again, with the path in TARGET.
func inChild(t *testing.T, path string) *exec.Cmd {
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "TARGET="+path)
	return child
}

func expectAlone(t *testing.T, path, want string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	got, err := os.ReadFile(path)
	if err != nil || string(got) != want || len(entries) != 1 {
		t.Errorf("the file holds %.20q (%v) among %v, want %q alone", got, err, entries, want)
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	if path := os.Getenv("TARGET"); path != "" {
		const room = 1 << 20 // as on a disk that fills up midway
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: room}))
		if err := ReplaceFile(path, make([]byte, 2*room)); !errors.Is(err, syscall.EFBIG) {
			t.Fatalf("got %v, want EFBIG", err)
		}
		return
	}
	path := filepath.Join(t.TempDir(), "out.go")
	must(t, ReplaceFile(path, []byte("old")))
	if output, err := inChild(t, path).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	expectAlone(t, path, "old")
}

func TestAKillLeavesAWholeFile(t *testing.T) {
	whole := bytes.Repeat([]byte("line\n"), 1<<18)
	for path := os.Getenv("TARGET"); path != ""; {
		must(t, ReplaceFile(path, whole))
	}
	for round := range 8 {
		path := filepath.Join(t.TempDir(), "out.go")
		child := inChild(t, path)
		must(t, child.Start())
		for _, err := os.Stat(path); err != nil; _, err = os.Stat(path) {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(time.Duration(round) * 300 * time.Microsecond)
		must(t, child.Process.Kill())
		_ = child.Wait() // it was killed
		if got, err := os.ReadFile(path); !bytes.Equal(got, whole) {
			t.Fatalf("the file has %d bytes of %d (%v)", len(got), len(whole), err)
		}
	}
}

func TestAWriteKeepsPermissionsAndTidiesUp(t *testing.T) {
	dir := t.TempDir()
	path, abandoned := filepath.Join(dir, "out.go"), filepath.Join(dir, temporaryPrefix+"x")
	must(t, os.WriteFile(path, []byte("old"), 0o400))
	must(t, os.WriteFile(abandoned, []byte("ne"), 0o600))
	must(t, os.Chtimes(abandoned, time.Time{}, time.Now().Add(-time.Hour)))

	must(t, ReplaceFile(path, []byte("new")))
	expectAlone(t, path, "new")
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o400 {
		t.Errorf("got %v (%v), want it still read-only", info, err)
	}
}
