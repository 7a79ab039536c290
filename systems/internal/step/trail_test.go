package step_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestTrailSpansThePathUpToItsChildren(t *testing.T) {
	for _, c := range []struct {
		script string
		tick   int
		want   []mgl32.Vec3
	}{
		{"P1,0,0 (L Y90 @d,2 W1)", 1, []mgl32.Vec3{{0.5, 0, -0.5}, {0, 0, -1}}},
		{"P1,0,0 (L Y90 @d,2 W1)", 2, []mgl32.Vec3{{-0.5, 0, -0.5}, {-1, 0, 0}}},
		{"P1,0,0 (L @d,2 Y90 W1)", 2, []mgl32.Vec3{{0.5, 0, -0.5}, {0, 0, -1}}},
		{"P1,0,0 (L Y90 @d,2 Y180 @d,2 Y180 W1)", 2, []mgl32.Vec3{{-0.5, 0, -0.5}, {-1, 0, 0}, {0.5, 0, 0.5}, {1, 0, 0}}},
		{"S2,0,0 (L M4,0,0 @d,2 M8,0,0 W1)", 2, []mgl32.Vec3{{11}, {18}}},
		{"S2,0,0 (L @d,2 M8,0,0 @d,2 W1)", 2, []mgl32.Vec3{{5}, {10}, {13}, {18}}},
		{"S2,0,0 M4,0,0 @d,2 W1", 1, []mgl32.Vec3{{4}, {4}}},
		{"S2,0,0 (L P8,0,0 @d,2 W1)", 2, []mgl32.Vec3{{8}, {8}}},
		{"S2,0,0 (L P8,0,0 M4,0,0 @d,2 W1)", 2, []mgl32.Vec3{{10}, {12}}},
		{"S2,0,0 W1 @d,2 P8,0,0 @d,2 W1", 2, []mgl32.Vec3{{1}, {2}, {8}, {8}}},
		{"S2,0,0 W1 M4,0,0 W1 @d,2 W1", 3, []mgl32.Vec3{{5}, {8}}},
		{"S2,0,0 W1 M4,0,0 W1 S0,0,0 M4,0,0 @d,2 W1", 3, []mgl32.Vec3{{9}, {12}}},
		{"S2,0,0 (1 M4,0,0 W1) M4,0,0 @d,2 W1", 2, []mgl32.Vec3{{7}, {10}}},
		{"S2,0,0 W1 P0,0,0 M4,0,0 W1 M4,0,0 @d,2 W1", 3, []mgl32.Vec3{{7}, {10}}},
	} {
		t.Run(c.script, func(t *testing.T) {
			w, _ := enginetest.Play(t, enginetest.TrailOf(c.script), anime.SpawnOptions{}, c.tick)
			enginetest.WantPlaces(t, w, "d", c.want...)
		})
	}
}

func TestTrailAddsTheMatrixsMotion(t *testing.T) {
	w, h := enginetest.Play(t, enginetest.TrailOf("(L M2,0,0 @d,2 W1)"), anime.SpawnOptions{}, 1)
	h.Move(enginetest.At(0, 6, 0))
	w.Step()
	enginetest.WantPlaces(t, w, "d", mgl32.Vec3{3, 3, 0}, mgl32.Vec3{4, 6, 0})
}

func TestMatrixTurnsEvenlyBetweenTicks(t *testing.T) {
	for _, degrees := range []float32{30, 89, 91, -91, 135, 179, 270} {
		for _, shape := range []mgl32.Mat4{mgl32.Ident4(), mgl32.Scale3D(1, 3, 0.5), mgl32.Scale3D(1, -1, 1), {0: 1, 4: 2, 5: 1, 10: 1, 15: 1}} {
			t.Run(fmt.Sprint(degrees, shape[:11]), func(t *testing.T) {
				w, h := enginetest.Play(t, `anime main { trail script { P1,0,0 W1 (L @d W1) } } anime d { script { W9 } }`, anime.SpawnOptions{}, 0)
				h.Teleport(shape)
				w.Update(enginetest.Tick)
				h.Move(mgl32.HomogRotate3DZ(mgl32.DegToRad(degrees)).Mul4(shape))
				w.Update(2 * enginetest.Tick)
				shorter := math.Remainder(float64(degrees), 360) * math.Pi / 180
				onCircle := func(radians float64) mgl32.Vec3 {
					return mgl32.Vec3{float32(math.Cos(radians)), float32(math.Sin(radians))}
				}
				enginetest.WantPlaces(t, w, "d", onCircle(shorter/2), onCircle(shorter))
			})
		}
	}
}

func TestAnOrbitTurnsThePathThatAHitsBlockHasMeasured(t *testing.T) {
	for _, orbit := range []string{"orbit 180", "orbit 180,0,1,0", "orbit 180..180$1"} {
		// The first tick ends on the ground at 4,0,0. The block's emit then fixes the path, and the orbit takes it to the other side.
		script := "place 0,1,0  speed 4,-2,0  bounce 1 { emit d, 0 }  wait 1  " + orbit + "  emit d, 2  wait 1"
		w, _ := enginetest.Drop(t, enginetest.Ground, enginetest.TrailOf(script), anime.SpawnOptions{})
		enginetest.Steps(w, 2)
		enginetest.WantPlaces(t, w, "d", mgl32.Vec3{-2, 0.5, 0}, mgl32.Vec3{-4, 0, 0})
	}
}
