package systems_test

import (
	"fmt"
	"hash/fnv"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/collide"
	"github.com/anime/anime/systems"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
	"github.com/anime/anime/internal/lang/analysis"
	"github.com/anime/anime/internal/lang/syntax"
)

// everyLook reaches each stage of Collect. The textures are numbered, so that only the engine is hashed.
const everyLook = `
anime main { trail script { P0.3,1.1,0 (L Y7 @smoke,60 @spark,40 @drop,20 @decal,5 @halo,5 @lamp W1) } }
anime smoke { tex 1 texdev 4,2 size 0.7,0.9 raise 0.3 inherit 0.3
    script { O0..2 R0..360,-3..3 T0..4 (50 G0,0.003,0 D0.97 Z0.013 V-1.3,-2.1 An W1) } }
anime spark { tex 2 size 0.05 amb add facing velocity stretch 2.3 filter nearest
    script { B0.1..0.3 (50 G0,-0.011,0 K0.3..0.7 V0,-3,-5 W1) } }
anime drop { tex 2 size 0.1 amb quarter wrap script { B0.2,0..60 (L G0,-0.02,0 V7.7,3,-9 K0 W1) C200,90,30 (9 H17 W1) } }
anime decal { tex 1 size 1.3,0.6 amb sub facing ground script { O3,90 R0..360,2 (40 Z0.02 W1) } }
anime halo { tex 1 size 0.4 amb half facing ground attach flat raise 0.1 script { O1 (30 Y3 R5 @streak W9) } }
anime streak { tex 2 size 0.2 facing velocity stretch 0.7 attach script { B0.1 W7 } }
anime lamp { attach v 77 script { B0.1 (20 V3.3,1,-2 F1..2 G0,-0.01,0 K0 W1) } }`

// The matrices are written out, because mgl32's products are fused on some processors.
var (
	obliqueCamera = mgl32.Mat4{0.8, -0.168, 0.576, 0, 0, 0.96, 0.28, 0, -0.6, -0.224, 0.768, 0, 0.3, -1.7, -21.3, 1}
	lens          = mgl32.Mat4{0: 1.03, 5: 1.83, 10: -1.002, 11: -1, 14: -0.2002}
	box           = mgl32.Mat4{0: 0.07, 5: -0.11, 10: -0.001, 12: -0.1, 13: 0.2, 15: 1}

	hashedViews = []struct {
		name string
		view anime.View
	}{
		{"perspective", anime.View{View: obliqueCamera, Projection: lens}},
		{"orthographic", anime.View{View: obliqueCamera, Projection: box}},
		{"snapped-perspective", anime.View{View: obliqueCamera, Projection: lens, PixelSnap: image.Pt(1279, 720)}},
		{"snapped-2d", anime.View{Projection: box, PixelSnap: image.Pt(320, 181)}},
	}
)

// pictureHash covers every field of every quad, in order, and then the lights.
func pictureHash(w *anime.World, view anime.View) (count int, hash uint64) {
	sum, row := fnv.New64a(), []byte(nil)
	all := enginetest.Quads(w, view)
	for _, q := range all {
		row = row[:0]
		for _, corner := range q.Corners {
			row = enginetest.AppendBits(row, corner[:]...)
		}
		row = enginetest.AppendBits(row, q.Color[:]...)
		for _, n := range []int{q.Image.Rect.Dx(), q.Source.Min.X, q.Source.Min.Y, q.Source.Max.X, q.Source.Max.Y, int(q.Blend)} {
			row = append(row, byte(n))
		}
		if q.Nearest {
			row = append(row, 1)
		}
		sum.Write(row)
	}
	for _, l := range w.Lights() {
		row = enginetest.AppendBits(row[:0], l.Position[:]...)
		row = enginetest.AppendBits(row, l.Color[:]...)
		sum.Write(enginetest.AppendBits(row, l.Radius))
	}
	return len(all), sum.Sum64()
}

// startLooks starts ten effects, in every kind of frame.
func startLooks(t *testing.T, w *anime.World, source string) (handles []anime.Handle) {
	t.Helper()
	for number, size := range map[int]image.Rectangle{1: image.Rect(0, 0, 32, 16), 2: image.Rect(0, 0, 8, 8)} {
		if err := w.BindTexture(number, size); err != nil {
			t.Fatal(err)
		}
	}
	effect := enginetest.FirstEffect(t, source)
	for i := range 2 {
		x, updates := float32(i)+0.1, 0
		tumbling := func() (mgl32.Mat4, bool) {
			updates++
			cos, sin := []float32{1, 0.28, -0.8, -0.6}[updates%4], []float32{0, 0.96, 0.6, -0.8}[updates%4]
			return mgl32.Mat4{0: cos, 1: sin, 4: -sin, 5: cos, 8: 0.3, 10: float32(2*i - 1), 12: float32(updates) / 7, 15: 1}, true
		}
		for _, options := range []anime.SpawnOptions{
			{Position: mgl32.Vec3{x, 0, -3}},
			{Position: mgl32.Vec3{-4, x, 2}, Scale: 1.3, Tint: mgl32.Vec4{0.9, 1.7, 0.3, 0.7}},
			{Direction: mgl32.Vec3{x, 2, 3}},
			{Matrix: &mgl32.Mat4{0: -1.1, 1: 0.2, 5: 0.9, 10: 1, 14: x, 15: 1}},
			{Follow: tumbling},
		} {
			handles = append(handles, w.Spawn(effect, options))
		}
	}
	return handles
}

// writeWildNumbers is a system that gives some sprites each kind of number that isn't ordinary.
func writeWildNumbers(b systems.Batch) {
	wild := []uint32{0x7fc00000, 0xffc00000, 0x7f800000, 0xff800000, 0x7f7fffff, 0x80000000, 1}
	for i := range b.Transforms {
		t, c, s := &b.Transforms[i], &b.Colors[i], &b.Sprites[i]
		fields := [...]*float32{&t.Position[0], &t.Position[1], &t.Speed[1], &t.Speed[2], &t.Angle, &t.Spin, &c.R, &c.B, &c.A, &s.Width, &s.Height, &s.Frame}
		if field := i % 29; field < len(fields) {
			*fields[field] = math.Float32frombits(wild[i%len(wild)])
		}
	}
}

// pictureHashes returns a line for each view of a scene at several moments.
func pictureHashes(t *testing.T, name, source string, workers int) string {
	t.Helper()
	w := anime.NewWorld(anime.Config{Seed: 1, Workers: workers})
	w.SetCollider(collide.All(
		collide.Plane(mgl32.Vec3{0, -1, 0}, mgl32.Vec3{0.1, 1, 0.2}), collide.Sphere(mgl32.Vec3{2, 0, 1}, 1.3), collide.Box(mgl32.Vec3{-3, -2, -1}, mgl32.Vec3{-2, 1, 4}),
		collide.HeightField(mgl32.Vec3{-2, -1, -6}, 1.7, 3, []float32{0, 0.3, 1.1, 0.7, 0.2, 0.9}),
	))
	handles := startLooks(t, w, source)
	handles[1].SetTarget(mgl32.Vec3{1, 2.3, 0})
	// Only the effects that read these are changed by them.
	w.SetWind(mgl32.Vec3{0.03, 0.01, -0.02})
	w.SetVector("area", mgl32.Vec3{2.3, 0.7, 1.9})
	w.SetColor("team", color.NRGBA{R: 37, G: 201, B: 99, A: 180})
	var lines strings.Builder
	shoot := func(moment string) {
		for _, v := range hashedViews {
			count, sum := pictureHash(w, v.view)
			// Three workers take 12,000 each.
			if count < 36_000 || len(w.Lights()) == 0 {
				t.Fatalf("%s has only %d sprites and %d lights", moment, count, len(w.Lights()))
			}
			fmt.Fprintf(&lines, "%s/%s/%s %d %016x\n", name, moment, v.name, count, sum)
		}
	}

	// The first pictures come before tick 32, when a world may try running on one worker.
	enginetest.Steps(w, 30)
	shoot("stepped")
	for _, signal := range analysis.New(enginetest.AnimationsOf(enginetest.CompileText(t, source))).Inputs(syntax.ScriptID{}).Signals {
		enginetest.Must(t, handles[3].Signal(signal))
	}
	for range 4 {
		w.Update(37 * time.Millisecond)
	}
	handles[0].SetHidden(true)
	handles[2].SetPaused(true)
	handles[4].SetTint(mgl32.Vec4{1.9, 0.4, 0.77, 0.6})
	handles[5].Move(mgl32.Mat4{1: 1.2, 4: -1.2, 10: 1.2, 12: 0.7, 15: 1})
	w.Update(41 * time.Millisecond)
	shoot("between")
	w.AddSystem(writeWildNumbers)
	w.Update(53 * time.Millisecond)
	shoot("wild")
	return lines.String()
}
