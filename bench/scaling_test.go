package bench

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

const scalingSource = `param p 0
anime a { script { (L F1 !land @b W1) } }
anime b { script { W4 } }`

// BenchmarkScaling makes some calls for each effect of a world, and then runs a tick.
// The cost for each effect should be about the same among 10,000 effects as among 1,000.
func BenchmarkScaling(b *testing.B) {
	library, edited := enginetest.CompileText(b, scalingSource), enginetest.CompileText(b, enginetest.Edited(scalingSource))
	a, child := enginetest.EffectAt(library, 0), enginetest.EffectAt(library, 1)
	warm := anime.SpawnOptions{Prewarm: 2 * enginetest.Tick, Range: 10}
	emit := func(_ *anime.World, h anime.Handle, _ int) { _ = h.Emit(child, mgl32.Vec3{}, mgl32.Vec3{}) }
	reload := func(w *anime.World) { _ = w.Reload(edited) }
	for _, c := range []struct {
		name          string
		options       anime.SpawnOptions
		before, after func(*anime.World)
		each          func(w *anime.World, h anime.Handle, i int)
		full          bool
	}{
		{name: "killAndPrewarm", each: func(w *anime.World, h anime.Handle, _ int) { h.Kill(); w.Spawn(a, warm) }},
		{name: "emitAndPrewarm", each: func(w *anime.World, h anime.Handle, i int) { emit(w, h, i); w.Spawn(a, warm) }},
		{name: "emitAndSleep", options: warm, each: emit, after: func(w *anime.World) { w.SetViewers(mgl32.Vec3{99}) }},
		{name: "emitAndReload", options: warm, each: emit, after: reload},
		{name: "reloadAndPrewarm", before: reload, each: func(w *anime.World, _ anime.Handle, _ int) { w.Spawn(a, warm) }},
		{name: "reloadAndSetParam", before: reload, each: func(_ *anime.World, h anime.Handle, _ int) { _ = h.SetParam("q", 1) }},
		{name: "priorities", each: func(w *anime.World, _ anime.Handle, i int) { w.Spawn(a, anime.SpawnOptions{Priority: i + 1}) }},
		{name: "prioritiesWhenFull", full: true, each: func(w *anime.World, _ anime.Handle, i int) { w.Spawn(a, anime.SpawnOptions{Priority: i + 1}) }},
	} {
		among := func(name string, effects int) contender {
			return contender{name, func() (time.Duration, int) {
				var config anime.Config
				if c.full {
					config.MaxSprites = 2 * effects
				}
				w, handles := anime.NewWorld(config), make([]anime.Handle, effects)
				w.SetCollider(enginetest.Ground)
				for i := range handles {
					handles[i] = w.Spawn(a, c.options)
				}
				w.Step()
				start := time.Now()
				if c.before != nil {
					c.before(w)
				}
				for i, h := range handles {
					c.each(w, h, i)
				}
				if c.after != nil {
					c.after(w)
				}
				w.Step()
				return time.Since(start), effects
			}}
		}
		b.Run(c.name, func(b *testing.B) { race(b, "ns/effect", among("few", 1000), among("many", 10_000)) })
	}
}
