package collect_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestOnlySpritesThatAddLightMaySwap(t *testing.T) {
	library := enginetest.CompileText(t, `
		anime add { tex "builtin:glow" size 1 amb add script { W9 } }
		anime quarter { tex "builtin:glow" size 1 amb quarter script { W9 } }
		anime alpha { tex "builtin:glow" size 1 script { W9 } }
		anime half { tex "builtin:glow" size 1 amb half script { R1 W9 } }
		anime sub { tex "builtin:glow" size 1 amb sub script { W9 } }
		anime turncoat { tex "builtin:glow" size 1 amb add script { T0..4 W9 } }`)
	// Of each so many sprites, one is shown and the rest are hidden.
	for _, c := range []struct{ count, depths, workers, each int }{
		{20, 3, 1, 1}, {3000, 1, 1, 1}, {3000, 40, 1, 1}, {40_000, 5000, 3, 1}, {3000, 1, 1, 2}, {3000, 40, 1, 2}, {3000, 40, 1, 5},
	} {
		rng, w := rand.New(rand.NewPCG(1, 2)), anime.NewWorld(anime.Config{Workers: c.workers})
		// x is the order of birth. The plain view looks along +Z.
		for i := range c.count {
			h := w.Spawn(enginetest.EffectAt(library, rng.IntN(6)), anime.SpawnOptions{Position: mgl32.Vec3{float32(i), 0, float32(rng.IntN(c.depths))}})
			h.SetHidden(i%c.each != 0)
		}
		w.Step()
		all := enginetest.Quads(w, anime.View{})
		if len(all) != c.count/c.each {
			t.Fatalf("%+v: %d are drawn", c, len(all))
		}
		// latest and latestCovering are the greatest ranks drawn so far.
		latest, latestCovering := -1, -1
		for i, q := range all {
			rank := (c.depths-int(enginetest.Centre(q).Z()+0.5))*c.count + int(enginetest.Centre(q).X()+0.5)
			covers := q.Blend != anime.BlendAdd && q.Blend != anime.BlendQuarter
			if rank <= latestCovering || covers && rank <= latest {
				t.Fatalf("%+v: sprite %d, at %v, is drawn too late", c, i, enginetest.Centre(q))
			}
			latest = max(latest, rank)
			if covers {
				latestCovering = rank
			}
		}
	}
}
