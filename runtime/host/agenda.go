package host

import (
	"math/bits"
	"slices"
	"time"

	"github.com/stgen/stgen/runtime"
)

// slot is a tree's place in a scheduler, and so its place in the order of a frame.
type slot = int32

const (
	fanBits = 3
	fan     = 1 << fanBits
)

// bucket is one cache line of due times.
type bucket [fan]time.Duration

var emptyBucket = bucket(slices.Repeat([]time.Duration{runtime.Never}, fan))

func (b *bucket) earliest() time.Duration {
	return min(min(min(b[0], b[1]), min(b[2], b[3])), min(min(b[4], b[5]), min(b[6], b[7])))
}

// agenda holds the time at which each slot is due. Level 0 has those times, each level above has the earliest of each
// bucket below, and the top level is one bucket.
//
// Unlike a heap or a timing wheel it never moves an entry. So it needs no spare room, has no frame in which sleepers
// are sorted again, suits any scale of time, and gives due slots in order, which is usually the order of their memory.
type agenda struct {
	levels [][]bucket
	size   slot
}

// grow adds a slot that is never due.
func (a *agenda) grow() slot {
	s := a.size
	a.size++
	if s == 0 {
		a.levels = [][]bucket{nil}
	}
	for level, i := 0, s; level < len(a.levels) && int(i/fan) == len(a.levels[level]); level, i = level+1, i/fan {
		a.levels[level] = append(a.levels[level], emptyBucket)
	}
	if top := a.levels[len(a.levels)-1]; len(top) > 1 {
		above := emptyBucket
		above[0] = top[0].earliest()
		a.levels = append(a.levels, []bucket{above})
	}
	return s
}

func cell(level []bucket, i slot) *time.Duration { return &level[uint32(i)/fan][uint32(i)%fan] }

// due points to a slot's time. Goroutines may write different slots' times at once; repair must follow.
func (a *agenda) due(s slot) *time.Duration { return cell(a.levels[0], s) }

// earliest is the time at which the first slot is due.
func (a *agenda) earliest() time.Duration {
	if a.size == 0 {
		return runtime.Never
	}
	return a.levels[len(a.levels)-1][0].earliest()
}

// repair brings the upper levels into line with the times of the given slots, and overwrites the list.
// It is quickest if they are in order.
func (a *agenda) repair(changed []slot) {
	for level := 1; level < len(a.levels); level++ {
		below, above := a.levels[level-1], a.levels[level]
		n, last := 0, slot(-1)
		for _, i := range changed {
			if i = slot(uint32(i) / fan); i != last {
				*cell(above, i) = below[i].earliest()
				changed[n], last = i, i
				n++
			}
		}
		changed = changed[:n]
	}
}

// collect appends to list, in order, up to limit of the slots from first on that are due by now. It goes down one
// level at a time. Both list and scratch need spare room for one more slot than can be found.
func (a *agenda) collect(list, scratch []slot, now time.Duration, first slot, limit int) []slot {
	if a.earliest() > now {
		return list
	}
	// The two take turns so that the last level lands in list.
	found, next := scratch[:0], list[len(list):]
	if len(a.levels)%2 == 0 {
		found, next = next, found
	}
	found = append(found, 0)
	for level := len(a.levels) - 1; level >= 0; level-- {
		// One more than the limit is kept, since all that is due in the first bucket may come before first.
		found, next = descend(next, found, a.levels[level], now, first>>(fanBits*level), limit+1), found
	}
	return list[:len(list)+min(len(found), limit)]
}

// descend fills out with the cells from first on, in the given buckets, that are due, until it has enough.
func descend(out, buckets []slot, level []bucket, now time.Duration, first slot, enough int) []slot {
	out = out[:0]
	for len(buckets) > 0 && len(out) < enough {
		some := buckets[:min(len(buckets), batch)]
		buckets = buckets[len(some):]
		// This loop is short and has no branch, so the processor fetches many buckets at once.
		var heads [batch]time.Duration
		for i, b := range some {
			heads[i] = level[b][0]
		}
		for i, b := range some {
			times, base := &level[b], b*fan
			due := isDue(heads[i], now) | isDue(times[1], now)<<1 | isDue(times[2], now)<<2 | isDue(times[3], now)<<3 |
				isDue(times[4], now)<<4 | isDue(times[5], now)<<5 | isDue(times[6], now)<<6 | isDue(times[7], now)<<7
			if due == 1<<fan-1 && base >= first && len(out)+fan <= enough {
				out = append(out, base, base+1, base+2, base+3, base+4, base+5, base+6, base+7)
				continue
			}
			for ; due != 0 && len(out) < enough; due &= due - 1 {
				if at := base + slot(bits.TrailingZeros64(due)); at >= first {
					out = append(out, at)
				}
			}
		}
	}
	return out
}

// isDue is 1 or 0. Which slots are due cannot be predicted, so it has no branch.
func isDue(due, now time.Duration) uint64 { return uint64(due-now-1) >> 63 }
