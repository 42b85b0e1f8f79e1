package main

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/stgen/stgen/examples/arena/game"
)

var buttons = map[ebiten.Key]string{
	ebiten.KeyEnter:  game.ButtonStart,
	ebiten.KeySpace:  game.ButtonThrow,
	ebiten.KeyP:      game.ButtonPause,
	ebiten.KeyEscape: game.ButtonPause,
	ebiten.KeyF:      game.ButtonSave,
	ebiten.KeyL:      game.ButtonLoad,
	ebiten.KeyQ:      game.ButtonQuit,
}

func (a *app) readKeys() {
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		if button, ok := buttons[key]; ok {
			a.game.Press(button)
		}
	}
	a.game.Stick = game.Vec{
		X: held(ebiten.KeyD, ebiten.KeyArrowRight) - held(ebiten.KeyA, ebiten.KeyArrowLeft),
		Y: held(ebiten.KeyS, ebiten.KeyArrowDown) - held(ebiten.KeyW, ebiten.KeyArrowUp),
	}
}

// held is 1 if any of the keys is down.
func held(keys ...ebiten.Key) float64 {
	if slices.ContainsFunc(keys, ebiten.IsKeyPressed) {
		return 1
	}
	return 0
}

// click is the place in the arena that has just been clicked.
func click() (place game.Vec, ok bool) {
	x, y := ebiten.CursorPosition()
	return game.Vec{X: float64(x), Y: float64(y)}, x < game.Width && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
}
