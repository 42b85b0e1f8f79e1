package probe

import (
	"fmt"
	"strings"
	"time"

	"github.com/stgen/stgen/runtime"
)

// Show prints a line such as "= Running Patrol.Out", or "= Stopped" when there is no leaf.
func Show(m runtime.Machine) {
	fmt.Println(strings.TrimSpace("= " + m.Status().String() + " " + runtime.Path(m)))
}

// Start is Start and Show.
func Start(m runtime.Machine) {
	m.Start()
	Show(m)
}

// Tick is a Tick of one second and Show, the given number of times.
func Tick(m runtime.Machine, times int) {
	for range times {
		m.Tick(time.Second)
		Show(m)
	}
}
