package systems_test

import (
	"testing"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestARewindThatIsClampedToZeroDoesNotStepBack(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		// measure gives something that grows evenly with time.
		measure         func(w *anime.World, view anime.View) float32
		asItIs, perTick float32
	}{
		"a crossfade": {`anime a { tex "builtin:glow" texdev 4,1 crossfade size 1 script { repeat 3 { wait 4  frame next } } }`,
			func(w *anime.World, view anime.View) float32 {
				var frame anime.Frame
				w.Collect(&frame, view)
				c := enginetest.ContentsOf(&frame)
				shown, _, fade := c.Materials[c.Instances[0].Material].Frames(c.Instances[0].Frame)
				return float32(shown) + fade
			}, 1.25, 0.25},
		"a ribbon's tail": {`anime a { script { forever { move 1,0,0  emit b } } } anime b { tex "builtin:glow" facing ribbon size 1 script { wait 3 } }`,
			func(w *anime.World, view anime.View) float32 {
				tail := float32(99)
				for _, q := range enginetest.Quads(w, view) {
					tail = min(tail, q.Corners[0].X(), q.Corners[3].X())
				}
				return tail
			}, 4, 1},
	} {
		w, _ := enginetest.Play(t, c.source, anime.SpawnOptions{}, 6)
		var got []float32
		for _, rewind := range []float32{0, 1, 0.5, 0.001, 0, -1} {
			got = append(got, (c.measure(w, anime.View{Rewind: rewind})-c.asItIs)/c.perTick)
		}
		if want := []float32{0, 0, 0.5, 1, 1, 1}; !enginetest.Within(got, want, 0.02) {
			t.Errorf("%s is %v ticks on, want %v", name, got, want)
		}
	}
}
