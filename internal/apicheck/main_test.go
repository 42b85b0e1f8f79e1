package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

const module = `
-- go.mod --
module example.com/m

go 1.26.0
-- internal/engine/engine.go --
package engine

type Core struct{}

func (*Core) Private() {}

type Instance struct{ Core *Core }

type State struct{ Is Traits }

type Traits uint32

type Twin interface{ Tick() }

type Stamp uint64

func (Stamp) Inner() {}
-- abi/abi.go --
package abi

import "example.com/m/internal/engine"

type (
	Instance = engine.Instance
	State    = engine.State
	Stamp    = engine.Stamp
)

func Start(engine.Twin) {}
-- nodes/nodes.go --
package nodes

type Set[T any] struct {
	Value T ` + "`st:\"input\"`" + `
}

type Gap struct{ count int }

func (*Set[T]) Enter() {}

func Get[T any]() (t T) { return t }

type Machine interface{ Stop() }

func Send() {}
-- examples/door/door.go --
package door

func Open() {}
`

func unpack(t *testing.T, archive string) string {
	dir := t.TempDir()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestChanges(t *testing.T) {
	record := filepath.Join(t.TempDir(), "api.txtar")
	if err := run(t.Output(), unpack(t, module), record, true); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, old, new string
		breaks         bool
		says           string
	}{
		{"removed function", "func Send() {}", "", true, "Send: removed"},
		{"added function", "func Send() {}", "func Send() {}\nfunc More() {}", false, "More: added"},
		{"changed signature", "Send()", "Send(int)", true, "Send: changed"},
		{"moved package", "nodes/nodes.go", "tasks/nodes.go", true, "m/nodes: removed"},
		{"grown interface", "Stop()", "Stop(); Pause()", true, "Machine.Pause: added"},
		{"grown internal interface", "Tick()", "Tick(); Exit()", true, "Exit: added"},
		{"lost ==", "count int", "count []int", true, "comparable"},
		{"changed tag", `"input"`, `"input,once"`, true, "Set.Value: tag changed"},
		{"renamed field behind an alias", "Is Traits", "Has Traits", true, "State.Is: removed"},
		{"added field behind an alias", "Is Traits", "Is Traits; More []int", false, "State.More: added"},
		{"removed method", "Enter", "enter", true, "Enter: removed"},
		{"renamed internal type", "Traits", "Flags", false, ""},
		{"removed method of the engine", "Inner", "inner", false, ""},
		{"removed method behind an Instance", "Private", "private", false, ""},
		{"renamed unexported field", "count", "total", false, ""},
		{"changed example", "Open", "Shut", false, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			var out strings.Builder
			err := run(&out, unpack(t, strings.ReplaceAll(module, c.old, c.new)), record, false)
			if c.breaks && !errors.Is(err, errIncompatible) || !c.breaks && err != nil {
				t.Errorf("got the error %v", err)
			}
			if got := out.String(); !strings.Contains(got, c.says) || c.says == "" && got != "" {
				t.Errorf("it says %q, want %q", got, c.says)
			}
		})
	}
	t.Run("a break is not recorded", func(t *testing.T) {
		broken := unpack(t, strings.ReplaceAll(module, "Send", "send"))
		for _, write := range []bool{true, false} {
			if err := run(t.Output(), broken, record, write); !errors.Is(err, errIncompatible) {
				t.Errorf("got the error %v", err)
			}
		}
	})
}
