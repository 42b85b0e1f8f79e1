package host

import (
	"sync"
	"sync/atomic"
)

// crew shares one frame's ticks among goroutines. They are started for each frame, so there is nothing to close.
type crew struct {
	due     []slot
	portion int
	taken   atomic.Int64
	helpers sync.WaitGroup
	help    func() // made once, because a go statement with an argument allocates

	mu        sync.Mutex
	postponed []func() // calls of Add and Remove
}

func (s *Scheduler) share(due []slot) {
	c := &s.crew
	if c.help == nil {
		c.help = func() {
			defer c.helpers.Done()
			s.work()
		}
	}
	workers := min(s.Workers, len(due))
	// Several portions each even out trees of unequal cost.
	c.due, c.portion = due, min(max(len(due)/(4*workers), 1), batch)
	c.taken.Store(0)
	s.phase = sharing
	defer s.join()
	c.helpers.Add(workers - 1)
	for range workers - 1 {
		go c.help()
	}
	s.work()
}

func (s *Scheduler) work() {
	c := &s.crew
	for {
		end := int(c.taken.Add(int64(c.portion)))
		from := end - c.portion
		if from >= len(c.due) {
			return
		}
		s.tickBatch(c.due[from:min(end, len(c.due))], true)
	}
}

// join waits for the helpers, and then makes the changes that nodes asked for.
func (s *Scheduler) join() {
	c := &s.crew
	c.helpers.Wait()
	s.phase = calling
	for _, change := range c.postponed {
		change()
	}
	clear(c.postponed)
	c.postponed = c.postponed[:0]
}

func (c *crew) postpone(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.postponed = append(c.postponed, change)
}
