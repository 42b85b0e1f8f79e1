package view

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/stgen/stgen/examples/arena/game"
)

// banners says what each state of the flow shows: a title, and lines below it. The last line has the keys.
var banners = map[game.FlowState][]string{
	game.FlowStateMenu: {
		"Arena",
		"Gather fireflies with your lantern, and throw them at the spider.",
		"A big flock staggers it. Keep out of the red.",
		"Enter: start      L: load",
	},
	game.FlowStateLoading:  {"Loading", "One moment"},
	game.FlowStateOverWon:  {"The spider falls", "Enter: play again      Q: menu"},
	game.FlowStateOverLost: {"Your lantern is out", "Enter: play again      L: load      Q: menu"},
}

func (v *View) drawBanner(g *game.Game) {
	const middle = game.Width / 2
	if lines, ok := banners[g.Flow.State()]; ok {
		height := 96 + 28*float64(len(lines)-1)
		top := (Height - height) / 2
		v.box(middle-290, top, 580, height, fade(slate, 0.9))
		v.box(middle-290, top, 580, 2, gold)
		v.write(lines[0], xy(middle, top+42), 38, text.AlignCenter, white)
		last := len(lines) - 1
		for i, line := range lines[1:last] {
			v.write(line, xy(middle, top+86+24*float64(i)), 16, text.AlignCenter, grey)
		}
		v.write(lines[last], xy(middle, top+height-30), 16, text.AlignCenter, gold)
	}
	const bottom = Height
	if g.Flow.In(game.FlowStateMatchPaused) { // a strip, which leaves the creatures in view to be clicked
		v.box(0, bottom-44, game.Width, 44, fade(slate, 0.92))
		v.box(0, bottom-44, game.Width, 2, gold)
		v.write("Paused", xy(22, bottom-21), 22, text.AlignStart, white)
		v.write("P: resume      F: save      L: load      Q: menu", xy(game.Width-22, bottom-21), 16, text.AlignEnd, gold)
	}
	if g.Notice != "" {
		width, _ := text.Measure(g.Notice, &text.GoTextFace{Source: v.font, Size: 15}, 0)
		v.box(14, 46, width+20, 30, steel)
		v.write(g.Notice, xy(24, 61), 15, text.AlignStart, white)
	}
}

func (v *View) drawHealth(w *game.World) {
	const left, width = game.Width/2 - 200, 400
	v.box(left, 20, width, 8, steel)
	v.box(left, 20, width*float64(max(0, w.Boss.Health))/game.BossHealth, 8, red)
	v.box(left+width/2-1, 20, 2, 8, night) // where the second phase begins
	v.write("Spider", xy(left-12, 24), 14, text.AlignEnd, grey)
	v.write("You", xy(22, 24), 14, text.AlignStart, grey)
	for i := range game.PlayerHealth {
		tint := steel
		if i < w.Player.Health {
			tint = white
		}
		v.round(v.disc, xy(64+18*float64(i), 24), 6, tint)
	}
	v.write(fmt.Sprint("Flock ", w.Player.Flock), xy(game.Width-20, 24), 16, text.AlignEnd, gold)
}
