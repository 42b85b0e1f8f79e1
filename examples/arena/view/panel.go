package view

import (
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/stgen/stgen/examples/arena/game"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

const (
	panelWidth = 280
	panelLeft  = game.Width + 22
	panelRight = Width - 22
	rowHeight  = 20
)

func (v *View) drawPanel(g *game.Game, selected game.Agent) {
	v.box(game.Width, 0, panelWidth, Height, slate)
	v.box(game.Width, 0, 1, Height, steel)
	v.write(selected.Name, xy(panelLeft, 32), 22, text.AlignStart, white)
	y := 70.0
	for _, tree := range selected.Trees {
		y = v.drawTree(tree, y) + 14
	}

	awake, all := g.World.Census()
	y = Height - 150
	v.box(panelLeft, y-20, panelRight-panelLeft, 1, steel)
	for _, row := range [][2]string{
		{"Flow", g.Flow.State().String()},
		{"Trees awake", fmt.Sprintf("%d of %d", awake, all)},
		{},
		{"Move", "WASD or arrows"},
		{"Throw the flock", "Space"},
		{"Pause, save, load", "P, F, L"},
		{"See a creature's tree", "Click it"},
	} {
		v.write(row[0], xy(panelLeft, y), 13, text.AlignStart, grey)
		v.write(row[1], xy(panelRight, y), 13, text.AlignEnd, white)
		y += rowHeight
	}
}

// drawTree outlines any tree, with its active path lit, and returns the y below it.
func (v *View) drawTree(tree runtime.Machine, y float64) float64 {
	shape, active := trace.Describe(tree).Shape, runtime.Path(tree)
	v.write(shape.Name, xy(panelLeft, y), 15, text.AlignStart, white)
	for _, state := range shape.States[1:] { // the heading stands for the root
		y += rowHeight
		names := strings.Split(state.Path, ".")
		x, tint, dot := panelLeft+16*float64(len(names)), grey, steel
		if strings.HasPrefix(active+".", state.Path+".") {
			tint, dot = gold, gold
		}
		if state.Path == active {
			v.box(panelLeft-6, y-rowHeight/2, panelRight-panelLeft+12, rowHeight, fade(gold, 0.15))
		}
		v.round(v.disc, xy(x-11, y), 3, dot)
		v.write(names[len(names)-1], xy(x, y), 14, text.AlignStart, tint)
	}
	return y + rowHeight
}
