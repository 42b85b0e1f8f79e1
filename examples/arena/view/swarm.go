package view

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stgen/stgen/examples/arena/game"
)

// drawFireflies colours each by its state. They go in one call, since thousands of calls are slow in a browser.
func (v *View) drawFireflies(fireflies []game.Firefly) {
	v.corners, v.indices = v.corners[:0], v.indices[:0]
	for i := range fireflies {
		switch f := &fireflies[i]; {
		case f.Mind.In(game.FireflyMindStateIdle):
			v.addSpark(f.Pos, xy(5, 0), 5, fade(green, 0.55+0.35*math.Sin(v.seconds*2+f.Quirk*100)))
		case f.Mind.In(game.FireflyMindStateSwarmDart):
			v.addSpark(f.Pos, game.Polar(f.Facing, 22), 5, gold)
		case f.Mind.In(game.FireflyMindStateSwarm):
			v.addSpark(f.Pos, xy(6, 0), 6, fade(gold, 0.85))
		default:
			v.addSpark(f.Pos, xy(5, 0), 5, fade(blue, 0.6))
		}
	}
	options := ebiten.DrawTrianglesOptions{Blend: v.spark.blend, Filter: ebiten.FilterLinear}
	v.screen.DrawTriangles32(v.corners, v.indices, v.spark.image, &options)
}

// addSpark adds a rectangle, given its middle, and half of its length and of its width.
func (v *View) addSpark(at, along game.Vec, width float64, tint color.NRGBA) {
	first := uint32(len(v.corners))
	v.indices = append(v.indices, first, first+1, first+2, first+1, first+2, first+3)
	across := xy(-along.Y, along.X).Scale(width / along.Len())
	for _, corner := range [...]game.Vec{xy(-1, -1), xy(1, -1), xy(-1, 1), xy(1, 1)} {
		place := at.Add(along.Scale(corner.X)).Add(across.Scale(corner.Y))
		v.corners = append(v.corners, ebiten.Vertex{
			DstX: float32(place.X), DstY: float32(place.Y),
			SrcX: float32(corner.X+1) * sparkSize / 2, SrcY: float32(corner.Y+1) * sparkSize / 2,
			ColorR: float32(tint.R) / 255, ColorG: float32(tint.G) / 255, ColorB: float32(tint.B) / 255, ColorA: float32(tint.A) / 255,
		})
	}
}
