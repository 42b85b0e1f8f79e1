package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/stgen/stgen/internal/testmodule"
)

var updateScripts = flag.Bool("update", false, "rewrite the files that scripts compare with")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"stgen": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		Setup:         testmodule.Setup,
		UpdateScripts: *updateScripts,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "edit": edit, "await": await, "untouched": untouched,
		},
	})
}

// exits STATUS COMMAND... runs a command, which must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if exit, failed := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); failed {
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// edit FILE REGEXP TEXT replaces each match, of which there must be one at least. TEXT has Go's escapes.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	pattern, old := regexp.MustCompile(args[1]), ts.ReadFile(args[0])
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[2], `"`, `\"`) + `"`)
	ts.Check(err)
	if !pattern.MatchString(old) {
		ts.Fatalf("%s has no match for %s", args[0], pattern)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(pattern.ReplaceAllString(old, text)), 0o666))
}

// await FILE REGEXP waits until the file matches, or with ! until it does not.
func await(ts *testscript.TestScript, negated bool, args []string) {
	pattern := regexp.MustCompile(args[1])
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
		content, _ := os.ReadFile(ts.MkAbs(args[0])) // it need not exist
		if pattern.Match(content) != negated {
			return
		} else if time.Now().After(deadline) {
			ts.Fatalf("gave up on %s, which holds:\n%s", args[0], content)
		}
	}
}

// untouched FILE COMMAND... runs a command, which must succeed and neither write nor replace the file.
func untouched(ts *testscript.TestScript, _ bool, args []string) {
	path, longAgo := ts.MkAbs(args[0]), time.Unix(1e9, 0)
	ts.Check(os.Chtimes(path, longAgo, longAgo))
	ts.Check(ts.Exec(args[1], args[2:]...))
	info, err := os.Stat(path)
	ts.Check(err)
	if !info.ModTime().Equal(longAgo) {
		ts.Fatalf("%s was written", args[0])
	}
}
