// Guard shows two guards defending a wall, and prints a line whenever one of them changes state. tree.go holds their
// behaviour, and nodes.go what it is made of. debug.go shows how to trace and inspect them.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"time"
)

const (
	frame = 100 * time.Millisecond
	dawn  = 2 * time.Minute // the raid ends then, if not before
)

func main() {
	seed := flag.Uint64("seed", 1, "seed of the guards' random choices")
	fast := flag.Bool("fast", false, "do not animate, even on a terminal")
	traceFile := flag.String("trace", "", "write a trace of the guards to this `file`")
	address := flag.String("inspect", "", "let a debugger attach at this `address`, as 127.0.0.1:6060, and repeat the raid until interrupted")
	flag.Parse()

	wall := newRaid(*seed)
	between := pace(wall, *fast, *address != "")
	raid := func() error { return play(os.Stdout, wall, between) }
	if *address != "" {
		if err := serveDebugger(os.Stdout, wall, *address); err != nil {
			log.Fatal(err)
		}
		// A line for each change would soon scroll the token away.
		raid = repeated(wall, func() error { return play(io.Discard, wall, between) })
	}
	if *traceFile != "" {
		raid = traced(wall, *traceFile, raid)
	}
	if err := raid(); err != nil {
		log.Fatal(err)
	}
}

// pace returns what to do after each frame. The raid is slowed down only for someone who watches it.
func pace(wall *Wall, fast, inspected bool) func() {
	info, err := os.Stdout.Stat()
	animated := !fast && err == nil && info.Mode()&os.ModeCharDevice != 0
	return func() {
		if animated {
			fmt.Printf("%s\r", picture(wall))
		}
		if animated || inspected {
			time.Sleep(frame / 3)
		}
	}
}

func newRaid(seed uint64) *Wall {
	wall := newWall()
	wall.post("Ash", 10).Mind.Seed(seed)
	wall.post("Birch", 30).Mind.Seed(seed + 1)
	wall.Climbing = raiders()
	return wall
}

func raiders() []*Raider {
	return []*Raider{
		{Body: Body{X: 0, Health: 50}, Damage: 10, Ready: 4 * time.Second},
		{Body: Body{X: wallLength, Health: 125}, Damage: 35, Ready: 9 * time.Second},
	}
}

// repeated sends new raiders after each raid.
func repeated(wall *Wall, raid func() error) func() error {
	return func() error {
		for {
			if err := raid(); err != nil {
				return err
			}
			wall.Now, wall.Raiders, wall.Climbing = 0, nil, raiders()
		}
	}
}

// play runs the raid to its end, and calls between after each frame.
func play(out io.Writer, wall *Wall, between func()) error {
	for _, s := range wall.Sentries {
		s.Mind.Start()
		defer s.Mind.Stop()
	}
	shown := map[*Sentry]GuardState{}
	for {
		for _, s := range wall.Sentries {
			if state := s.Mind.State(); state != shown[s] {
				shown[s] = state
				if _, err := fmt.Fprintf(out, "%s  %-5s %3.0f hp  %v\n", picture(wall), s.Name, s.Health, state); err != nil {
					return err
				}
			}
		}
		if wall.isQuiet() || wall.Now >= dawn {
			_, err := fmt.Fprintf(out, "%s  The raid is over. Raiders left: %d\n", picture(wall), len(wall.Raiders))
			return err
		}
		between()
		if err := wall.advance(frame); err != nil {
			return err
		}
	}
}

func picture(wall *Wall) string { return fmt.Sprintf("%5.1fs  %v", wall.Now.Seconds(), wall) }
