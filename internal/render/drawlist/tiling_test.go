package drawlist

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
)

// addStrip adds a straight tiled ribbon that runs up the Y axis, with a unit between its knots.
func addStrip(c *Contents, sprites int, repeatsPerPiece float32) {
	c.Camera, c.Materials = NewCamera(mgl32.Ident4(), mgl32.Ortho(-9, 9, -9, 9, -9, 9)), []material.Material{{Ribbon: true, Tiled: true}}
	c.Knots = append(c.Knots, Knot{Instance: Separator})
	for i := range sprites {
		in := Instance{Position: mgl32.Vec3{0, float32(i)}, Size: [2]float32{1, 1}}
		in.SetIndex(len(c.Knots))
		c.Knots = append(c.Knots, Knot{Instance: uint32(len(c.Instances)), Along: float32(i*Pieces) * repeatsPerPiece})
		c.Instances = append(c.Instances, in)
	}
	c.Knots = append(c.Knots, Knot{Instance: Separator})
	c.SetNotPlainCount(len(c.Instances))
}

func TestAPicturesCutsAreCappedEvenly(t *testing.T) {
	for _, test := range []struct {
		sprites         int
		repeatsPerPiece float32
		wantTiles       int
	}{
		{1999, 250, 6}, {1999, -250, 6}, {1999, 6, 6}, {1999, 7, 6}, {129, 64, 64}, {9000, 250, 2}, {9000, 2, 2},
	} {
		var c Contents
		addStrip(&c, test.sprites, test.repeatsPerPiece)
		addStrip(&c, 2, 2) // This modest ribbon must lose nothing.
		tiles := map[QuadRef]int{}
		for _, ref := range c.Quads() {
			tiles[QuadRef{Instance: ref.Instance, Piece: ref.Piece}]++
		}
		if len(tiles) != test.sprites*Pieces || len(c.Quads()) > 2*len(tiles)+SpareCuts {
			t.Errorf("%+v: %d quads for %d pieces", test, len(c.Quads()), len(tiles))
		}
		for ref, got := range tiles {
			want := test.wantTiles
			if int(ref.Instance) == test.sprites {
				want = 2
			}
			if got != want {
				t.Fatalf("%+v: piece %+v has %d quads, want %d", test, ref, got, want)
			}
		}
	}
}

func TestACappedRibbonHasNoGapOrSeam(t *testing.T) {
	var c Contents
	addStrip(&c, 1999, 20.25)
	corners := expanded(&c, len(c.Quads()))
	if want := 6 * Pieces * 1998; len(c.Quads()) != want {
		t.Fatalf("%d quads, want %d", len(c.Quads()), want)
	}
	for i := 4; i < len(corners); i += 4 {
		end, start := corners[i-4], corners[i+2]
		if !(end.Position.Sub(start.Position).Len() < 1e-3) || math.Remainder(float64(end.UV[1]-start.UV[1]), 1) != 0 {
			t.Fatalf("quad %d starts at %+v, and the one before ends at %+v", i/4, start, end)
		}
	}
}
