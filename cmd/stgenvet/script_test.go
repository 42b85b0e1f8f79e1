package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/stgen/stgen/internal/testmodule"
)

// TestScripts builds the real commands: go vet runs its tool on the standard library too, and a test binary with the
// race detector is slow at that.
func TestScripts(t *testing.T) {
	bin := t.TempDir()
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", bin, ".", "../stgen").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
		env.Setenv("VETTOOL", "-vettool="+filepath.Join(bin, "stgenvet"))
		return testmodule.Setup(env)
	}})
}
