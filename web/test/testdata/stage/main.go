// Stage ticks lamps, bells and loans for a debugger. They do nothing until a test asks, at /cue.
package main

import (
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/inspect"
	"github.com/stgen/stgen/runtime/trace"
)

type actor struct {
	runtime.Machine
	remove func()
}

var (
	inspector atomic.Pointer[inspect.Handler]
	cast      = map[string]actor{}
)

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	cues := make(chan string, 100)
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { inspector.Load().ServeHTTP(w, r) })
	http.HandleFunc("/cue", func(_ http.ResponseWriter, r *http.Request) { cues <- r.FormValue("say") })
	act("open sesame")
	for _, cue := range os.Args[1:] {
		act(cue)
	}
	go func() { log.Fatal(http.Serve(listener, nil)) }()
	fmt.Println(listener.Addr())
	for range time.Tick(20 * time.Millisecond) {
		for len(cues) > 0 {
			act(<-cues)
		}
		for _, a := range cast {
			a.Tick(20 * time.Millisecond)
		}
	}
}

// act takes a verb, and the names to apply it to.
func act(cue string) {
	words := strings.Fields(cue)
	for _, name := range words[1:] {
		switch words[0] {
		case "open": // a new handler, with this token and no instances
			if old := inspector.Swap(inspect.New(name)); old != nil {
				old.Close()
			}
			clear(cast)
		case "allow":
			inspector.Load().AllowTuning()
		case "lamp":
			add(name, NewLamp(struct{}{}, DefaultLampParams()))
		case "bell":
			add(name, new(Bell))
		case "loan":
			add(name, new(Loan))
		case "follow":
			runtime.SetFollower(cast[name].Machine, true)
		case "force":
			_ = runtime.Force(cast[name].Machine, runtime.StateID(LoanStateShelved))
		case "remove":
			cast[name].remove()
			delete(cast, name)
		default: // any other verb is a tag
			_ = runtime.SendTag(cast[name], words[0])
		}
	}
}

func add(name string, m runtime.Machine) {
	cast[name] = actor{m, inspector.Load().Add(m, trace.Name(name))}
	m.Start()
}
