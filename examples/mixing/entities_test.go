package mixing

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// table moves its components as an ECS does: when it grows, and to fill the gap that a removal leaves.
type table struct{ rows []row }

type row struct {
	entity Entity
	body   Body
	brain  Brain
}

func (w *table) find(e Entity) *row {
	return &w.rows[slices.IndexFunc(w.rows, func(r row) bool { return r.entity == e })]
}

func (w *table) Body(e Entity) *Body { return &w.find(e).body }

func (w *table) Brains(yield func(Entity, *Brain) bool) {
	for i := range w.rows {
		if !yield(w.rows[i].entity, &w.rows[i].brain) {
			return
		}
	}
}

func (w *table) Remove(e Entity) {
	last := len(w.rows) - 1
	*w.find(e) = w.rows[last]
	w.rows = w.rows[:last]
}

func TestTreesFollowComponentsThatMove(t *testing.T) {
	w := new(table)
	lastSeen := map[Entity]Body{}
	for frame := range Entity(20) {
		if frame < 5 {
			w.rows = append(w.rows, row{entity: frame})
			w.find(frame).brain = NewBrain(w, frame)
		}
		for i := range w.rows {
			r := &w.rows[i]
			r.body.X += r.body.Speed
			lastSeen[r.entity] = r.body
		}
		Think(w, time.Second)
	}
	rested := Body{X: 10}
	if diff := cmp.Diff(map[Entity]Body{0: rested, 1: rested, 2: rested, 3: rested, 4: rested}, lastSeen); diff != "" {
		t.Errorf("bodies (-want +got):\n%s", diff)
	}
	if len(w.rows) > 0 {
		t.Errorf("%d entities outlived their trees", len(w.rows))
	}
}

func TestATreeThatIsItselfAComponentPanicsOnceMoved(t *testing.T) {
	components := []Pick{{Context: new(Lock)}}
	components[0].Start()
	moved := slices.Clone(components)
	defer func() {
		if recover() == nil {
			t.Error("the moved tree ticked")
		}
	}()
	moved[0].Tick(time.Second)
}
