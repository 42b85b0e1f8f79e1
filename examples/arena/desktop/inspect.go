package desktop

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/stgen/stgen/examples/arena/game"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/inspect"
	"github.com/stgen/stgen/runtime/trace"
)

// Inspector is what the studio attaches to.
type Inspector struct {
	URL, Token string

	handler *inspect.Handler
	server  *http.Server
	listed  map[runtime.Machine]func() // each with its remove
}

// Inspect serves an inspector on a loopback port, or on any free one for 0.
func Inspect(port int) (*Inspector, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return nil, err
	}
	in := &Inspector{URL: "http://" + listener.Addr().String(), Token: rand.Text(), listed: map[runtime.Machine]func(){}}
	in.handler = inspect.New(in.Token)
	in.server = &http.Server{Handler: in.handler, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = in.server.Serve(listener) }() // until Close
	return in, nil
}

// Publish lists the flow, the fighters and the selected agent, and no others: the whole crowd would drown a debugger.
func (in *Inspector) Publish(g *game.Game, selected game.Agent) {
	stale := in.listed
	in.listed = map[runtime.Machine]func(){}
	agents := append([]game.Agent{{Name: "Game", Tree: &g.Flow}}, g.World.Fighters()...)
	for _, agent := range append(agents, selected) {
		tree := agent.Tree
		if remove, ok := stale[tree]; ok {
			in.listed[tree] = remove
			delete(stale, tree)
		} else if tree != nil && in.listed[tree] == nil {
			in.listed[tree] = in.handler.Add(tree, trace.Name(agent.Name))
		}
	}
	for _, remove := range stale {
		remove()
	}
}

// Close releases any tree that is held at a breakpoint, and stops serving.
func (in *Inspector) Close() error {
	in.handler.Close()
	return in.server.Close()
}
