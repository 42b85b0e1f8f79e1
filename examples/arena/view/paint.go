package view

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/stgen/stgen/examples/arena/game"
)

var (
	night  = color.NRGBA{10, 14, 26, 255}
	slate  = color.NRGBA{18, 24, 40, 255}
	steel  = color.NRGBA{46, 57, 84, 255}
	grey   = color.NRGBA{134, 147, 175, 255}
	white  = color.NRGBA{238, 242, 250, 255}
	green  = color.NRGBA{84, 224, 160, 255}
	gold   = color.NRGBA{255, 196, 80, 255}
	blue   = color.NRGBA{84, 120, 230, 255}
	violet = color.NRGBA{176, 128, 255, 255}
	red    = color.NRGBA{255, 84, 112, 255}
)

func fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A) * min(max(opacity, 0), 1))
	return c
}

// A sprite is a white shape, which is tinted and scaled as it is drawn. The game has no image files.
type sprite struct {
	image *ebiten.Image
	blend ebiten.Blend
}

// newSprite draws a shape, which gives the opacity at each x and y from -1 to 1.
func newSprite(size int, blend ebiten.Blend, shape func(x, y float64) float64) sprite {
	pixels := image.NewAlpha(image.Rect(0, 0, size, size))
	unit := func(i int) float64 { return float64(2*i+1)/float64(size) - 1 }
	for i := range pixels.Pix {
		pixels.Pix[i] = uint8(255 * min(max(shape(unit(i%size), unit(i/size)), 0), 1))
	}
	return sprite{ebiten.NewImageFromImage(pixels), blend}
}

const sparkSize = 16

// painter draws shapes and text on the screen.
type painter struct {
	screen                             *ebiten.Image
	font                               *text.GoTextFaceSource
	spark, glow, disc, ring, dart, rod sprite
}

func newPainter(font *text.GoTextFaceSource) painter {
	over, add := ebiten.BlendSourceOver, ebiten.BlendLighter
	halo := func(x, y float64) float64 { return math.Pow(max(0, 1-math.Hypot(x, y)), 2) }
	return painter{
		font:  font,
		spark: newSprite(sparkSize, add, func(x, y float64) float64 { return 0.3*halo(x, y) + math.Exp(-24*(x*x+y*y)) }),
		glow:  newSprite(128, add, halo),
		disc:  newSprite(128, over, func(x, y float64) float64 { return 40 * (0.99 - math.Hypot(x, y)) }),
		ring:  newSprite(256, over, func(x, y float64) float64 { return 1.5 - 90*math.Abs(0.98-math.Hypot(x, y)) }),
		rod:   newSprite(8, over, func(x, y float64) float64 { return 2.5 * min(0.875-math.Abs(y), 1.2-math.Abs(x)) }),
		dart: newSprite(64, over, func(x, y float64) float64 {
			return 24 * min(0.5*(0.98-x)-math.Abs(y), x+0.35+0.6*math.Abs(y))
		}),
	}
}

// stretch draws a sprite with these half-sizes, turned by an angle.
func (p *painter) stretch(s sprite, at, half game.Vec, angle float64, tint color.NRGBA) {
	middle := float64(s.image.Bounds().Dx()) / 2
	options := ebiten.DrawImageOptions{Blend: s.blend, Filter: ebiten.FilterLinear}
	options.GeoM.Translate(-middle, -middle)
	options.GeoM.Scale(half.X/middle, half.Y/middle)
	options.GeoM.Rotate(angle)
	options.GeoM.Translate(at.X, at.Y)
	opacity := float32(tint.A) / 255
	options.ColorScale.Scale(float32(tint.R)/255, float32(tint.G)/255, float32(tint.B)/255, 1)
	options.ColorScale.ScaleAlpha(opacity)
	p.screen.DrawImage(s.image, &options)
}

func (p *painter) round(s sprite, at game.Vec, radius float64, tint color.NRGBA) {
	p.stretch(s, at, xy(radius, radius), 0, tint)
}

func (p *painter) limb(from, to game.Vec, width float64, tint color.NRGBA) {
	p.stretch(p.rod, from.Add(to).Scale(0.5), xy(from.Dist(to)/2+1, 0.7*width), from.AngleTo(to), tint)
}

func (p *painter) box(x, y, width, height float64, tint color.NRGBA) {
	vector.FillRect(p.screen, float32(x), float32(y), float32(width), float32(height), tint, false)
}

// write draws a line of text, whose middle is at the height at.Y.
func (p *painter) write(line string, at game.Vec, size float64, align text.Align, tint color.NRGBA) {
	options := text.DrawOptions{LayoutOptions: text.LayoutOptions{PrimaryAlign: align, SecondaryAlign: text.AlignCenter}}
	options.GeoM.Translate(at.X, at.Y)
	options.ColorScale.ScaleWithColor(tint)
	text.Draw(p.screen, line, &text.GoTextFace{Source: p.font, Size: size}, &options)
}

func xy(x, y float64) game.Vec { return game.Vec{X: x, Y: y} }
