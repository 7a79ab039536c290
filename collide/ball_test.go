package collide

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/dev/alloctest"
)

func (b *batch) withRadius(radius float32) *batch {
	legs := b.legs()
	legs.Radius, legs.Widest = new(ecs.Column), radius
	for row := range legs.N {
		legs.Radius[row] = radius
	}
	return b
}

func TestEachMeetsABallWhereItShould(t *testing.T) {
	cube, card := Box(vec{-1, -1, -1}, vec{1, 1, 1}), Box(vec{-1, -1, 0}, vec{1, 1, 0})
	slab := Tiles(mgl32.Vec2{}, 1, 8, 2, func(column, row int) bool { return row == 0 || column == 7 })
	gate := Tiles(mgl32.Vec2{}, 0.8, 3, 1, func(column, _ int) bool { return column != 1 })
	ridge := HeightField(vec{0, 1, 0}, 3, 3, []float32{0, 4, 0, 0, 4, 0})
	spike := HeightField(vec{-1, 0, -1}, 1, 3, []float32{0, 0, 0, 0, 9, 0, 0, 0, 0})
	doubled, plank := Placed(cube, mgl32.HomogRotate3DY(mgl32.DegToRad(90)).Mul4(mgl32.Scale3D(2, 2, 2))), Placed(cube, mgl32.Scale3D(4, 0.1, 1))
	// The radius is 0.5, so most of these are triangles with the sides 0.3, 0.4 and 0.5.
	for _, c := range []struct {
		name                     string
		collider                 Collider
		from, to, centre, normal vec
		sunk                     float32
	}{
		{"plane", Plane(vec{0, 1, 0}, vec{0, 9, 0}), vec{0, 2, 0}, vec{4, -2, 0}, vec{0.5, 1.5, 0}, vec{0, 1, 0}, 0},
		{"plane, sunk", Plane(vec{}, vec{0, 1, 0}), vec{0, 0.2, 0}, vec{1, 0.1, 0}, vec{0, 0.2, 0}, vec{0, 1, 0}, 0.3},
		{"plane, sunk and leaving", Plane(vec{}, vec{0, 1, 0}), vec{0, 0.2, 0}, vec{1, 0.3, 0}, vec{1, 0.3, 0}, vec{}, 0},
		{"plane, from behind", Plane(vec{}, vec{0, 1, 0}), vec{0, -0.1, 0}, vec{0, -2, 0}, vec{0, -2, 0}, vec{}, 0},
		{"box", cube, vec{-3, 0, 0}, vec{-1.4, 0, 0}, vec{-1.5, 0, 0}, vec{-1, 0, 0}, 0},
		{"box, at an edge", cube, vec{1.3, 9, 0}, vec{1.3, -9, 0}, vec{1.3, 1.4, 0}, vec{0.6, 0.8, 0}, 0},
		{"box, at a corner", cube, vec{1.18, 9, 1.24}, vec{1.18, -9, 1.24}, vec{1.18, 1.4, 1.24}, vec{0.36, 0.8, 0.48}, 0},
		{"box, past a corner", cube, vec{1.4, 9, 1.4}, vec{1.4, -9, 1.4}, vec{1.4, -9, 1.4}, vec{}, 0},
		{"box, from its face", cube, vec{0, 1, 0}, vec{0, 0, 0}, vec{0, 1, 0}, vec{0, 1, 0}, 0.5},
		{"box, from inside", cube, vec{0, 0.9, 0}, vec{0, -3, 0}, vec{0, -3, 0}, vec{}, 0},
		{"card, in its plane", card, vec{1.3, 3, 0}, vec{1.3, -3, 0}, vec{1.3, 1.4, 0}, vec{0.6, 0.8, 0}, 0},
		{"sphere", Sphere(vec{1, 0, 0}, 4.5), vec{4, 9, 0}, vec{4, -9, 0}, vec{4, 4, 0}, vec{0.6, 0.8, 0}, 0},
		{"sphere, sunk", Sphere(vec{}, 1), vec{0, 1.1, 0}, vec{0, 1.05, 0}, vec{0, 1.1, 0}, vec{0, 1, 0}, 0.4},
		{"tiles, onto a seam", slab, vec{1, 2, 0}, vec{3, 1, 0}, vec{2, 1.5, 0}, vec{0, 1, 0}, 0},
		{"tiles, along the seams", slab, vec{0.5, 1.5001, 0}, vec{9, 1.5001, 0}, vec{6.5, 1.5001, 0}, vec{-1, 0, 0}, 0},
		{"tiles, sunk and leaving", slab, vec{0.5, 1.1, 0}, vec{5, 1.2, 0}, vec{5, 1.2, 0}, vec{}, 0},
		{"tiles, at a corner", slab, vec{9, 2.3, 0}, vec{-9, 2.3, 0}, vec{8.4, 2.3, 0}, vec{0.8, 0.6, 0}, 0},
		{"tiles, from inside", slab, vec{0.5, 0.5, 0}, vec{5, 0.5, 0}, vec{5, 0.5, 0}, vec{}, 0},
		{"tiles, a narrow gap", gate, vec{1.1, 9, 0}, vec{1.1, -9, 0}, vec{1.1, 1.2, 0}, vec{0.6, 0.8, 0}, 0},
		{"field, on a slope", ridge, vec{0, 3, 1}, vec{6, 3, 1}, vec{0.875, 3, 1}, vec{-0.8, 0.6, 0}, 0},
		{"field, at a ridge", ridge, vec{6, 5.4, 1}, vec{0, 5.4, 1}, vec{3.3, 5.4, 1}, vec{0.6, 0.8, 0}, 0},
		{"field, at a peak", spike, vec{0.18, 19, 0.24}, vec{0.18, 0, 0.24}, vec{0.18, 9.4, 0.24}, vec{0.36, 0.8, 0.48}, 0},
		{"field, at a cliff", ridge, vec{2, -20, 9}, vec{2, -20, -9}, vec{2, -20, 3.5}, vec{0, 0, 1}, 0},
		{"field, at a cliff's corner", ridge, vec{-0.3, -20, -9}, vec{-0.3, -20, 9}, vec{-0.3, -20, -0.4}, vec{-0.6, 0, -0.8}, 0},
		{"field, from underground", ridge, vec{3, 0, 1}, vec{3, 9, 1}, vec{3, 9, 1}, vec{}, 0},
		{"placed, at an edge", doubled, vec{2.3, 9, 0}, vec{2.3, -9, 0}, vec{2.3, 2.4, 0}, vec{0.6, 0.8, 0}, 0},
		{"placed, sunk", doubled, vec{0, 2.1, 0}, vec{0, 2, 0}, vec{0, 2.1, 0}, vec{0, 1, 0}, 0.4},
		{"stretched, on top", plank, vec{0, 1, 0}, vec{2, 0.2, 0}, vec{1, 0.6, 0}, vec{0, 1, 0}, 0},
		{"stretched, at its end", plank, vec{9, 0, 0}, vec{-9, 0, 0}, vec{4.5, 0, 0}, vec{1, 0, 0}, 0},
	} {
		b := newBatch([2]vec{c.from, c.to}).withRadius(0.5)
		c.collider.Sweep(&b.Moves)
		centre, normal, sunk := b.to.Vec(0).Array(), b.normal.Vec(0).Array(), b.legs().Sunk(0)
		if !(centre.Sub(c.centre).Len() < 1e-5 && normal.Sub(c.normal).Len() < 1e-5 && mgl32.Abs(sunk-c.sunk) < 1e-5) {
			t.Errorf("%s: got %v with the normal %v, sunk by %v; want %v, %v and %v", c.name, centre, normal, sunk, c.centre, c.normal, c.sunk)
		}
	}
}

func TestWildBallsGiveNoWildHits(t *testing.T) {
	random, numbers := rand.New(rand.NewPCG(1, 1)), []float32{0, 1e-30, 1e-15, 0.5, 1, 2, 32, 1e9, 1e15}
	ends, colliders := make([][2]vec, 300), samples()
	colliders["shrunk"], colliders["stretched"] = Placed(colliders["box"], mgl32.Scale3D(1e-3, 1e-3, 1e-3)), Placed(colliders["sphere"], mgl32.Scale3D(1, 9, 1))
	for _, radius := range numbers {
		for i := range 6 * len(ends) {
			ends[i/6][i/3%2][i%3] = numbers[random.IntN(len(numbers))] * float32(1-2*random.IntN(2))
		}
		for name, c := range colliders {
			b := newBatch(ends...).withRadius(radius)
			c.Sweep(&b.Moves)
			for row, move := range ends {
				point, n, sunk := b.to.Vec(row), b.normal.Vec(row).Length(), b.legs().Sunk(row)
				if !(point.Length() < 2e15) || n != 0 && !(mgl32.Abs(n-1) < 1e-5 && sunk >= 0 && sunk <= 1.001*radius+1e-4+1e-5*point.Length()) {
					t.Fatalf("%s, radius %v: %v ends at %v, sunk by %v, with a normal of length %v", name, radius, move, point, sunk, n)
				}
			}
		}
	}
}

func TestAHugeBallAsksAboutFewTilesAndOnlyInTheGrid(t *testing.T) {
	asked := 0
	grid := Tiles(mgl32.Vec2{}, 1, mostTiles, mostTiles, func(column, row int) bool {
		if asked++; min(column, row) < 0 || max(column, row) >= mostTiles {
			t.Fatalf("it asked about %d, %d", column, row)
		}
		return false
	})
	grid.Sweep(&newBatch([2]vec{{-5, 10, 0}, {5, -10, 0}}).withRadius(1e9).Moves)
	if asked == 0 || asked > 2000 {
		t.Errorf("it asked about %d tiles", asked)
	}
}

func TestSweepingBallsDoesNotAllocate(t *testing.T) {
	for name, c := range samples() {
		b := rain(1, 1, 4).withRadius(0.2)
		if count := alloctest.Count(func() func() { return func() { b.open(); c.Sweep(&b.Moves) } }); count != 0 || !b.legs().AnyHit {
			t.Errorf("%s: %d allocations, and any hit is %v", name, count, b.legs().AnyHit)
		}
	}
}
