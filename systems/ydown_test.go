package systems_test

import (
	"image"
	"math"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/effects"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/raster"
	"github.com/anime/anime/systems"
)

// A hand gives a y-up game's numbers as a game of that sign would: 1 for y-up, and -1 for y-down.
type hand float32

func (h hand) vec(x, y, z float32) mgl32.Vec3 { return mgl32.Vec3{x, float32(h) * y, z} }

func (h hand) of(v mgl32.Vec3) mgl32.Vec3 { return h.vec(v.Elem()) }

func (h hand) flip() mgl32.Mat4 { return mgl32.Scale3D(1, float32(h), 1) }

func (h hand) matrix(m mgl32.Mat4) mgl32.Mat4 { return h.flip().Mul4(m).Mul4(h.flip()) }

// A record is all that a game got from a world, in y-up terms.
type record struct {
	quads    []anime.Quad
	corners  []anime.Corner
	matrices []mgl32.Mat4
	points   []mgl32.Vec3
}

// playAs plays an effect with everything that takes or gives a position.
func playAs(t *testing.T, h hand, effect *anime.Effect, way int) (got record) {
	w := anime.NewWorld(anime.Config{YDown: h < 0, Workers: 1})
	w.SetCollider(collide.All(collide.Plane(h.vec(0, 0.5, 0), h.vec(0.1, 1, 0)), collide.Sphere(h.vec(1.5, 2, 0), 0.7)))
	matrix, target := h.matrix(mgl32.Translate3D(0, 1, 0)), h.vec(3, 4, 1)
	options := anime.SpawnOptions{Position: h.vec(0.5, 1, 0), Scale: 1.5, Target: &target}
	switch way {
	case 1:
		options.Direction, options.PreScript = h.vec(1, 2, 0.5), &anime.PreScript{Pos: h.vec(0, 0.4, 0), Speed: h.vec(0, 0.01, 0)}
		w.AddSystem(func(b systems.Batch) {
			got.points = append(got.points, h.of(b.Transforms[0].Position), h.of(b.Transforms[0].Speed))
			b.Transforms[0].Speed = b.Transforms[0].Speed.Add(h.vec(0, 0.001, 0))
		})
	case 2:
		options.Matrix = &matrix
	}
	handle := w.Spawn(effect, options)
	if handle.Err() != nil {
		t.Fatal(handle.Err())
	}
	views := []anime.View{
		{View: mgl32.LookAtV(mgl32.Vec3{3, 4, 9}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}).Mul4(h.flip()), Projection: mgl32.Perspective(1, 1, 0.1, 99)},
		{View: h.flip().Mul4(mgl32.HomogRotate3DZ(0.4)).Mul4(h.flip()), Projection: mgl32.Ortho(-5, 5, -5, 5, -99, 99).Mul4(h.flip()),
			Planar: true, Tilt: 0.6, SortByY: true, Cull: true, PixelSnap: image.Pt(500, 500)},
	}
	var frame anime.Frame
	var geometry anime.Geometry
	for i := range 40 {
		matrix = h.matrix(mgl32.Translate3D(0, 1+float32(i)/50, 0).Mul4(mgl32.HomogRotate3D(float32(i)/30, mgl32.Vec3{0.6, 0, 0.8})))
		switch i {
		case 10:
			if err := handle.Emit(effect, h.vec(-1, 2, 0), h.vec(1, 1, 0)); err != nil {
				t.Fatal(err)
			}
		case 20:
			handle.SetTarget(h.vec(-2, 3, 0))
		case 25:
			w.Shift(h.vec(0, 0.5, 0))
			w.SetViewers(h.vec(0, 3, 0))
		case 30:
			handle.Teleport(matrix)
		}
		w.Update(27 * time.Millisecond)
		for _, event := range w.Events() {
			got.points = append(got.points, h.of(event.Position))
		}
		for _, light := range w.Lights() {
			got.points = append(got.points, h.of(light.Position))
		}
		if i%8 != 7 {
			continue
		}
		lo, hi, _ := handle.Bounds()
		if h < 0 {
			lo[1], hi[1] = hi[1], lo[1]
		}
		got.points = append(got.points, h.of(lo), h.of(hi))
		w.Collect(&frame, views[i/8%2])
		frame.Geometry(&geometry, frame.Len()/3, frame.Len())
		got.matrices = append(got.matrices, frame.ViewProjection().Mul4(h.flip()))
		for _, corner := range geometry.Corners {
			corner.Position = h.of(corner.Position)
			got.corners = append(got.corners, corner)
		}
		for j := range frame.Len() {
			quad := frame.Quad(j)
			for k, corner := range quad.Corners {
				quad.Corners[k] = h.of(corner)
			}
			got.quads = append(got.quads, quad)
		}
	}
	return got
}

func galleryEffects(t *testing.T) (all []*anime.Effect) {
	library, err := effects.Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range effects.Names() {
		effect, err := library.Effect(name)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, effect)
	}
	return all
}

func TestAYDownWorldMirrorsTheGalleryExactly(t *testing.T) {
	for _, effect := range galleryEffects(t) {
		for way := range 3 {
			up, down := playAs(t, 1, effect, way), playAs(t, -1, effect, way)
			for what, same := range map[string]bool{
				"quads": slices.Equal(up.quads, down.quads), "geometry": slices.Equal(up.corners, down.corners),
				"matrices": slices.Equal(up.matrices, down.matrices), "events, lights, bounds or batches": slices.Equal(up.points, down.points),
			} {
				if !same || len(up.quads) == 0 {
					t.Errorf("%s, started in way %d: the %s differ, with %d quads", effect.Name(), way, what, len(up.quads))
				}
			}
		}
	}
}

func TestTheGalleryIsUprightInAYDownPicture(t *testing.T) {
	var rasteriser raster.Rasteriser
	for _, effect := range galleryEffects(t) {
		picture := func(h hand, at mgl32.Vec3, projection mgl32.Mat4) []byte {
			w, frame, img := anime.NewWorld(anime.Config{YDown: h < 0}), new(anime.Frame), image.NewRGBA(image.Rect(0, 0, 64, 64))
			w.Spawn(effect, anime.SpawnOptions{Position: at, Scale: 12, Prewarm: time.Second / 5})
			w.Collect(frame, anime.View{Projection: projection, Tilt: 0.5})
			rasteriser.Draw(img, (*drawlist.List)(frame).Contents())
			return img.Pix
		}
		up, down := picture(1, mgl32.Vec3{32, -48}, mgl32.Ortho(0, 64, -64, 0, -1<<16, 1<<16)), picture(-1, mgl32.Vec3{32, 48}, anime.View2D(64, 64).Projection)
		if !slices.Equal(up, down) {
			t.Errorf("%s is drawn differently", effect.Name())
		}
	}
}

func effectOf(t *testing.T, text string) *anime.Effect {
	t.Helper()
	library, err := anime.Load(fstest.MapFS{"a.anime": {Data: []byte(text)}}, "a.anime")
	if err != nil {
		t.Fatal(err)
	}
	effect, err := library.Effect(library.Names()[0])
	if err != nil {
		t.Fatal(err)
	}
	return effect
}

func TestWhereThingsEndUpInAYDownWorld(t *testing.T) {
	clockwise := mgl32.Translate3D(100, 200, 0).Mul4(mgl32.HomogRotate3DZ(math.Pi / 2))
	for name, c := range map[string]struct {
		script  string
		options anime.SpawnOptions
		want    mgl32.Vec3
	}{
		"up is up":         {script: "M3,10,2", want: mgl32.Vec3{103, 190, 2}},
		"K is a floor":     {script: "P0,30,0 (99 G0,-1,0 K0,5 W1)", want: mgl32.Vec3{100, 195, 0}},
		"it lands on tile": {script: "(99 G0,-1,0 !land W1)", want: mgl32.Vec3{100, 240, 0}},
		"up off the tile":  {script: "(99 G0,-1,0 !land W1) @chip EE", want: mgl32.Vec3{100, 233, 0}},
		"the target":       {script: "(5 ~!toward 1 W1)", options: anime.SpawnOptions{Target: &mgl32.Vec3{7, 8, 9}}, want: mgl32.Vec3{7, 8, 9}},
		"a direction":      {script: "M0,10,0", options: anime.SpawnOptions{Direction: mgl32.Vec3{0, 1, 0}}, want: mgl32.Vec3{100, 210, 0}},
		"a matrix":         {script: "M0,10,0", options: anime.SpawnOptions{Matrix: &clockwise}, want: mgl32.Vec3{110, 200, 0}},
		"a PreScript":      {script: "W1", options: anime.SpawnOptions{PreScript: &anime.PreScript{Pos: mgl32.Vec3{0, 5, 0}}}, want: mgl32.Vec3{100, 205, 0}},
	} {
		w := anime.NewWorld(anime.Config{YDown: true})
		w.SetCollider(collide.Tiles(mgl32.Vec2{}, 16, 20, 20, func(_, row int) bool { return row == 15 }))
		c.options.Position = mgl32.Vec3{100, 200, 0}
		handle := w.Spawn(effectOf(t, `anime a { tex "builtin:glow" size 2 script { `+c.script+` N1 F5 W1 } }
			anime chip { tex "builtin:glow" size 2 script { M0,7,0 N1 F5 W1 } }`), c.options)
		for i := 0; i < 99 && len(w.Events()) == 0; i++ {
			w.Step()
		}
		var frame anime.Frame
		if w.Collect(&frame, anime.View2D(640, 360)); frame.Len() != 1 {
			t.Fatalf("%s: %d quads", name, frame.Len())
		}
		for what, got := range map[string]mgl32.Vec3{
			"event": w.Events()[0].Position, "light": w.Lights()[0].Position, "quad": frame.Quad(0).Corners[0].Add(mgl32.Vec3{1, 1, 0}),
		} {
			if got.Sub(c.want).Len() > 0.01 {
				t.Errorf("%s: the %s is at %v, want %v", name, what, got, c.want)
			}
		}
		if lo, hi, _ := handle.Bounds(); lo.Y() > c.want.Y() || hi.Y() < c.want.Y() {
			t.Errorf("%s: the bounds are %v to %v", name, lo, hi)
		}
	}
}

// A slash that is aimed any way in the plane must keep its left on its left.
func TestAimingIn2DOnlyTurns(t *testing.T) {
	for _, aim := range []mgl32.Vec3{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0.6, 0.8}, {-1e-9, 1}, {1e-4, 1}} {
		w := anime.NewWorld(anime.Config{YDown: true})
		w.Spawn(effectOf(t, `anime a { script { M1,2,3 N1 } }`), anime.SpawnOptions{Direction: aim})
		w.Step()
		if got, want := w.Events()[0].Position, aim.Mul(2).Add(mgl32.Vec3{-aim.Y(), aim.X(), 3}); got.Sub(want).Len() > 1e-3 {
			t.Errorf("aimed at %v, it went to %v, want %v", aim, got, want)
		}
	}
}
