package anime_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/alloctest"
	"github.com/anime/anime/internal/dev/enginetest"
)

func collected(t *testing.T, text string, config anime.Config) *anime.Frame {
	w, frame := anime.NewWorld(config), new(anime.Frame)
	w.Spawn(enginetest.FirstEffect(t, text), anime.SpawnOptions{})
	w.Step()
	w.Collect(frame, anime.View2D(100, 100))
	return frame
}

func TestAMaterialDescribesItsShading(t *testing.T) {
	frame := collected(t, `gradient g { 0:"#f00" 1:"#00f" } anime a { tex "builtin:glow" size 1 amb screen lit 0.5 fog 0.25 erode 0.125 edge "#ff0" ramp g fill shader 4
		scroll 0.25,0.125 mask { tex "builtin:noise" times 2,3 warp 0.5 } script { W1 } }`, anime.Config{})
	g := geometryOf(frame)
	m := g.Materials[g.Faces[0].Material]
	want := anime.Shading{
		Lit: 0.5, Fog: 0.25, Erodes: true, Erode: 0.125, Edge: mgl32.Vec4{1, 1, 0, 1}, Fill: true, HasShader: true, Shader: 4, Warp: 0.5, Mask: m.Shading.Mask, Ramp: m.Shading.Ramp,
		Tiling: anime.Tiling{Scroll: mgl32.Vec2{0.25, 0.125}, Times: mgl32.Vec2{1, 1}}, MaskTiling: anime.Tiling{Times: mgl32.Vec2{2, 3}},
	}
	if m.Shading != want || want.Mask.Rect.Dx() != 256 || want.Ramp.RGBAAt(51, 0).R != 204 || want.Tiling.Offset(1e9+1) != (mgl32.Vec2{0.75, 0.125}) {
		t.Errorf("got %+v", m.Shading)
	}
	if m.Mode != anime.BlendScreen || m.Blend != anime.BlendAdd || frame.Quad(0).Blend != anime.BlendAdd {
		t.Errorf("the mode is %v, and the blend %v", m.Mode, m.Blend)
	}
}

func TestEachMeshIsInOneRangeAtItsPlace(t *testing.T) {
	frame := collected(t, `anime main { script { @far @quad @near @above @quad2 W1 } }
		anime far   { mesh "builtin:cube" size 2 script { P1,0,-1 W1 } }
		anime quad  { tex "builtin:glow" size 1 script { W1 } }
		anime near  { mesh "builtin:cube" size 2 script { P2,0,1 W1 } }
		anime above { mesh "builtin:ring" size 8,1 layer 1 script { P3,4,0 W1 } }
		anime quad2 { tex "builtin:glow" size 1 layer 2 script { W1 } }`, anime.Config{YDown: true})
	g := &anime.Geometry{Detailed: true}
	var order []float32
	for first := range frame.Len() {
		frame.Geometry(g, first, first+1)
		for before := range 2 {
			for _, m := range g.Meshes {
				if m.Before == before {
					order = append(order, m.Matrix.Col(3).X())
				}
			}
			if before == 0 {
				order = append(order, 0)
			}
		}
	}
	// The ring is alone on its layer, so a blank quad follows it.
	if want := []float32{1, 0, 2, 3, 0, 0}; !slices.Equal(order, want) {
		t.Errorf("got %v, want %v", order, want)
	}
	if allocations := alloctest.Count(func() func() { return func() { frame.Geometry(g, 0, frame.Len()) } }); allocations != 0 {
		t.Errorf("%d allocations", allocations)
	}
	ring := g.Meshes[2]
	shape := g.Materials[ring.Material].Mesh
	for i, position := range shape.Positions {
		v := shape.UVs[i].Y()
		at := mgl32.TransformCoordinate(position.Mul(1-ring.Inset*v), ring.Matrix).Sub(mgl32.Vec3{3, -4, 0})
		if up := ring.NormalMatrix.Mul3x1(shape.Normals[i]).Normalize(); mgl32.Abs(at.Len()-(4-v)) > 1e-4 || up != (mgl32.Vec3{0, -1, 0}) {
			t.Fatalf("the vertex with a V of %v is %v from the centre, and faces %v", v, at, up)
		}
	}
}
