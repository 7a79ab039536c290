package running_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestReloadKeepsTheOldSpritesUntilTheNextTick(t *testing.T) {
	w, _ := enginetest.Play(t, enginetest.Runner(1), anime.SpawnOptions{}, 5)
	enginetest.Reload(t, w, enginetest.Runner(2))
	enginetest.WantQuad(t, enginetest.OnlyQuad(t, w), 5, 1, 128)
	w.Step()
	enginetest.WantQuad(t, enginetest.OnlyQuad(t, w), 1, 2, 128)
}

func TestReloadPrewarmsAtOnce(t *testing.T) {
	w, _ := enginetest.Play(t, enginetest.Runner(1), anime.SpawnOptions{Prewarm: 3 * enginetest.Tick}, 5)
	enginetest.Reload(t, w, enginetest.Runner(2))
	enginetest.WantQuad(t, enginetest.OnlyQuad(t, w), 3, 2, 128)
}

func TestReloadWaitsForAPausedEffect(t *testing.T) {
	for warm, prewarm := range map[float32]time.Duration{0: 0, 3: 3 * enginetest.Tick} {
		w, h := enginetest.Play(t, enginetest.Runner(1), anime.SpawnOptions{Prewarm: prewarm}, 5)
		h.SetPaused(true)
		for size := 2; size <= 3; size++ {
			enginetest.Reload(t, w, enginetest.Runner(size))
			enginetest.Steps(w, 2)
			enginetest.WantQuad(t, enginetest.OnlyQuad(t, w), warm+5, 1, 128)
			if len(w.Lights()) != 1 {
				t.Errorf("a paused effect has lights %v", w.Lights())
			}
		}
		h.SetPaused(false)
		enginetest.WantQuad(t, enginetest.OnlyQuad(t, w), warm+5, 1, 128)
		w.Step()
		enginetest.WantQuad(t, enginetest.OnlyQuad(t, w), warm+1, 3, 128)
		enginetest.WantPlaces(t, w, "a", mgl32.Vec3{warm + 1})
	}
}
