package game

import (
	"fmt"

	"github.com/stgen/stgen/runtime"
)

// Agent is a creature that can be pointed at.
type Agent struct {
	Name   string
	Body   *Body
	Radius float64
	Tree   runtime.Machine
}

// Fighters lists the boss, and then the guards.
func (w *World) Fighters() []Agent {
	agents := []Agent{{"Spider", &w.Boss.Body, 2 * BossRadius, &w.Boss.Mind}}
	for i := range w.Guards {
		g := &w.Guards[i]
		agents = append(agents, Agent{fmt.Sprint("Guard ", i+1), &g.Body, GuardRadius, g.Mind})
	}
	return agents
}

// AgentAt finds what a click on a place means: the nearest fighter that it touches, or else the nearest firefly.
func (w *World) AgentAt(place Vec) (agent Agent, ok bool) {
	const slack = 12.0
	nearest := float64(Width)
	for _, fighter := range w.Fighters() {
		if dist := fighter.Body.Pos.Dist(place); dist < min(nearest, fighter.Radius+slack) {
			nearest, agent, ok = dist, fighter, true
		}
	}
	if ok {
		return agent, true
	}
	nearest = slack
	for i := range w.Fireflies {
		if f := &w.Fireflies[i]; f.Pos.Dist(place) < nearest {
			nearest = f.Pos.Dist(place)
			agent, ok = Agent{fmt.Sprint("Firefly ", i+1), &f.Body, 0, &f.Mind}, true
		}
	}
	return agent, ok
}
