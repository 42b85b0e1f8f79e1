package trace

import (
	"maps"
	"slices"
)

// Outstanding picks out, from one instance's records, those that still hold after the last one, in order: the Deferred
// of each event that is still kept, the Waiting of each transition that is still held, the Done of each region that is
// done, and a Follower.
func Outstanding(records []Record) []Record {
	open := map[matter]int{}
	for i, r := range records {
		switch r.Kind {
		case Deferred, Waiting, Done, Follower:
			open[r.matter()] = i
		case Recalled, LetGo, Waited, Overtaken, Entered, Exited, Leader:
			delete(open, r.matter())
		case Dropped: // each region has let go of it before
			delete(open, matter{kind: Deferred, event: r.eventID()})
		case Attached, Ended:
			clear(open)
		default:
		}
	}
	var outstanding []Record
	for _, i := range slices.Sorted(maps.Values(open)) {
		outstanding = append(outstanding, records[i])
	}
	return outstanding
}

// matter is what a record that lasts has in common with the one that ends it.
type matter struct {
	kind  Kind
	state string
	event int64
}

func (r Record) matter() matter {
	switch r.Kind {
	case Deferred, Recalled, LetGo:
		return matter{Deferred, r.shape().regionOf(r.State), r.eventID()}
	case Waiting, Waited, Overtaken:
		return matter{kind: Waiting, state: r.Leaving}
	case Follower, Leader:
		return matter{kind: Follower}
	default:
		return matter{kind: Done, state: r.shape().regionOf(r.State)}
	}
}

func (r Record) eventID() int64 {
	if r.Event == nil {
		return 0
	}
	return r.Event.ID
}
