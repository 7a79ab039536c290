package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestAloneItWinsCoinsUnderATurningCamera(t *testing.T) {
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	arrivals, stopped := 0, 0
	for range 660 {
		frozen := g.frozen > 0
		if err := g.Update(); err != nil {
			t.Fatal(err)
		}
		if frozen {
			if stopped++; len(g.world.Events()) > 0 {
				t.Fatalf("on tick %d a hit-stop has events", g.ticks)
			}
		}
		camera := g.camera()
		for _, event := range g.world.Events() {
			arrivals++
			x, y := camera.Apply(float64(event.Position.X()), float64(event.Position.Y()))
			if miss := counter.Sub(mgl32.Vec2{float32(x), float32(y)}).Len(); miss > 20 {
				t.Fatalf("on tick %d a coin arrived %v pixels from the counter", g.ticks, miss)
			}
		}
	}
	if g.coins < 30 || g.coins != arrivals || g.turn < 1 || stopped == 0 {
		t.Errorf("%d coins were counted of %d, with the camera turned by %v, and %d updates of hit-stop", g.coins, arrivals, g.turn, stopped)
	}
}
