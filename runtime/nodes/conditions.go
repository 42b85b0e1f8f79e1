package nodes

import (
	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Chance holds at random. Each test draws one number from the instance's stream, so on an OnTick transition it is
// a chance for each tick.
type Chance struct {
	Probability float64 `st:"input"` // 0 or less never holds, and 1 or more always does
}

// Test draws.
func (t *Chance) Test(c *runtime.Context) bool {
	if choose := (*engine.Core)(c).Chooser(); choose != nil {
		return t.Probability >= 1 || t.Probability > 0 && choose("Chance", "false", "true") == 1
	}
	return c.Rand().Float64() < t.Probability
}

type number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// Near holds if Value is no further than Tolerance from Target. T is any integer or floating-point type, such as
// time.Duration. Equal numbers are always near, and NaN is near nothing.
type Near[T number] struct {
	Value     T `st:"input"`
	Target    T `st:"input"`
	Tolerance T `st:"input"`
}

// Test compares.
func (n *Near[T]) Test(*runtime.Context) bool {
	// The conversions keep a product in a binding from being fused with the subtraction.
	a, b := T(n.Value), T(n.Target) //nolint:unconvert // see above
	gap := max(a, b) - min(a, b)    // negative if it overflowed
	return a == b || 0 <= gap && gap <= n.Tolerance
}
