package nodes

import "math"

// The last bits of math.Exp, math.Log and math.Pow differ between processors, which could change a seeded run.
// These use only operations that IEEE 754 fixes, and are good to 12 digits. Their results must never change.

// exp is e to the power x.
func exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x > 709:
		return math.Inf(1)
	case x < -745:
		return 0
	}
	twos := math.Round(x / math.Ln2)
	rest := x - float64(twos*math.Ln2)
	sum := 1.0
	for n := 13.0; n > 0; n-- {
		sum = 1 + float64(sum*float64(rest/n))
	}
	return math.Ldexp(sum, int(twos))
}

// ln is the natural logarithm of x, which is finite and more than 0.
func ln(x float64) float64 {
	rest, twos := math.Frexp(x)
	if rest < math.Sqrt2/2 {
		rest, twos = rest+rest, twos-1
	}
	s := (rest - 1) / (rest + 1)
	square, sum := float64(s*s), 0.0
	for n := 21.0; n > 0; n -= 2 {
		sum = 2/n + float64(sum*square)
	}
	return float64(s*sum) + float64(float64(twos)*math.Ln2)
}

// pow is x, from 0 to 1, to the power y. It is 1 if y is 0 or less.
func pow(x, y float64) float64 {
	switch {
	case x == 1 || y <= 0:
		return 1
	case x == 0:
		return 0
	case y == 0.5:
		return math.Sqrt(x)
	case y <= 8 && y == math.Trunc(y):
		product := x
		for range int(y) - 1 {
			product = float64(product * x)
		}
		return product
	}
	return exp(float64(y * ln(x)))
}
