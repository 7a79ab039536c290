package mesh

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/dev/proptest"
)

// checkCovers triangulates an anticlockwise outline from each side of each axis.
// Triangles cover it exactly if none is flipped and their areas add up to its own.
func checkCovers(t rapid.TB, outline [][2]float32) {
	for _, axes := range [][2]affine.Vec{
		{{X: 1}, {Y: 1}}, {{Y: 1}, {X: 1}}, {{Y: 1}, {Z: 1}}, {{Z: 1}, {Y: 1}}, {{Z: 1}, {X: 1}}, {{X: 1}, {Z: 1}},
	} {
		var points []affine.Vec
		var want float32
		for i, p := range outline {
			next := outline[(i+1)%len(outline)]
			points, want = append(points, axes[0].Scaled(p[0]).Along(axes[1], p[1])), want+p[0]*next[1]-p[1]*next[0]
		}
		got, ok := new(earClipper).triangulate(points, faceNormal(points))
		if !ok || len(got) != len(points)-2 {
			t.Fatalf("%v gives %d triangles", outline, len(got))
		}
		for _, c := range got {
			twiceArea := points[c[1]].Sub(points[c[0]]).Cross(points[c[2]].Sub(points[c[0]])).Dot(axes[0].Cross(axes[1]))
			if want -= twiceArea; twiceArea < 0 {
				t.Fatalf("triangle %v of %v is flipped", c, outline)
			}
		}
		if want != 0 {
			t.Fatalf("the triangles of %v miss an area of %v", outline, want/2)
		}
	}
}

func TestAwkwardPolygons(t *testing.T) {
	for name, outline := range map[string][][2]float32{
		"dart":            {{0, 0}, {2, 1}, {4, 0}, {2, 4}},
		"L":               {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}},
		"corners in line": {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}},
		"repeated corner": {{0, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}},
		"keyhole":         {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}},
		"spiral":          {{0, 0}, {5, 0}, {5, 5}, {0, 5}, {0, 2}, {3, 2}, {3, 3}, {1, 3}, {1, 4}, {4, 4}, {4, 1}, {0, 1}},
		"no area":         {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			for i := range outline {
				checkCovers(t, slices.Concat(outline[i:], outline[:i]))
			}
		})
	}
}

func TestStars(t *testing.T) {
	proptest.Seed(t, 200)
	rapid.Check(t, func(t *rapid.T) {
		radii := rapid.SliceOfN(rapid.Float64Range(30, 300), 3, 60).Draw(t, "radii")
		var outline [][2]float32
		for i, r := range radii {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(radii)))
			outline = append(outline, [2]float32{float32(math.Round(r * cos)), float32(math.Round(r * sin))})
		}
		checkCovers(t, outline)
	})
}

// Small whole numbers put many corners in line, and some in the same place.
func TestSkylines(t *testing.T) {
	proptest.Seed(t, 200)
	rapid.Check(t, func(t *rapid.T) {
		heights := rapid.SliceOfN(rapid.IntRange(1, 4), 1, 12).Draw(t, "heights")
		outline := [][2]float32{{0, 0}, {float32(len(heights)), 0}}
		for x, height := range slices.Backward(heights) {
			outline = append(outline, [2]float32{float32(x + 1), float32(height)}, [2]float32{float32(x), float32(height)})
		}
		first := rapid.IntRange(0, len(outline)-1).Draw(t, "first")
		checkCovers(t, slices.Concat(outline[first:], outline[:first]))
	})
}
