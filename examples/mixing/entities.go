package mixing

import (
	"time"

	"github.com/stgen/stgen/runtime"
)

// Entity is an id that stays the same while the entity lives.
type Entity uint32

// Body is an ordinary component.
type Body struct{ X, Speed float64 }

// World is what the trees and their system need of an ECS.
type World interface {
	Body(e Entity) *Body // good until an entity is next added, changed in kind or removed
	Brains(yield func(Entity, *Brain) bool)
	Remove(e Entity)
}

// Brain is the component of an entity that has a tree. The ECS may move it; the tree stays where it is.
type Brain struct{ Tree runtime.Machine }

// Self is a tree's context. It holds the entity's id, and no pointer to a component.
type Self struct {
	World  World
	Entity Entity
}

// Body finds the component where it is now.
func (s Self) Body() *Body { return s.World.Body(s.Entity) }

// NewBrain starts a tree for an entity that already has its Body.
func NewBrain(w World, e Entity) Brain {
	tree := NewWalker(Self{World: w, Entity: e})
	tree.Seed(uint64(e))
	tree.Start()
	return Brain{Tree: tree}
}

// Think is the system. It ticks every tree, and then removes the entities whose trees have ended.
func Think(w World, dt time.Duration) {
	var ended []Entity
	for e, brain := range w.Brains {
		if brain.Tree.Tick(dt) != runtime.Running {
			ended = append(ended, e)
		}
	}
	for _, e := range ended {
		w.Remove(e)
	}
}
