package view

import (
	"math"
	"time"

	"github.com/stgen/stgen/examples/arena/game"
)

func (v *View) drawWorld(w *game.World) {
	for _, nest := range w.Nests {
		v.round(v.glow, nest, 95, fade(green, 0.11))
	}
	if threat := w.Boss.Threat; threat.Radius > 0 {
		v.round(v.disc, threat.At, threat.Radius, fade(red, 0.08))
		v.round(v.disc, threat.At, threat.Radius*threat.Progress, fade(red, 0.16))
		v.round(v.ring, threat.At, threat.Radius, fade(red, 0.8))
	}
	v.drawFireflies(w.Fireflies)
	for i := range w.Guards {
		v.drawGuard(&w.Guards[i])
	}
	v.drawBoss(&w.Boss)
	v.drawPlayer(w.Player)
	for _, shot := range w.Shots {
		v.round(v.glow, shot.Pos, 20, red)
		v.stretch(v.disc, shot.Pos, xy(7, 3), game.Vec{}.AngleTo(shot.Velocity), white)
	}
	for _, blast := range w.Blasts {
		v.round(v.glow, blast.At, 1.6*blast.Radius, fade(red, 1-blast.Progress))
		v.round(v.ring, blast.At, blast.Radius*(1+0.2*blast.Progress), fade(white, 1-blast.Progress))
	}
}

func (v *View) drawGuard(g *game.Guard) {
	tint, facing := violet, g.Facing
	switch g.Mood {
	case game.Alert:
		tint = red
	case game.Dazed:
		tint, facing = grey, 5*v.seconds
	}
	v.round(v.glow, g.Pos, 44, fade(tint, 0.4))
	if g.Archer {
		v.round(v.disc, g.Pos, game.GuardRadius, tint)
		v.stretch(v.dart, g.Pos, xy(9, 7), facing, night)
	} else {
		v.stretch(v.dart, g.Pos, xy(game.GuardRadius+5, game.GuardRadius), facing, tint)
	}
}

// drawBoss takes its colour from the mind, and its gait from the legs.
func (v *View) drawBoss(b *game.Boss) {
	tint := violet
	switch {
	case b.Mind.In(game.BossMindStateDead):
		tint = steel
	case b.Mind.In(game.BossMindStateAliveMindStagger):
		tint = white
	case b.Health <= game.BossHealth/2:
		tint = red
	}
	size, span, stride := game.BossRadius*(1+0.5*b.Altitude), 1.0, 0.0
	switch {
	case b.Mind.In(game.BossMindStateAliveLegsGaitWalk):
		stride = 0.2 * math.Sin((b.Pos.X+b.Pos.Y)/7)
	case b.Mind.In(game.BossMindStateAliveLegsGaitBuckled), b.Mind.In(game.BossMindStateDead):
		span = 0.65
	}
	part := func(angle, distance float64) game.Vec { return b.Pos.Add(game.Polar(b.Facing+angle, distance*size)) }

	v.round(v.glow, b.Pos, 4*size, fade(tint, 0.45))
	for _, side := range []float64{-1, 1} {
		for leg := range 4 {
			stride = -stride
			angle := side * (0.75 + 0.5*float64(leg) + side*stride)
			knee, foot := part(angle, 1.4*span), part(angle+side*0.25*(float64(leg)-1.5), 2.2*span)
			v.limb(b.Pos, knee, 5.5, tint)
			v.limb(knee, foot, 3.5, tint)
			v.round(v.disc, knee, 3.5, tint)
		}
	}
	v.stretch(v.disc, part(math.Pi, 0.45), xy(0.9*size, 0.72*size), b.Facing, tint)
	v.stretch(v.disc, part(math.Pi, 0.45), xy(0.82*size, 0.64*size), b.Facing, slate)
	v.stretch(v.dart, part(math.Pi, 0.55), xy(0.4*size, 0.3*size), b.Facing+math.Pi, tint)
	v.round(v.disc, part(0, 0.55), 0.45*size, tint)
	v.round(v.disc, part(-0.25, 0.75), 0.11*size, night)
	v.round(v.disc, part(0.25, 0.75), 0.11*size, night)
}

func (v *View) drawPlayer(p game.Player) {
	tint := white
	if p.Safe/(125*time.Millisecond)%2 == 1 {
		tint = red
	}
	v.round(v.glow, p.Pos, 130, fade(gold, 0.3))
	v.round(v.disc, p.Pos, game.PlayerRadius+3, night)
	v.round(v.disc, p.Pos, game.PlayerRadius, tint)
}

// drawMarker puts ticks around the selected agent.
func (v *View) drawMarker(selected game.Agent) {
	for i := range 4 {
		angle := math.Pi/2*float64(i) + v.seconds
		v.stretch(v.dart, selected.Body.Pos.Add(game.Polar(angle, selected.Radius+16)), xy(6, 5), angle+math.Pi, white)
	}
}
