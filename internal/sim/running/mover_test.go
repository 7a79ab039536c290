package running_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

const pinned = `anime pin { tex "builtin:glow" size 1 script { M1,2,3 (L W1) } }`

func pinOn(matrix mgl32.Mat4) mgl32.Vec3 { return matrix.Mul4x1(mgl32.Vec4{1, 2, 3, 1}).Vec3() }

// A mover does less work while it isn't turning, and none at rest. No order of those may leave a frame behind.
func TestASpriteKeepsToAnOwnerThatMovesTurnsAndRestsByTurns(t *testing.T) {
	rng, matrix := rand.New(rand.NewPCG(7, 8)), enginetest.At(1, 0, 0)
	w, _ := enginetest.Play(t, pinned, anime.SpawnOptions{Matrix: &matrix}, 2)
	for range 400 {
		switch rng.IntN(5) {
		case 0:
			matrix[12] += rng.Float32() - 0.5
		case 1:
			matrix = matrix.Mul4(mgl32.HomogRotate3DY(rng.Float32() * rng.Float32()))
		}
		if rng.IntN(2) == 0 {
			w.Step()
			enginetest.WantPlaces(t, w, "pin", pinOn(matrix))
		} else {
			w.Update(enginetest.Tick * 2 / 3)
		}
		enginetest.WantNear(t, "the drawn sprite", enginetest.Centre(enginetest.OnlyQuad(t, w)), pinOn(matrix))
	}
}

func TestAFollowMayStartOtherMovers(t *testing.T) {
	pin, w := enginetest.FirstEffect(t, pinned), anime.NewWorld(anime.Config{})
	far, matrix := enginetest.At(100, 0, 0), enginetest.At(0, 0, 0)
	h := w.Spawn(pin, anime.SpawnOptions{Follow: func() (mgl32.Mat4, bool) {
		// These make the tables of movers grow, while this one is being read.
		for range 40 {
			w.Spawn(pin, anime.SpawnOptions{Matrix: &far})
		}
		return matrix, true
	}})
	for range 6 {
		matrix[12]++
		w.Step()
		lo, hi, _ := h.Bounds()
		enginetest.WantNear(t, "the follower", lo.Add(hi).Mul(0.5), pinOn(matrix))
	}
}

func TestANewEffectTakesNothingFromTheMoverThatHadItsSlot(t *testing.T) {
	matrix := enginetest.At(1, 0, 0)
	w, h := enginetest.Play(t, pinned, anime.SpawnOptions{Matrix: &matrix}, 2)
	pin := enginetest.FirstEffect(t, pinned)
	for _, options := range []anime.SpawnOptions{{Direction: mgl32.Vec3{0, 1, 0}}, {}, {Matrix: &mgl32.Mat4{0: 1, 5: 1, 10: 1, 15: 1}}} {
		matrix = matrix.Mul4(mgl32.HomogRotate3DY(0.3))
		h.Move(matrix)
		h.Kill()
		w.Step()
		h = w.Spawn(pin, options)
		matrix[12]++
		enginetest.Steps(w, 2)
		enginetest.WantPlaces(t, w, "pin", mgl32.Vec3{1, 2, 3})
	}
}
