package main

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
)

// moonlight is the ambient light, to which the effects' lights are added.
var moonlight = mgl32.Vec3{0.28, 0.35, 0.52}

// twiceProduct multiplies by twice the lighting. Half grey then changes nothing, so lighting can brighten as well as darken.
var twiceProduct = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorDestinationColor, BlendFactorDestinationRGB: ebiten.BlendFactorSourceColor,
	BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
}

// drawFloor draws the floor, lit by the scripts' F lights, and then the actors' shadows.
func (p *painter) drawFloor(screen *ebiten.Image, camera ebiten.GeoM, lights []anime.Light) {
	options := ebiten.DrawImageOptions{GeoM: centred(p.floor, 1)}
	options.GeoM.Concat(camera)
	screen.DrawImage(p.floor, &options)

	p.lighting.Fill(color.RGBA{uint8(128 * moonlight[0]), uint8(128 * moonlight[1]), uint8(128 * moonlight[2]), 255})
	blot := func(x, y, across float64, c mgl32.Vec4) {
		options := ebiten.DrawImageOptions{GeoM: centred(p.glow, across/float64(p.glow.Bounds().Dx())), Filter: ebiten.FilterLinear}
		options.GeoM.Translate(x/zoom, y/zoom)
		options.ColorScale.Scale(c.Elem())
		p.lighting.DrawImage(p.glow, &options)
	}
	for _, light := range lights {
		x, y := camera.Apply(float64(light.Position.X()), float64(light.Position.Y()))
		blot(x, y, 2*float64(light.Radius), light.Color.Mul(0.5).Vec4(0))
	}
	for _, a := range p.standing {
		blot(a.x, a.y, a.picture.shadow, mgl32.Vec4{3: 0.85})
	}
	options = ebiten.DrawImageOptions{Blend: twiceProduct, Filter: ebiten.FilterLinear}
	options.GeoM.Scale(zoom, zoom)
	screen.DrawImage(p.lighting, &options)
}

// lightAt returns the light on an actor. It is brighter than that on the floor, so that the actor stands out.
func lightAt(at mgl32.Vec2, lights []anime.Light) mgl32.Vec3 {
	sum := moonlight.Add(mgl32.Vec3{0.25, 0.25, 0.2})
	for _, light := range lights {
		sum = sum.Add(light.Color.Mul(0.6 * max(1-light.Position.Vec2().Sub(at).Len()/light.Radius, 0)))
	}
	return sum
}
