// Package testmodule lays out, for tests, a user's module that depends on this checkout and needs no network.
package testmodule

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/tools/txtar"
)

const (
	stgen     = "github.com/stgen/stgen"
	usualPath = "example.com/m"

	// noLingering keeps a command that was built with -race from sleeping for a second as it exits.
	noLingering = "atexit_sleep_ms=0"
)

// Environment is that of a command which runs in such a module.
func Environment() []string { return append(os.Environ(), "GOWORK=off", "GORACE="+noLingering) }

// checkout returns the root of this module, found from the directory in which the test began.
var checkout = sync.OnceValues(func() (string, error) {
	path, err := goEnv("GOMOD")
	return filepath.Dir(path), err
})

func goEnv(name string) (string, error) {
	value, err := exec.Command("go", "env", name).Output()
	return strings.TrimSpace(string(value)), err
}

// Init makes dir the module with the given path, and with this module's requirements and tools.
func Init(dir, path string) error {
	root, err := checkout()
	if err != nil {
		return err
	}
	mod, modErr := os.ReadFile(filepath.Join(root, "go.mod"))
	sum, sumErr := os.ReadFile(filepath.Join(root, "go.sum"))
	own := strings.Replace(string(mod), "module "+stgen, "module "+path, 1) +
		fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", stgen, root)
	return errors.Join(modErr, sumErr,
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte(own), 0o666),
		os.WriteFile(filepath.Join(dir, "go.sum"), sum, 0o666))
}

// New returns the directory of a temporary module, example.com/m, that holds the files of a txtar archive.
func New(t testing.TB, archive string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	files, unpackErr := txtar.FS(txtar.Parse([]byte(archive)))
	if err = errors.Join(err, unpackErr); err == nil {
		err = errors.Join(os.CopyFS(dir, files), Init(dir, usualPath))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

var goSettings = sync.OnceValues(func() (map[string]string, error) {
	settings := map[string]string{"GOPROXY": "off", "GORACE": noLingering}
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOPATH", "CGO_ENABLED"} {
		value, err := goEnv(name)
		if err != nil {
			return nil, err
		}
		settings[name] = value
	}
	return settings, nil
})

// Setup makes a script's directory the module example.com/m, and shares the go command's caches with it.
func Setup(env *testscript.Env) error {
	settings, err := goSettings()
	for name, value := range settings {
		env.Setenv(name, value)
	}
	return errors.Join(err, Init(env.WorkDir, usualPath))
}
