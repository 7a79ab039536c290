package main

import (
	"fmt"
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/examples/internal/shell"
	"github.com/anime/anime/gpu"
)

const tickTime = time.Second / 60

// night is a low moon, and a fog that is complete a little before the torches sleep.
var night = anime.Lighting{
	Ambient: mgl32.Vec3{0.09, 0.11, 0.19}, Sun: mgl32.Vec3{0.16, 0.20, 0.30}, SunDirection: mgl32.Vec3{-0.7, 0.5, 0.3},
	FogColor: mgl32.Vec3{0.15, 0.19, 0.28}, FogStart: 2, FogEnd: 66,
}

type game struct {
	*level
	history history
	// unspent is the time since the last tick.
	unspent time.Duration

	renderer *gpu.Renderer
	frame    anime.Frame
	scenery  *scenery
	panel    *panel
}

func newGame() (g *game, err error) {
	g = new(game)
	if g.level, err = newLevel(); err != nil {
		return nil, err
	}
	if g.scenery, err = newScenery(); err != nil {
		return nil, err
	}
	if g.panel, err = newPanel(); err != nil {
		return nil, err
	}
	g.renderer, err = gpu.NewRenderer()
	return g, err
}

func (g *game) Update(dt time.Duration, input shell.Input) error {
	g.unspent += dt
	ticks := int(g.unspent / tickTime)
	g.unspent %= tickTime
	if input.Space {
		return g.history.back(g.level, ticks)
	}
	for range ticks {
		if err := g.history.forward(g.level, input.Steer); err != nil {
			return err
		}
	}
	return nil
}

func (g *game) Draw(size image.Point) error {
	// The scenery and the sprites take one Lighting, so that the smoke, the mist and the fog belong to the place.
	lighting := night
	lighting.Lights = g.world.Lights()
	view := anime.View{
		View:       mgl32.HomogRotate3DX(0.2).Mul4(mgl32.Translate3D(0, -eyeHeight, 0)).Mul4(g.walker.matrix().Inv()),
		Projection: mgl32.Perspective(0.8, float32(max(size.X, 1))/float32(max(size.Y, 1)), 0.3, 300),
		Cull:       true,
		Lighting:   &lighting,
	}
	g.scenery.light(lighting.Lights, g.wisp)
	g.scenery.draw(size, view)
	g.world.Collect(&g.frame, view)
	if err := g.renderer.Draw(&g.frame); err != nil {
		return err
	}
	stats := g.world.Stats()
	g.panel.draw(size,
		fmt.Sprintf("effects %6d   awake %5d", stats.Effects, stats.Effects-stats.Asleep),
		fmt.Sprintf("sprites %6d   drawn %5d", stats.Live, stats.Drawn),
		fmt.Sprintf("tick    %6d   saved %5d", g.walker.tick, g.walker.tick-g.history.oldest),
	)
	return nil
}

func (g *game) Title() string { return "Level: the arrows steer, and the space bar rewinds" }

func (g *game) Close() { g.renderer.Close() }
