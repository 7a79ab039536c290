package main

import (
	"embed"
	"image"
	"math"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/examples/internal/shell"
	"github.com/anime/anime/gpu"
)

//go:embed game.anime
var files embed.FS

const (
	altitude    = 1.6 // metres
	speed       = 6   // metres a second
	turnRate    = 2.4 // radians a second
	reach       = 0.9 // metres
	fieldRadius = 12  // metres
	popEvent    = 1   // $popped in game.anime
)

type game struct {
	world    *anime.World
	renderer *gpu.Renderer
	frame    anime.Frame
	pop      *anime.Effect
	scenery  *scenery
	backdrop backdrop

	position, balloon mgl32.Vec3
	heading           float32 // radians anticlockwise from +X, seen from above
	balloons, score   int
	steered           bool
}

func newGame() (*game, error) {
	library, err := anime.Load(files, "game.anime")
	if err != nil {
		return nil, err
	}
	exhaust, err := library.Effect("exhaust")
	if err != nil {
		return nil, err
	}
	g := &game{
		world:    anime.NewWorld(anime.Config{}),
		position: mgl32.Vec3{-7, altitude, -3}, heading: -1.6, balloon: mgl32.Vec3{-2, altitude, 1},
	}
	if g.pop, err = library.Effect("pop"); err != nil {
		return nil, err
	}
	g.world.SetCollider(collide.Plane(mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})) // the ground
	g.world.SetWind(mgl32.Vec3{0, 0, -0.8 / 60})                          // metres a tick
	g.world.Spawn(exhaust, anime.SpawnOptions{Follow: func() (mgl32.Mat4, bool) { return g.rocket(), true }})
	if g.scenery, err = newScenery(); err != nil {
		return nil, err
	}
	g.renderer, err = gpu.NewRenderer()
	return g, err
}

// rocket returns the rocket's matrix. Its nose is along +Y, and its nozzle at the origin.
func (g *game) rocket() mgl32.Mat4 {
	return mgl32.Translate3D(g.position.Elem()).Mul4(mgl32.HomogRotate3DY(g.heading)).Mul4(mgl32.HomogRotate3DZ(-math.Pi / 2))
}

func (g *game) Update(dt time.Duration, input shell.Input) error {
	steer := input.Steer
	forward, ahead := g.rocket().Col(1).Vec3(), g.balloon.Sub(g.position)
	g.steered = g.steered || steer != 0
	if !g.steered || g.position.Len() > fieldRadius {
		steer = mgl32.Clamp(forward.Cross(ahead).Y(), -1, 1)
	}
	seconds := float32(dt.Seconds())
	g.heading += steer * turnRate * seconds
	g.position = g.position.Add(forward.Mul(speed * seconds))
	if ahead.Len() < reach {
		g.world.Spawn(g.pop, anime.SpawnOptions{Position: g.balloon})
		g.balloons++
		g.balloon = mgl32.Rotate3DY(2.4 * float32(g.balloons)).Mul3x1(mgl32.Vec3{-6, altitude, 1})
	}

	g.world.Update(dt)
	for _, event := range g.world.Events() {
		if event.Number == popEvent {
			g.score++ // and play a sound at event.Position
		}
	}
	return nil
}

func (g *game) Title() string { return "Rocket: " + strconv.Itoa(g.score) }

func (g *game) Close() { g.renderer.Close() }

func camera(size image.Point) anime.View {
	return anime.View{
		View:       mgl32.LookAtV(mgl32.Vec3{0, 8, 14}, mgl32.Vec3{0, 0.5, 0}, mgl32.Vec3{0, 1, 0}),
		Projection: mgl32.Perspective(0.7, float32(max(size.X, 1))/float32(max(size.Y, 1)), 0.5, 200),
	}
}

func (g *game) Draw(size image.Point) error {
	view := camera(size)
	// Solid things go first, so that their depth can hide sprites.
	g.scenery.draw(size, view.Projection.Mul4(view.View), g.world.Lights(), g.rocket(), g.balloon)
	g.world.Collect(&g.frame, view)
	return g.renderer.DrawWith(&g.frame, g.backdrop.capture(size))
}
