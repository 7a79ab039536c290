package systems_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
	"github.com/anime/anime/internal/dev/proptest"
	"github.com/anime/anime/internal/sim/program"
)

// wantSameTogetherAsAlone plays some effects in one world, where their scripts share blocks, and each in a world of its own.
func wantSameTogetherAsAlone(t enginetest.Reporter, effects []*anime.Effect, ticks int) {
	together, alone := anime.NewWorld(anime.Config{}), make([]*anime.World, len(effects))
	for i, effect := range effects {
		options := anime.SpawnOptions{Seed: uint64(1 + i), Position: enginetest.Along(float32(i)), Target: &mgl32.Vec3{3, 4, 5}}
		alone[i] = anime.NewWorld(anime.Config{})
		alone[i].Spawn(effect, options)
		together.Spawn(effect, options)
	}
	for tick := 0; tick < ticks && together.Len() < 2000; tick++ {
		together.Step()
		want := enginetest.Sorted(func(visit func(program.SpriteState)) {
			for _, w := range alone {
				w.Step()
				for _, s := range enginetest.State(w) {
					visit(s)
				}
			}
		})
		if got := enginetest.State(together); !slices.Equal(got, want) {
			t.Fatalf("tick %d:\n%+v\nwant\n%+v", tick, got, want)
		}
	}
}

func TestScriptsOfOneShapeKeepTheirOwnNumbers(t *testing.T) {
	for _, shape := range []string{
		"(9 G0,-0.#,0 ~Z# ~V0,-1# W1)", "(9 ~Z0,# ~V0,0,0,-# W1) W# (4 ~>Z0,-1 W1)", "(9 ~<C#,2#,0..#$1,0 ~!scale 0.# W1)",
		"(9 D0.9 !noise 0.#,#,0.0# ~G0,0..#$p,0 W1)", "(9 !pull 0.# !turn -#..# !aim Z0..# W1)", "(9 ~P#,2,3 ~S0,#,0 ~M0,0,# ~Y#0 W1)",
		"(2 ~Z# W1) (2 ~V# W1) Z1 W1 Z2 W1 Z3 W1 Z4 W1 Z5 W1 Z6 W1 Z7 W1 (3 ~Z-# W1)",
	} {
		var source strings.Builder
		for i := range 9 {
			fmt.Fprintf(&source, "anime e%d { script { (L @p%[1]d W%d) } }\n", i, 1+i%3)
		}
		for i := range 9 {
			fmt.Fprintf(&source, "anime p%d { tex \"builtin:glow\" size 1 script { B1 %s } }\n", i, strings.ReplaceAll(shape, "#", fmt.Sprint(1+i)))
		}
		library := enginetest.CompileText(t, "param p 0.3\n"+source.String())
		var effects []*anime.Effect
		for i := range 9 {
			effects = append(effects, enginetest.EffectAt(library, i))
		}
		wantSameTogetherAsAlone(t, effects, 30)
	}
}

func TestGeneratedScriptsRunTheSameInBlocksThatMixLibraries(t *testing.T) {
	proptest.Seed(t, 400)
	rapid.Check(t, func(t *rapid.T) {
		source := generatedSource(t, rapid.SampledFrom([]vocabulary{withSteering, withWords}).Draw(t, "vocabulary"))
		var effects []*anime.Effect
		for range 2 {
			library := loadGenerated(t, source)
			if library == nil {
				return
			}
			effects = append(effects, enginetest.EffectAt(library, 0))
		}
		wantSameTogetherAsAlone(t, effects, 20)
	})
}

func TestMemoryFollowsTheSprites(t *testing.T) {
	const count, most = 2000, 50_000_000
	const child = `anime c%d { tex "builtin:glow" size 1 layer %d script { B1 (99 ~Z%[1]d ~V0,-128 W1) } }` + "\n"
	scenes := map[string]func(each int) []*anime.Effect{
		"layers": func(each int) []*anime.Effect {
			var starts, children strings.Builder
			for i := range count {
				fmt.Fprintf(&starts, "@c%d,%d ", i, each)
				fmt.Fprintf(&children, child, i, count-i)
			}
			return []*anime.Effect{enginetest.FirstEffect(t, "anime a { script { "+starts.String()+"} }\n"+children.String())}
		},
		"libraries": func(each int) (effects []*anime.Effect) {
			for i := range count {
				effects = append(effects, enginetest.FirstEffect(t, fmt.Sprintf("anime a { script { @c%d,%d } }\n", i, each)+fmt.Sprintf(child, i, 0)))
			}
			return effects
		},
	}
	for name, scene := range scenes {
		for _, each := range []int{1, 20} {
			effects, before := scene(each), enginetest.LiveHeap()
			w, frame := anime.NewWorld(anime.Config{Workers: 1}), new(anime.Frame)
			for _, effect := range effects {
				w.Spawn(effect, anime.SpawnOptions{})
			}
			w.Update(5 * enginetest.Tick)
			w.Collect(frame, anime.View{})
			held := enginetest.LiveHeap() - before
			if held > most || frame.Len() != count*each || w.Len() != count*each || len(effects) == 0 {
				t.Errorf("%s of %d sprites: %d bytes for %d quads", name, each, held, frame.Len())
			}
			for i := 1; i < frame.Len() && name == "layers"; i++ {
				if enginetest.Height(frame.Quad(i)) > enginetest.Height(frame.Quad(i-1))+1e-3 {
					t.Fatalf("quad %d is in a lower layer than the one before it", i)
				}
			}
		}
	}
}
