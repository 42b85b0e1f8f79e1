package host

import "sync"

// shared holds a value for each key for as long as some goroutine uses it. The zero value is empty.
type shared[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]*sharedEntry[V]
}

type sharedEntry[V any] struct {
	value V
	users int
}

// join returns the key's value, which the first user makes. Each call needs a leave.
func (s *shared[K, V]) join(key K, create func() V) V {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.entries == nil {
		s.entries = map[K]*sharedEntry[V]{}
	}
	e := s.entries[key]
	if e == nil {
		e = &sharedEntry[V]{value: create()}
		s.entries[key] = e
	}
	e.users++
	return e.value
}

func (s *shared[K, V]) leave(key K) (wasLast bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entries[key]
	if e.users--; e.users == 0 {
		delete(s.entries, key)
	}
	return e.users == 0
}
