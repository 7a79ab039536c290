//go:build linux

// Command anime times this engine's fountain, for ../run to compare with the other engines'.
package main

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

// These must match the constants in ../harness.h, which explains them.
const (
	birthsPerTick = 1638
	lifeInTicks   = 60
)

const fountain = `
anime fountain { script { (L @drop,%d W1) } }
anime drop {
    tex "builtin:smoke"  texdev 8,4  n_anime 30  size 50  amb %s
    script { Ar S-20..20,80..120,-20..20 (%d %s Z2,2 V-2,-2,-2 An W1) EE }
}`

// A scene is a variant of the fountain.
type scene struct{ blend, forces string }

var scenes = map[string]scene{
	"plain":  {"add", "G0,-3,0"},
	"sorted": {"alpha", "G0,-3,0"},
	"white":  {"add", "G-2..2,-5..-1,-2..2"},
	"curl":   {"add", "G0,-3,0 !noise 1,300,0.02"},
}

var view = anime.View{
	View:       mgl32.LookAtV(mgl32.Vec3{3000, 2000, 6000}, mgl32.Vec3{0, 800, 0}, mgl32.Vec3{0, 1, 0}),
	Projection: mgl32.Perspective(1, 16.0/9, 10, 100_000),
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 || scenes[os.Args[1]] == (scene{}) {
		log.Fatal("usage: anime plain|sorted|white|curl")
	}
	world, err := scenes[os.Args[1]].start()
	if err != nil {
		log.Fatal(err)
	}
	frame := new(anime.Frame)
	tick := func() {
		world.Step()
		world.Collect(frame, view)
	}
	measure(tick, frame)
}

func (s scene) start() (*anime.World, error) {
	source := fmt.Appendf(nil, fountain, birthsPerTick, s.blend, lifeInTicks, s.forces)
	library, err := anime.Load(fstest.MapFS{"fountain.anime": {Data: source}}, "fountain.anime")
	if err != nil {
		return nil, err
	}
	effect, err := library.Effect("fountain")
	if err != nil {
		return nil, err
	}
	world := anime.NewWorld(anime.Config{Workers: 1, Seed: 1})
	return world, world.Spawn(effect, anime.SpawnOptions{}).Err()
}
