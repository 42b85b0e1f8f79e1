package view

import (
	"fmt"
	"slices"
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
	if selected.Tree != nil {
		v.drawTree(selected.Tree, 70)
	}

	awake, all := g.World.Census()
	y := Height - 150.0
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

// drawTree outlines any tree, with its active states lit.
func (v *View) drawTree(tree runtime.Machine, y float64) {
	shape, leaves := trace.Describe(tree).Shape, runtime.Paths(tree)
	v.write(shape.Name, xy(panelLeft, y), 15, text.AlignStart, white)
	for _, state := range shape.States[1:] { // the heading stands for the root
		y += rowHeight
		names := strings.Split(state.Path, ".")
		x, tint, dot := panelLeft+16*float64(len(names)), grey, steel
		if slices.ContainsFunc(leaves, func(leaf string) bool { return strings.HasPrefix(leaf+".", state.Path+".") }) {
			tint, dot = gold, gold
		}
		if slices.Contains(leaves, state.Path) {
			v.box(panelLeft-6, y-rowHeight/2, panelRight-panelLeft+12, rowHeight, fade(gold, 0.15))
		}
		v.round(v.disc, xy(x-11, y), 3, dot)
		v.write(names[len(names)-1], xy(x, y), 14, text.AlignStart, tint)
	}
}
