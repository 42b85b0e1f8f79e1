package nodes

import (
	"math"

	"github.com/stgen/stgen/runtime"
)

// Scores decide choices, so they must be the same on every machine. Some processors fuse a product with a sum, even
// a product in a binding. Each float64(…) of a float64 here and in exp.go prevents that.

// Linear scores 0 at From and 1 at To, on a straight line, and is flat beyond them. With To below From it falls.
// With the two equal, it is 1 from there on.
type Linear struct {
	Input float64 `st:"input"`
	From  float64 `st:"parameter"`
	To    float64 `st:"parameter" default:"1"`
}

// Score is the curve's value at Input.
func (l *Linear) Score(*runtime.Context) float64 { return fraction(l.Input, l.From, l.To) }

// Power is the score of [Linear] raised to Exponent: above 1 it starts slowly, and below 1 quickly.
type Power struct {
	Input    float64 `st:"input"`
	From     float64 `st:"parameter"`
	To       float64 `st:"parameter" default:"1"`
	Exponent float64 `st:"parameter" default:"2"`
}

// Score is the curve's value at Input.
func (p *Power) Score(*runtime.Context) float64 {
	if math.IsNaN(p.Input) {
		return 0
	}
	return clamp(pow(fraction(p.Input, p.From, p.To), p.Exponent))
}

// Logistic is the S-shaped curve 1 / (1 + e^(-Steepness × (Input - Midpoint))). A negative Steepness makes it fall.
type Logistic struct {
	Input     float64 `st:"input"`
	Midpoint  float64 `st:"parameter" default:"0.5"`
	Steepness float64 `st:"parameter" default:"10"`
}

// Score is the curve's value at Input.
func (l *Logistic) Score(*runtime.Context) float64 {
	return clamp(1 / (1 + exp(float64(l.Steepness*(float64(l.Midpoint)-float64(l.Input))))))
}

// Piecewise joins Points with straight lines, and is flat beyond the outermost. With no points it scores 0.
type Piecewise struct {
	Input  float64 `st:"input"`
	Points []Point `st:"input"` // in any order; two with the same X make a step, from the first to the second
}

// Point says that a [Piecewise] curve scores Y at the input X.
type Point struct{ X, Y float64 }

// Score is the curve's value at Input.
func (p *Piecewise) Score(*runtime.Context) float64 {
	var left, right *Point
	for i := range p.Points {
		switch point := &p.Points[i]; {
		case point.X <= p.Input && (left == nil || point.X >= left.X):
			left = point
		case point.X > p.Input && (right == nil || point.X < right.X):
			right = point
		}
	}
	switch {
	case left == nil && right == nil:
		return 0
	case left == nil:
		return clamp(right.Y)
	case right == nil:
		return clamp(left.Y)
	}
	return clamp(left.Y + float64((right.Y-left.Y)*fraction(p.Input, left.X, right.X)))
}

// fraction is how far x has come on the way between two numbers.
func fraction(x, from, to float64) float64 {
	x, from, to = float64(x), float64(from), float64(to)
	if x == to {
		return 1
	}
	return clamp((x - from) / (to - from))
}

// clamp keeps a score within 0 to 1, and makes NaN 0.
func clamp(score float64) float64 {
	if score > 0 {
		return min(score, 1)
	}
	return 0
}
