package nodes_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stgen/stgen/internal/allocs"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
	"github.com/stgen/stgen/runtime/nodes/internal/exampletrees"
)

func TestCurves(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	hill := []nodes.Point{{X: 4, Y: 0.25}, {X: 0, Y: 0.5}, {X: 2, Y: 1}}
	step := []nodes.Point{{X: 0, Y: 0}, {X: 1, Y: 0.5}, {X: 1, Y: 1}, {X: 2, Y: 0}}
	for _, c := range []struct {
		curve interface {
			Score(*runtime.Context) float64
		}
		want float64
	}{
		{&nodes.Linear{Input: 15, From: 10, To: 30}, 0.25},
		{&nodes.Linear{Input: 15, From: 30, To: 10}, 0.75},
		{&nodes.Linear{Input: -inf, To: 1}, 0},
		{&nodes.Linear{Input: 2, To: 1}, 1},
		{&nodes.Linear{Input: 4, From: 5, To: 5}, 0},
		{&nodes.Linear{Input: 5, From: 5, To: 5}, 1},
		{&nodes.Linear{Input: 6, From: 5, To: 5}, 1},
		{&nodes.Linear{Input: nan, To: 1}, 0},
		{&nodes.Power{Input: 5, To: 10, Exponent: 3}, 0.125},
		{&nodes.Power{Input: 0.25, To: 1, Exponent: 0.5}, 0.5},
		{&nodes.Power{Input: -1, To: 1, Exponent: 2}, 0},
		{&nodes.Power{Input: 0.5, To: 1, Exponent: 0}, 1},
		{&nodes.Power{Input: 0.5, To: 1, Exponent: inf}, 0},
		{&nodes.Power{Input: 0.5, To: 1, Exponent: nan}, 0},
		{&nodes.Power{Input: nan, To: 1, Exponent: 0}, 0},
		{&nodes.Logistic{Input: 3, Midpoint: 3, Steepness: 10}, 0.5},
		{&nodes.Logistic{Input: inf, Steepness: 1}, 1},
		{&nodes.Logistic{Input: 1e6, Steepness: -1}, 0},
		{&nodes.Logistic{Input: nan, Steepness: 1}, 0},
		{&nodes.Piecewise{Input: -1, Points: hill}, 0.5},
		{&nodes.Piecewise{Input: 1, Points: hill}, 0.75},
		{&nodes.Piecewise{Input: 2, Points: hill}, 1},
		{&nodes.Piecewise{Input: 3, Points: hill}, 0.625},
		{&nodes.Piecewise{Input: inf, Points: hill}, 0.25},
		{&nodes.Piecewise{Input: 0.5, Points: step}, 0.25},
		{&nodes.Piecewise{Input: 1, Points: step}, 1},
		{&nodes.Piecewise{Input: nan, Points: hill}, 0},
		{&nodes.Piecewise{Input: 1}, 0},
	} {
		if got := c.curve.Score(nil); got != c.want {
			t.Errorf("%T%+v scores %v, want %v", c.curve, c.curve, got, c.want)
		}
	}
}

// Seeded runs must repeat on every machine and in every release, so the sum of the scores' bits is fixed.
func TestCurvesAgreeWithPackageMathAndNeverChange(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var sum uint64
	check := func(got, want float64) {
		if math.Abs(got-want) > want*1e-12 {
			t.Errorf("got %v, want %v", got, want)
		}
		sum += math.Float64bits(got)
	}
	for range 10_000 {
		x, y := r.Float64(), r.Float64()*40
		check((&nodes.Power{Input: x, To: 1, Exponent: y}).Score(nil), math.Pow(x, y))
		check((&nodes.Logistic{Input: x, Midpoint: 0.5, Steepness: y}).Score(nil), 1/(1+math.Exp(-y*(x-0.5))))
	}
	if want := uint64(0x262ce7c1df2a9b26); sum != want {
		t.Errorf("the bits sum to %#x, want %#x", sum, want)
	}
}

func TestCurvesChooseAStateAndAllocateNothing(t *testing.T) {
	for want, needs := range map[exampletrees.VillagerState]exampletrees.Needs{
		exampletrees.VillagerStateEat:   {Hunger: 90, Fatigue: 50, Hour: 12},
		exampletrees.VillagerStateSleep: {Hunger: 50, Fatigue: 90, Hour: 12},
		exampletrees.VillagerStateWork:  {Hunger: 50, Fatigue: 50, Hour: 12},
	} {
		v := exampletrees.NewVillager(&needs)
		if allocs.None(t, 10, func() { v.Restart() }); v.State() != want {
			t.Errorf("%+v chose %v, want %v", needs, v.State(), want)
		}
	}
}
