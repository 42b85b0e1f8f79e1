package snapshot

// tally is what a Save has written so far, in its own tree and in those that nodes run.
type tally struct {
	size    int // no more than the JSON will take
	limit   int
	version int // of the format: the lowest that holds it all
}

func newTally(limit int) *tally { return &tally{limit: limit, version: 1} }

func (t *tally) isFull() bool { return t.size > t.limit }

func (t *tally) hasRoomFor(values int) bool { return values <= (t.limit-t.size)/len("0,") }

// attempt writes something that the snapshot can do without, in no more than the given room. If that fails or panics,
// it counts for nothing.
func (e *encoder) attempt(room int, write func() error) error {
	before, depth := *e.tally, e.depth
	e.limit = min(e.limit, e.size+room)
	err := guarded(write)
	if e.limit = before.limit; err != nil {
		*e.tally, e.depth = before, depth
	}
	return err
}
