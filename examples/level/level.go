package main

import (
	"embed"
	"errors"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
)

//go:embed level.anime
var files embed.FS

// The torches stand on a square grid, from the origin along +X and +Z.
const (
	rows        = 100
	spacing     = 6   // metres
	torchHeight = 1.7 // metres
	middle      = (rows - 1) * spacing / 2
)

const (
	eyeHeight = 3.6  // metres
	stride    = 0.07 // metres a tick
	turnRate  = 0.02 // radians a tick
)

// A walker is all of the game's own state, which it must save and restore beside the world's.
type walker struct {
	tick     int
	position mgl32.Vec3
	heading  float32 // radians anticlockwise from -Z, seen from above
}

// matrix has the walker's feet at its origin, looking along -Z.
func (w *walker) matrix() mgl32.Mat4 {
	return mgl32.Translate3D(w.position.Elem()).Mul4(mgl32.HomogRotate3DY(w.heading))
}

// wisp weaves ahead of the walker.
func (w *walker) wisp() (mgl32.Mat4, bool) {
	sin, cos := math.Sincos(float64(w.tick) / 22)
	return w.matrix().Mul4(mgl32.Translate3D(float32(1.9*sin), float32(2.3+1.2*sin*cos), -9)), true
}

type level struct {
	world  *anime.World
	walker walker
	wisp   anime.Handle
}

func newLevel() (*level, error) {
	library, err := anime.Load(files, "level.anime")
	if err != nil {
		return nil, err
	}
	torch, err := library.Effect("torch")
	if err != nil {
		return nil, err
	}
	wisp, err := library.Effect("wisp")
	if err != nil {
		return nil, err
	}
	l := &level{world: anime.NewWorld(anime.Config{}), walker: walker{position: mgl32.Vec3{middle, 0, middle + 60}}}
	l.world.SetCollider(collide.Plane(mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}))
	l.world.SetWind(mgl32.Vec3{0.7 / 60, 0, 0}) // metres a tick
	// The viewer is set before the torches are spawned, so that the far ones start asleep.
	l.world.SetViewers(l.walker.position)
	for i := range rows * rows {
		place := mgl32.Vec3{float32(i % rows * spacing), torchHeight, float32(i / rows * spacing)}
		h := l.world.Spawn(torch, anime.SpawnOptions{Position: place})
		if err := errors.Join(h.Err(), h.SetColor("fire", fireAt(place))); err != nil {
			return nil, err
		}
	}
	l.wisp = l.world.Spawn(wisp, anime.SpawnOptions{Follow: l.walker.wisp, Priority: 1})
	return l, l.wisp.Err()
}

// fireAt lays rings of blue and of violet among the orange torches.
func fireAt(place mgl32.Vec3) color.Color {
	orange, blue, violet := color.NRGBA{255, 130, 45, 255}, color.NRGBA{50, 150, 255, 255}, color.NRGBA{170, 80, 255, 255}
	rings := [...]color.NRGBA{orange, orange, blue, orange, orange, violet}
	return rings[int(place.Sub(mgl32.Vec3{middle, 0, middle}).Len()/12)%len(rings)]
}

// step runs one tick. What it does depends only on the state and on steer, so it can be run again.
func (l *level) step(steer float32) {
	w := &l.walker
	forward, home := w.matrix().Col(2).Vec3().Mul(-1), mgl32.Vec3{middle, 0, middle}.Sub(w.position)
	if home.Len() > middle-30 {
		steer = float32(math.Copysign(1, float64(forward.Cross(home).Y())))
	}
	w.tick++
	w.heading += steer * turnRate
	w.position = w.position.Add(forward.Mul(stride))
	l.world.SetViewers(w.position)
	l.world.Step()
}
