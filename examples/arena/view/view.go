// Package view draws the game. It reads the trees' states, and changes nothing.
//
// It belongs to an example, and is no part of stgen's API: any release may change it.
package view

import (
	"bytes"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/stgen/stgen/examples/arena/game"
)

// The size of the screen: the arena, and a panel beside it.
const (
	Width  = game.Width + panelWidth
	Height = game.Height
)

// View draws a game.
type View struct {
	painter
	seconds float64         // for what twinkles, even in a pause
	corners []ebiten.Vertex // of the fireflies, kept to be used again
	indices []uint32
}

// New loads the font and makes the sprites.
func New() (*View, error) {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(gomedium.TTF))
	if err != nil {
		return nil, fmt.Errorf("reading the font: %w", err)
	}
	return &View{painter: newPainter(font)}, nil
}

// Draw draws one frame, with the selected agent's trees in the panel.
func (v *View) Draw(screen *ebiten.Image, g *game.Game, selected game.Agent) {
	v.screen, v.seconds = screen, float64(ebiten.Tick())/float64(ebiten.TPS())
	screen.Fill(night)
	v.drawWorld(g.World)
	v.drawMarker(selected)
	if !g.Flow.In(game.FlowStateMenu) {
		v.drawHealth(g.World)
	}
	v.drawBanner(g)
	v.drawPanel(g, selected)
}
