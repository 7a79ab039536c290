package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// An impression sums up the pictures of a run: how many quads they held, and the sums of their areas and their distances from the owner.
type impression struct{ quads, area, distance float64 }

// ownerAt drives round a circle at 4 m/s, facing the way it goes.
func ownerAt(now time.Duration) mgl32.Mat4 {
	return mgl32.HomogRotate3DY(float32(2 * now.Seconds())).Mul4(mgl32.Translate3D(2, 0.5, 0))
}

// impressionAt plays an effect on a moving owner at a frame rate that wobbles, and looks at it six times a second.
func impressionAt(effect *anime.Effect, rate int) (sum impression) {
	const look = time.Second / 6
	w, matrix, random := anime.NewWorld(anime.Config{Workers: 1}), ownerAt(0), rand.New(rand.NewPCG(1, 2))
	w.SetCollider(enginetest.Ground)
	w.Spawn(effect, anime.SpawnOptions{Matrix: &matrix, Seed: 1, Target: &mgl32.Vec3{0, 2, 0}})
	now := time.Duration(0)
	for next := look + enginetest.Tick/3; next < 2*time.Second; next += look {
		for now < next {
			dt := min(time.Duration(float64(perSecond(rate))*(0.8+0.4*random.Float64())), next-now)
			now += dt
			matrix = ownerAt(now)
			w.Update(dt)
		}
		for _, q := range enginetest.Quads(w, enginetest.Perspective) {
			sum.quads++
			sum.area += float64(q.Corners[3].Sub(q.Corners[0]).Cross(q.Corners[2].Sub(q.Corners[1])).Len())
			sum.distance += float64(enginetest.Centre(q).Sub(matrix.Col(3).Vec3()).Len())
		}
	}
	return sum
}

func TestTheGalleryLooksTheSameAtAnyFrameRate(t *testing.T) {
	for _, effect := range galleryEffects(t) {
		want := impressionAt(effect, 60)
		for _, rate := range []int{24, 30, 50, 75, 144, 240} {
			got := impressionAt(effect, rate)
			for _, ratio := range []float64{got.quads / want.quads, got.area / want.area, got.distance / want.distance} {
				if !(math.Abs(ratio-1) < 0.05) {
					t.Errorf("%s at %d Hz: %.4g, against %.4g at 60", effect.Name(), rate, got, want)
					break
				}
			}
		}
	}
}
