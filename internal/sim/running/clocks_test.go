package running_test

import (
	"slices"
	"testing"
	"time"

	"github.com/anime/anime/systems"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestAnEffectWithASpeedRunsItsOwnTicks(t *testing.T) {
	effect := enginetest.FirstEffect(t, enginetest.EveryShape)
	for _, c := range []struct {
		speed      float32
		ticks, own int
	}{{0.1, 100, 10}, {1.0 / 3, 30, 10}, {0.7, 20, 14}, {2.5, 8, 20}, {8, 2, 16}, {99, 2, 16}, {-1, 9, 9}, {enginetest.NaN, 9, 9}, {0, 9, 0}} {
		w, plain := anime.NewWorld(anime.Config{}), anime.NewWorld(anime.Config{})
		calls := map[anime.Handle]int{}
		for _, world := range []*anime.World{w, plain} {
			world.AddSystemFor("main", func(b systems.Batch) { calls[world.HandleOf(b, 0)]++ })
		}
		h, bystander := w.Spawn(effect, anime.SpawnOptions{Seed: 1}), w.Spawn(enginetest.FirstEffect(t, `anime main { script { S1,0,0 W999 } }`), anime.SpawnOptions{})
		plain.Spawn(effect, anime.SpawnOptions{Seed: 1})
		h.SetSpeed(c.speed)
		enginetest.Steps(w, c.ticks)
		enginetest.Steps(plain, c.own)
		if _, hi, _ := bystander.Bounds(); hi[0] != float32(c.ticks) {
			t.Errorf("speed %v: the other has got to %v", c.speed, hi)
		}
		bystander.Kill()
		if !slices.Equal(enginetest.State(w), enginetest.State(plain)) || calls[h] != c.own || len(w.Lights()) != 1 {
			t.Errorf("speed %v: %+v, want %+v, after %d calls and with %d lights", c.speed, w.Stats(), plain.Stats(), calls[h], len(w.Lights()))
		}
	}
}

func TestSlowMotionIsSmooth(t *testing.T) {
	for _, speed := range []float32{0.1, 0.3, 0.75} {
		for _, frames := range []int{0, 1, 3} {
			w := anime.NewWorld(anime.Config{})
			h, advance := w.Spawn(enginetest.Dot(t, "S1,0,0 (L Z1 F1 W1)"), anime.SpawnOptions{}), w.Step
			if frames > 0 {
				advance = func() { w.Update(enginetest.Tick / time.Duration(frames)) }
			}
			for range 6 {
				advance()
			}
			h.SetSpeed(speed)
			for range 3 {
				advance()
			}
			for range 90 {
				before := enginetest.OnlyQuad(t, w)
				advance()
				after, want := enginetest.OnlyQuad(t, w), speed/float32(max(frames, 1))
				if moved := enginetest.Centre(after)[0] - enginetest.Centre(before)[0]; moved < want-0.002 || moved > want+0.002 || enginetest.Height(after) < enginetest.Height(before)-0.001 || len(w.Lights()) != 1 {
					t.Fatalf("speed %v, %d frames a tick: moved %v, want %v, with %d lights", speed, frames, moved, want, len(w.Lights()))
				}
			}
		}
	}
}

func TestAnEffectComesBackIntoStepWithoutAJump(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	h := w.Spawn(enginetest.Dot(t, "S1,0,0 W999"), anime.SpawnOptions{})
	h.SetSpeed(0.1)
	enginetest.Steps(w, 3)
	h.SetSpeed(1)
	for range 20 {
		before := enginetest.Centre(enginetest.OnlyQuad(t, w))[0]
		if w.Step(); enginetest.Centre(enginetest.OnlyQuad(t, w))[0] < before+0.999 || enginetest.Centre(enginetest.OnlyQuad(t, w))[0] > before+1.07 {
			t.Fatalf("from %v to %v", before, enginetest.Centre(enginetest.OnlyQuad(t, w)))
		}
	}
	enginetest.WantNear(t, "the picture", enginetest.Centre(enginetest.OnlyQuad(t, w)), enginetest.Only(t, w, "dot").Position)
}

func TestATrailIsEvenAtAnySpeed(t *testing.T) {
	for _, speed := range []float32{0.25, 4} {
		matrix := enginetest.At(0, 0, 0)
		w, h := enginetest.Play(t, enginetest.Trailing, anime.SpawnOptions{Matrix: &matrix}, 1)
		h.SetSpeed(speed)
		w.Step()
		for range 12 {
			matrix[12] += 16 * speed
			w.Step()
		}
		for i, x := range enginetest.Marks(w) {
			enginetest.WantNear(t, "a dot", enginetest.Along(x), enginetest.Along(4*float32(i)))
		}
	}
}
