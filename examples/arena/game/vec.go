package game

import "math"

const fullTurn = 2 * math.Pi

// Vec is a place or a direction, in pixels.
type Vec struct{ X, Y float64 }

// Polar is the vector with this angle, in radians, and length.
func Polar(angle, length float64) Vec {
	sin, cos := math.Sincos(angle)
	return Vec{cos * length, sin * length}
}

// Add is v + o.
func (v Vec) Add(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y} }

// Sub is v - o.
func (v Vec) Sub(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y} }

// Scale is v times k.
func (v Vec) Scale(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Len is the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.X*v.X + v.Y*v.Y) }

// Dist is the distance from v to o.
func (v Vec) Dist(o Vec) float64 { return o.Sub(v).Len() }

// AngleTo is the direction from v to o.
func (v Vec) AngleTo(o Vec) float64 { return math.Atan2(o.Y-v.Y, o.X-v.X) }

// Toward is v moved by step towards o, and no further than o.
func (v Vec) Toward(o Vec, step float64) Vec {
	if dist := v.Dist(o); dist > step {
		return v.Add(o.Sub(v).Scale(step / dist))
	}
	return o
}

// inside is the nearest place that is margin or more from the arena's walls.
func (v Vec) inside(margin float64) Vec {
	return Vec{min(max(v.X, margin), Width-margin), min(max(v.Y, margin), Height-margin)}
}
