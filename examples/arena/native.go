//go:build !js

package main

import (
	"flag"
	"log"

	"github.com/stgen/stgen/examples/arena/desktop"
	"github.com/stgen/stgen/examples/arena/game"
)

var (
	savePath    = flag.String("save", "arena-save.json", "the `file` for the saved game")
	inspectPort = flag.Int("inspect", 0, "let stgen studio attach on this loopback `port`")
)

func newStore() game.Store { return desktop.File(*savePath) }

func serveInspector() (publish func(*game.Game, game.Agent), err error) {
	if *inspectPort == 0 {
		return func(*game.Game, game.Agent) {}, nil
	}
	inspector, err := desktop.Inspect(*inspectPort)
	if err != nil {
		return nil, err
	}
	log.Printf("In the studio, attach to %s with the token %s", inspector.URL, inspector.Token)
	return inspector.Publish, nil
}
