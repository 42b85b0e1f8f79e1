package engine

import "math/bits"

// Rand is a SplitMix64 stream. Seeded runs must repeat in every release, so neither it nor the way that the engine
// draws from it may change.
type Rand struct{ state uint64 }

// Uint64 returns the next 64 bits.
func (r *Rand) Uint64() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Float64 returns a number that is at least 0 and less than 1.
func (r *Rand) Float64() float64 { return float64(r.Uint64()>>11) / (1 << 53) }

// Below returns a number less than n, which is not zero, with no bias.
func (r *Rand) Below(n uint64) uint64 {
	for {
		high, low := bits.Mul64(r.Uint64(), n)
		if low >= n || low >= -n%n {
			return high
		}
	}
}
