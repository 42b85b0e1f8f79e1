package game

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/stgen/stgen/runtime/snapshot"
)

const saveVersion = 2

// savedGame has the world's data, and a snapshot of each tree in the order of World.trees.
type savedGame struct {
	Version int
	World   *World
	Trees   []json.RawMessage
}

// Save encodes the match, between frames.
func (w *World) Save() ([]byte, error) {
	// Catching up ticks a tree, which may change the world or send to another. So all do it before any is saved.
	for _, tree := range w.trees {
		w.scheduler.CatchUp(tree)
	}
	saved := savedGame{Version: saveVersion, World: w}
	for _, tree := range w.trees {
		data, err := snapshot.Save(tree, snapshot.Options{})
		if err != nil {
			return nil, err
		}
		saved.Trees = append(saved.Trees, data)
	}
	return json.Marshal(saved)
}

// Load builds a new world, which goes on as the saved one would have.
func Load(data []byte) (*World, error) {
	var saved savedGame
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, fmt.Errorf("the save is damaged: %w", err)
	}
	if saved.World == nil {
		return nil, errors.New("the save holds no world")
	}
	if saved.Version != saveVersion {
		return nil, fmt.Errorf("the save has version %d, and this game reads %d", saved.Version, saveVersion)
	}
	w := saved.World
	w.connect()
	if len(w.trees) != len(saved.Trees) {
		return nil, fmt.Errorf("the save has %d trees, and its world needs %d", len(saved.Trees), len(w.trees))
	}
	for i, tree := range w.trees {
		// Lenient keeps old saves working while the trees are being edited.
		if _, err := snapshot.Restore(tree, saved.Trees[i], snapshot.Options{Lenient: true}); err != nil {
			return nil, err
		}
		w.scheduler.Add(tree)
	}
	return w, nil
}
