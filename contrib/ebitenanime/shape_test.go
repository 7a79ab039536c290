package ebitenanime

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/dev/swatches"
)

func TestWhichMeshesAreClosed(t *testing.T) {
	for name, want := range map[string]bool{"cube": true, "rock": true, "sphere": true, "tube": false, "ring": false} {
		if m, _ := mesh.Builtin(name); newShape(m).closed != want {
			t.Errorf("%s: closed is %v", name, !want)
		}
	}
	// Beside a cube stands a smaller one whose normals point inward.
	cube, _ := mesh.Builtin("cube")
	pair := &mesh.Mesh{Vertices: slices.Clone(cube.Vertices), Indices: slices.Clone(cube.Indices)}
	for _, v := range cube.Vertices {
		pair.Vertices = append(pair.Vertices, mesh.Vertex{Position: v.Position.Mul(0.5).Add(mgl32.Vec3{2}), Normal: v.Normal.Mul(-1)})
	}
	for _, index := range cube.Indices {
		pair.Indices = append(pair.Indices, index+uint32(len(cube.Vertices)))
	}
	if newShape(pair).closed {
		t.Error("a surface that is inside out counts as closed")
	}
}

func TestASolidsInsideShowsThroughItsHoles(t *testing.T) {
	// The front face is clear on its left, and so the back face, seen from within, is opaque there.
	frame := frameOf(t, flat, `anime a { mesh "builtin:cube" tex 1 filter nearest size 40 solid script { W1 } }`, blocks(1, 2, color.RGBA{}, red))
	expect(t, "inside", show(shadingRenderer(t), frame), 1, map[image.Point]color.RGBA{{20, 32}: {174, 0, 0, 255}, {44, 32}: {174, 0, 0, 255}})
}

// This holds the faces that are left out, and the side that each shows, to the rasteriser, which tries every face at every pixel.
func TestMeshesOfAnySizeInAnyMirror(t *testing.T) {
	r, light := shadingRenderer(t), &anime.Lighting{Sun: mgl32.Vec3{1, 1, 1}, SunDirection: mgl32.Vec3{1, 2, 3}}
	for _, fields := range []string{`mesh "builtin:rock" solid`, `mesh "builtin:sphere" lit 1`, `mesh "builtin:ring" lit 1`} {
		for _, size := range []string{"3", "-20,9", "14,-14"} {
			for _, mirror := range []float32{1, -1} {
				s := swatches.Swatch{
					Source:      fmt.Sprintf(`anime a { script { @b,30 W9 } } anime b { %s size %s facing tumble script { O5..30 R0..360 V0,-30 W9 } }`, fields, size),
					Perspective: size != "14,-14", Lighting: light,
				}
				world, err := s.World()
				check(t, err)
				view, frame := s.View(), new(anime.Frame)
				view.Projection = mgl32.Scale3D(mirror, 1, 1).Mul4(view.Projection)
				world.Collect(frame, view)
				if err := s.Compare(showSwatch(t, r, &s, frame), swatches.InSoftware(frame)); err != nil {
					t.Errorf("%s of size %s, times %v: %v", fields, size, mirror, err)
				}
			}
		}
	}
}
