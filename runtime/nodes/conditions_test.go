package nodes_test

import (
	"math"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime/nodes"
	"github.com/stgen/stgen/runtime/nodes/internal/testtrees"
)

func TestChanceHoldsAsOftenAsItShould(t *testing.T) {
	for _, c := range []struct {
		probability float64
		least, most int
	}{{-1, 0, 0}, {0, 0, 0}, {math.NaN(), 0, 0}, {0.25, 220, 280}, {1, 1000, 1000}, {2, 1000, 1000}} {
		g := testtrees.NewGambler(struct{}{}, testtrees.Odds{Probability: c.probability})
		g.Seed(1)
		won := 0
		for range 1000 {
			if g.Restart(); g.In(testtrees.GamblerStateWon) {
				won++
			}
		}
		if won < c.least || won > c.most {
			t.Errorf("a chance of %v held %d times in 1000", c.probability, won)
		}
	}
}

func near[T int8 | uint | float64 | time.Duration](value, target, tolerance T) bool {
	return (&nodes.Near[T]{Value: value, Target: target, Tolerance: tolerance}).Test(nil)
}

func TestNear(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for name, c := range map[string]struct{ got, want bool }{
		"at the edge, above":    {near(1.5, 1, 0.5), true},
		"at the edge, below":    {near(0.5, 1, 0.5), true},
		"beyond the edge":       {near(1.75, 1, 0.5), false},
		"durations":             {near(time.Second, 2*time.Second, time.Second), true},
		"unsigned, below":       {near[uint](1, 3, 2), true},
		"a gap that overflows":  {near[int8](127, -128, 5), false},
		"equal infinities":      {near(inf, inf, 0), true},
		"equal, with less room": {near(1.0, 1, -1), true},
		"NaN":                   {near(nan, nan, inf), false},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v", name, c.got)
		}
	}
}
