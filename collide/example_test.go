package collide_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
)

// A shelf is a level surface that stops what falls on it. A game would cast a ray in its physics engine instead.
type shelf struct{ height float32 }

func (s shelf) Sweep(moves *collide.Moves) {
	for i := range moves.Len() {
		if from, to := moves.At(i); from.Y() >= s.height && to.Y() < s.height {
			share := (from.Y() - s.height) / (from.Y() - to.Y())
			moves.Hit(i, from.Add(to.Sub(from).Mul(share)), mgl32.Vec3{0, 1, 0})
		}
	}
}

func ExampleCollider() {
	files := fstest.MapFS{"drop.anime": {Data: []byte("anime drop { script { P0,5,0 S1,-2,0 (60 !land W1) N1 } }")}}
	library, err := anime.Load(files, "drop.anime")
	if err != nil {
		log.Fatal(err)
	}
	drop, err := library.Effect("drop")
	if err != nil {
		log.Fatal(err)
	}

	world := anime.NewWorld(anime.Config{})
	world.SetCollider(collide.All(shelf{height: 2}, collide.Plane(mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})))
	for handle := world.Spawn(drop, anime.SpawnOptions{}); handle.Alive(); {
		world.Step()
		for _, event := range world.Events() {
			fmt.Printf("landed at %.2f\n", event.Position)
		}
	}
	// Output: landed at [1.50 2.00 0.00]
}

func ExamplePlaced() {
	files := fstest.MapFS{"chip.anime": {Data: []byte("anime chip { script { (120 G0,-0.01,0 !bounce 0 W1) N1 } }")}}
	library, err := anime.Load(files, "chip.anime")
	if err != nil {
		log.Fatal(err)
	}
	chip, err := library.Effect("chip")
	if err != nil {
		log.Fatal(err)
	}

	world := anime.NewWorld(anime.Config{})
	var height float32
	for handle := world.Spawn(chip, anime.SpawnOptions{}); handle.Alive(); height = min(height+0.1, 3) {
		// The shelf knows nothing of motion. It stays at 0 in its own coordinates, and the matrix raises it.
		world.SetCollider(collide.Placed(shelf{}, mgl32.Translate3D(0, height, 0)))
		world.Step()
		for _, event := range world.Events() {
			fmt.Printf("lifted to %.2f\n", event.Position)
		}
	}
	// Output: lifted to [0.00 3.00 0.00]
}
