package collect_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/asset/mesh"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func lookingFrom(eye, at, up mgl32.Vec3) anime.View {
	return anime.View{View: mgl32.LookAtV(eye, at, up), Projection: mgl32.Perspective(1, 1, 0.1, 100)}
}

// wantAxes checks where the image's right and top point, for a sprite of size 2.
func wantAxes(t *testing.T, what string, q anime.Quad, right, up mgl32.Vec3) {
	t.Helper()
	enginetest.WantNear(t, what+": the right", q.Corners[1].Sub(q.Corners[0]).Mul(0.5), right.Normalize())
	enginetest.WantNear(t, what+": the top", q.Corners[0].Sub(q.Corners[2]).Mul(0.5), up.Normalize())
}

var unitX, unitY, unitZ = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}

func child(fields, script string) string {
	return `anime a { script { @b } } anime b { tex "builtin:glow" size 2 ` + fields + " script { " + script + " } }"
}

func TestFacingsWithAxesOfTheirOwn(t *testing.T) {
	// The eye looks past the sprite, with its head on one side.
	view := lookingFrom(mgl32.Vec3{3, 4, 0}, mgl32.Vec3{0, 0, 2}, mgl32.Vec3{0, 1, 1})
	quarter, mirror := mgl32.HomogRotate3DZ(mgl32.DegToRad(90)), mgl32.Scale3D(-1, 1, 1)
	for _, c := range []struct {
		fields, script string
		matrix         mgl32.Mat4
		right, up      mgl32.Vec3
	}{
		{"facing upright", "W9", mgl32.Ident4(), unitZ.Mul(-1), unitY},
		{"facing upright", "W9", quarter, unitZ.Mul(-1), unitY},
		{"facing upright", "W9", mirror, unitZ, unitY},
		{"facing upright", "R90 W9", mgl32.Ident4(), unitY, unitZ},
		{"facing upright attach", "W9", quarter, unitZ.Mul(-1), unitX.Mul(-1)},
		{"facing upright align", "W9", quarter, unitZ.Mul(-1), unitX.Mul(-1)},
		{"facing eye", "W9", mgl32.Ident4(), unitZ.Mul(-1), mgl32.Vec3{-4, 3, 0}},
		{"facing tumble", "W9", mgl32.Ident4(), unitX, unitY},
		{"facing tumble attach", "W9", quarter, unitY, unitX.Mul(-1)},
		{"flat align", "W9", quarter, unitY, unitX.Mul(-1)},
		{"flat align", "R90 W9", mirror, unitY, unitX},
		{"flat align attach", "R90 W9", mirror, unitY, unitX},
		{"flat align", "S0,1,0 !aim S0,0,0 W9", quarter, unitY, unitX.Mul(-1)},
		{"flat align", "(1 S1,0,0 !aim S0,0,0 W9)", quarter, unitY.Mul(-1), unitX},
		{"facing ground", "W9", quarter, unitX, unitZ.Mul(-1)},
		{"facing ground align", "W9", quarter, unitY, unitZ.Mul(-1)},
		{"facing ground align", "W9", mirror, unitX.Mul(-1), unitZ.Mul(-1)},
	} {
		w, _ := enginetest.Play(t, child(c.fields, c.script), anime.SpawnOptions{Matrix: &c.matrix}, 1)
		wantAxes(t, c.fields+" "+c.script, enginetest.Quads(w, view)[0], c.right, c.up)
	}
}

func TestFacingsWithNoOneAnswerStillShow(t *testing.T) {
	for _, fields := range []string{"facing upright", "facing eye"} {
		w, _ := enginetest.Play(t, child(fields, "W9"), anime.SpawnOptions{}, 1)
		q := enginetest.Quads(w, lookingFrom(unitY, mgl32.Vec3{}, unitZ.Mul(-1)))[0]
		enginetest.WantNear(t, fields+", from above: the right", q.Corners[1].Sub(q.Corners[0]), [3]float32{2, 0, 0})
	}
	w, _ := enginetest.Play(t, child("facing eye", "W9"), anime.SpawnOptions{}, 1)
	wantAxes(t, "in 2D", enginetest.Quads(w, anime.View2D(9, 9))[0], unitX, unitY.Mul(-1))
}

func TestADecalLiesOnTheWallThatWasHit(t *testing.T) {
	w, _ := enginetest.Drop(t, collide.Plane(unitX, unitX.Mul(-1)), `anime a { script { S9,1,0 (L !land W1) @b } }
		anime b { tex "builtin:glow" size 2 facing ground align script { R0..360 W9 } }`, anime.SpawnOptions{})
	enginetest.Steps(w, 2)
	for _, corner := range enginetest.OnlyQuad(t, w).Corners {
		if mgl32.Abs(corner[0]-1) > 1e-3 {
			t.Errorf("a corner is at %v", corner)
		}
	}
}

func TestEachSpriteTumblesAboutAnAxisOfItsOwn(t *testing.T) {
	w, _ := enginetest.Play(t, strings.Replace(child("amb add facing tumble", "R0,90 W9"), "@b", "@b,500", 1), anime.SpawnOptions{}, 1)
	normals := func() (all []mgl32.Vec3) {
		for _, q := range enginetest.Quads(w, anime.View{}) {
			right, up := q.Corners[1].Sub(q.Corners[0]), q.Corners[0].Sub(q.Corners[2])
			if !enginetest.Within([]float32{right.Len(), up.Len(), right.Dot(up)}, []float32{2, 2, 0}, 1e-4) {
				t.Fatalf("a quad is bent: %v", q.Corners)
			}
			all = append(all, right.Cross(up).Mul(0.25))
		}
		return all
	}
	// Over all axes, a quarter turn keeps a third of a direction.
	var mean mgl32.Vec3
	for _, normal := range normals() {
		mean = mean.Add(normal.Mul(1.0 / 500))
	}
	if !enginetest.Within(mean[:], []float32{0, 0, 1.0 / 3}, 0.08) {
		t.Errorf("the mean normal is %v", mean)
	}
	enginetest.Steps(w, 3)
	for _, normal := range normals() {
		enginetest.WantNear(t, "after a whole turn, a normal", normal, unitZ)
	}
}

func TestAPivotIsWhatASpriteTurnsAbout(t *testing.T) {
	w, h := enginetest.Play(t, child("pivot 0,-1", "R90 W9"), anime.SpawnOptions{}, 1)
	q := enginetest.OnlyQuad(t, w)
	enginetest.WantNear(t, "the middle of its bottom edge", q.Corners[2].Add(q.Corners[3]), [3]float32{})
	if lo, _, _ := h.Bounds(); lo[0] > q.Corners[0][0] {
		t.Errorf("its bounds start at %v, and a corner is at %v", lo, q.Corners[0])
	}
}

func TestCrossfadeKeepsTimeWithTheScript(t *testing.T) {
	for script, want := range map[string][]float32{
		"(3 W2 An)":                    {0, 0.5, 1, 1.5, 2, 2},
		"over 6 { ~frame 2 }":          {0, 0.5, 1, 1.5, 2, 2},
		"over 6 { ~frame 2  event 1 }": {0, 0.5, 1, 1.5, 2, 2},
		"frame 2  over 6 { ~frame 0 }": {2, 2, 1, 1, 0, 0},
		"(3 W2 N1 An)":                 {0, 0.5, 1, 1.5, 2, 2},
		"(2 (4 ~Z1 W1) An) W9":         {0, 0.25, 0.5, 0.75, 1, 1.25},
		"(2 (2 N1 W2) An) W9":          {0, 0.25, 0.5, 0.75, 1, 1.25},
		"A2 (L W1 W1 An)":              {2, 2.5, 0, 0.5, 1, 1.5},
		"W1 W1..1$1 (1..1 W2) An W9":   {0, 0.25, 0.5, 0.75, 1, 1},
		"W2 A2 W4 An W9":               {0, 0, 2, 2.25, 2.5, 2.75},
		"(2 W1 An) (L Z1 W1) An W1":    {0, 1, 2, 2, 2, 2},
	} {
		w, _ := enginetest.Play(t, child("texdev 3,1 crossfade", script), anime.SpawnOptions{}, 0)
		var got []float32
		for range want {
			w.Step()
			got = append(got, framePosition(w))
		}
		if !enginetest.Within(got, want, 0.005) {
			t.Errorf("%s shows frames %v, want %v", script, got, want)
		}
	}

	w, _ := enginetest.Play(t, child("texdev 9,1 crossfade", "(9 W1 An)"), anime.SpawnOptions{}, 0)
	w.Update(time.Second / 60)
	for quarter := range 12 {
		if got := framePosition(w); mgl32.Abs(got-float32(quarter)/4) > 0.01 {
			t.Fatalf("after %d quarters of a tick it shows frame %v", quarter, got)
		}
		w.Update(time.Second / 240)
	}
}

// framePosition returns the frame of the one sprite, and how far it has blended into the next.
func framePosition(w *anime.World) float32 {
	var frame anime.Frame
	w.Collect(&frame, anime.View{})
	c := enginetest.ContentsOf(&frame)
	shown, _, fade := c.Materials[c.Instances[0].Material].Frames(c.Instances[0].Frame)
	return float32(shown) + fade
}

// placed returns where the one mesh puts some of its points, or nil if there is none.
func placed(w *anime.World, points ...mgl32.Vec3) (all []mgl32.Vec3) {
	var frame anime.Frame
	w.Collect(&frame, lookingFrom(mgl32.Vec3{9, 0, 0}, mgl32.Vec3{}, unitY))
	if c := enginetest.ContentsOf(&frame); len(c.Instances) == 1 && c.NotPlainCount() == 1 {
		placement := c.Placement(&c.Instances[0])
		for _, p := range points {
			all = append(all, placement.Point(&mesh.Vertex{Position: p}))
		}
	}
	return all
}

func TestMeshesAreSizedAndTurned(t *testing.T) {
	quarter, mirror := mgl32.HomogRotate3DZ(mgl32.DegToRad(90)), mgl32.Scale3D(1, 1, -1)
	for _, c := range []struct {
		fields, script string
		matrix         mgl32.Mat4
		want           [3]mgl32.Vec3
	}{
		{"", "W9", quarter, [3]mgl32.Vec3{{2, 0, 0}, {0, 3, 0}, {0, 0, 2}}},
		{"", "R90 W9", mgl32.Scale3D(2, 2, 2), [3]mgl32.Vec3{{0, 0, -4}, {0, 6, 0}, {4, 0, 0}}},
		{"attach", "W9", quarter, [3]mgl32.Vec3{{0, 2, 0}, {-3, 0, 0}, {0, 0, 2}}},
		{"align", "R90 W9", mirror, [3]mgl32.Vec3{{0, 0, 2}, {0, 3, 0}, {2, 0, 0}}},
		{"facing upright", "W9", mgl32.Ident4(), [3]mgl32.Vec3{{0, 0, -2}, {0, 3, 0}, {2, 0, 0}}},
		{"facing velocity stretch 1", "M-1,0,0 S1,0,0 W9", mgl32.Ident4(), [3]mgl32.Vec3{{0, -2, 0}, {4, 0, 0}, {0, 0, 2}}},
		{"facing velocity", "M0,1,0 S0,-1,0 W9", mgl32.Ident4(), [3]mgl32.Vec3{{-2, 0, 0}, {0, -3, 0}, {0, 0, 2}}},
	} {
		w, h := enginetest.Play(t, `anime a { script { @b } } anime b { mesh "builtin:cube" size 2,3 `+c.fields+" script { "+c.script+" } }", anime.SpawnOptions{Matrix: &c.matrix}, 1)
		for axis, got := range placed(w, unitX, unitY, unitZ) {
			enginetest.WantNear(t, c.fields+" "+c.script+": an axis", got, c.want[axis])
		}
		corner := placed(w, mgl32.Vec3{0.5, 0.5, 0.5})[0]
		if _, hi, _ := h.Bounds(); hi[1] < corner.Len() {
			t.Errorf("%s: its bounds end at %v, and a corner is at %v", c.fields, hi, corner)
		}
	}
}

func TestANumberedMeshIsDrawnWhileItIsBound(t *testing.T) {
	w, _ := enginetest.Play(t, `anime a { mesh 7 size 1 script { W9 } }`, anime.SpawnOptions{}, 1)
	var before anime.Frame
	triangle := &anime.Mesh{Positions: []mgl32.Vec3{unitX, unitY, unitZ}}
	if placed(w, unitX) != nil {
		t.Error("it is drawn before it is bound")
	}
	enginetest.Must(t, w.BindMesh(7, triangle))
	w.Collect(&before, anime.View{})
	triangle.Indices = []uint32{0, 1, 3}
	if err := w.BindMesh(7, triangle); err == nil || !strings.HasPrefix(err.Error(), "anime: mesh 7: ") || placed(w, unitX) == nil {
		t.Errorf("a broken mesh gave %v, or replaced the good one", err)
	}
	enginetest.Must(t, w.BindMesh(7, nil))
	if c := enginetest.ContentsOf(&before); placed(w, unitX) != nil || c.Materials[c.Instances[0].Material].Mesh == nil {
		t.Error("it is drawn after it is unbound, or an earlier frame lost it")
	}
}

func TestMeshFiles(t *testing.T) {
	const square = "\ufeffv 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\nf -4 -3 -2 -1\r\n"
	load := func(field, obj string) (*anime.Library, error) {
		return anime.Load(fstest.MapFS{"fx/a.anime": {Data: []byte("anime a { size 1\n" + field + " script { W1 } }")}, "fx/b.obj": {Data: []byte(obj)}}, "fx/a.anime")
	}
	library, err := load(`mesh "b.obj"`, square)
	enginetest.Must(t, err)
	if got := enginetest.AnimationsOf(library)[0].Mesh.Mesh; len(got.Indices) != 6 {
		t.Errorf("got %+v", got)
	}
	for field, want := range map[string]string{
		`mesh "b.obj"`:         "fx/a.anime:2:6: mesh b.obj:6:7: ",
		`mesh "c.obj"`:         `fx/a.anime:2:6: missing mesh "c.obj": no such file; did you mean "b.obj"?`,
		`mesh "builtin:spher"`: `fx/a.anime:2:6: unknown built-in mesh "spher"; did you mean "sphere"?`,
		`tex "b.obj"`:          `fx/a.anime:2:5: image "b.obj": it is not a PNG, JPEG, GIF, BMP or WebP: save it as a PNG`,
	} {
		if _, err := load(field, square+"f 1 2 9\r\n"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", field, err, want)
		}
	}
}

func TestSoftIsScaledWithItsEffect(t *testing.T) {
	w, effect := anime.NewWorld(anime.Config{}), enginetest.FirstEffect(t, child("soft 0.5 glow 3", "W9"))
	w.Spawn(effect, anime.SpawnOptions{Scale: 7}).SetHidden(true)
	for _, scale := range []float32{1, 4} {
		w.Spawn(effect, anime.SpawnOptions{Scale: scale})
	}
	w.Step()
	var frame anime.Frame
	w.Collect(&frame, anime.View{})
	c := enginetest.ContentsOf(&frame)
	for i, in := range c.Instances {
		if m := c.Materials[in.Material]; len(c.Instances) != 2 || m.Soft*c.Scales[i] != in.Size[0]/4 || m.Glow != 3 {
			t.Errorf("a sprite of size %v has the scale %v and %+v", in.Size, c.Scales[i], m)
		}
	}
}
