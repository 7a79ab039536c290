package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

// A scene says how to film one effect.
type scene struct {
	// The camera looks down by pitch degrees at target, where the picture covers span units from top to bottom.
	target      mgl32.Vec3
	span, pitch float32
	// yaw carries the camera round the target, from +Z toward +X.
	yaw float32
	// floor is the radius of the patch of ground, if there is one.
	floor float32
	// side and back are the distances to the walls toward +X and -Z, or 0 for no wall. Sprites collide with the walls and the ground.
	side, back float32
	weather    weather
	// unsliced lets sprites show through the ground, as the demo does.
	unsliced bool
	// aim is the direction of the effect's +Y, if that isn't up.
	aim mgl32.Vec3
	// wind is the world's, in units a tick.
	wind mgl32.Vec3
	// pixels asks for a flat view with sprites snapped to whole units.
	pixels bool

	// The film skips some ticks, then takes a picture every stride ticks.
	skip, ticks, stride int
	// restart restarts the effect with the same seed after each length of the film, while the sprites of the last start die out.
	// That makes the film of a continuous effect loop without a jump.
	restart bool
	// Stopping an effect cuts off its trails, so restart doesn't suit an effect that has them. Its film loops by doing the emitter's
	// job instead: it starts the animation named child at intervals of every ticks, with seeds that repeat.
	child string
	every int
	// dissolve is how many ticks at the end fade into those before the start, for a film that can't loop exactly.
	dissolve int

	// copies, if set, starts one copy of the effect with each of these options.
	copies []anime.SpawnOptions
	// game steers each effect before a tick. progress goes from 0 to 1 in the course of the film.
	game func(effect anime.Handle, progress float64)
}

const fieldOfView = 30 * math.Pi / 180

// distance is from the eye to the target.
func (s scene) distance() float32 { return s.span / 2 / float32(math.Tan(fieldOfView/2)) }

func (s scene) view(size image.Point) anime.View {
	if s.pixels {
		half := s.span / 2
		return anime.View{View: mgl32.Ident4(), Projection: mgl32.Ortho2D(-half, half, -half, half), PixelSnap: image.Pt(int(s.span), int(s.span))}
	}
	distance := s.distance()
	eye := s.target.Add(mgl32.Rotate3DY(mgl32.DegToRad(s.yaw)).Mul3(mgl32.Rotate3DX(mgl32.DegToRad(-s.pitch))).Mul3x1(mgl32.Vec3{0, 0, distance}))
	return anime.View{
		View:       mgl32.LookAtV(eye, s.target, mgl32.Vec3{0, 1, 0}),
		Projection: mgl32.Perspective(fieldOfView, float32(size.X)/float32(size.Y), distance/10, distance*10),
	}
}

func (s scene) film(c *camera, effect *anime.Effect, size image.Point) ([]*image.RGBA, error) {
	var (
		pictures []*image.RGBA
		playing  []anime.Handle
	)
	world := anime.NewWorld(anime.Config{Workers: 1})
	world.SetCollider(s.collider())
	world.SetWind(s.wind)
	for tick := range s.skip + s.ticks {
		playing = append(playing, s.start(world, effect, tick, playing)...)
		if s.game != nil {
			for _, handle := range playing {
				s.game(handle, float64(tick%s.ticks)/float64(s.ticks))
			}
		}
		world.Step()
		if tick < s.skip-s.dissolve || (tick-s.skip)%s.stride != 0 {
			continue
		}
		picture, err := c.shoot(s, world, size)
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, picture)
	}
	return closeLoop(pictures, s.dissolve/s.stride), nil
}

// start returns the effects that begin on a tick. It first stops any that they replace.
func (s scene) start(world *anime.World, effect *anime.Effect, tick int, playing []anime.Handle) (started []anime.Handle) {
	switch {
	case s.child != "":
		if tick%s.every == 0 {
			started = append(started, world.Spawn(effect, anime.SpawnOptions{Seed: uint64(1 + tick%s.ticks)}))
		}
	case tick == 0 || s.restart && tick%s.ticks == 0:
		for _, handle := range playing {
			handle.Stop()
		}
		if s.copies == nil {
			started = append(started, world.Spawn(effect, anime.SpawnOptions{Seed: 1, Direction: s.aim}))
		}
		for _, options := range s.copies {
			started = append(started, world.Spawn(effect, options))
		}
	}
	return started
}

// closeLoop takes off the first n pictures, and fades the last n into them.
func closeLoop(pictures []*image.RGBA, n int) []*image.RGBA {
	for i, early := range pictures[:n] {
		late := pictures[len(pictures)-n+i]
		for j := range late.Pix {
			late.Pix[j] = uint8((int(late.Pix[j])*(n-i) + int(early.Pix[j])*(i+1)) / (n + 1))
		}
	}
	return pictures[n:]
}
