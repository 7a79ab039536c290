package step_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// inKernelsAndVM runs a test on a script as it is, and with an event in its loops, which keeps those in the VM.
func inKernelsAndVM(t *testing.T, script string, test func(t *testing.T, script string)) {
	t.Helper()
	t.Run(script, func(t *testing.T) { test(t, script) })
	t.Run(script+" in the VM", func(t *testing.T) { test(t, strings.ReplaceAll(script, "W1)", "N1 W1)")) })
}

func TestEases(t *testing.T) {
	for mark, want := range map[string][]float32{"~": {4, 8, 12, 16}, "~<": {1, 4, 9, 16}, "~>": {7, 12, 15, 16}, "~<>": {2.5, 8, 13.5, 16}} {
		script := fmt.Sprintf("C0,0 (4 %sM16,0,0 %[1]sC16,16 %[1]sZ16 %[1]s!scale 1 %[1]sR16 W1)", mark)
		inKernelsAndVM(t, script, func(t *testing.T, script string) {
			w := anime.NewWorld(anime.Config{})
			w.Spawn(enginetest.Dot(t, script), anime.SpawnOptions{})
			for _, x := range want {
				w.Step()
				s := enginetest.Only(t, w, "dot")
				if got := []float32{s.Position[0], s.Color[0], s.Color[3], s.Size[1] - 10, s.Angle}; !enginetest.Within(got, []float32{x, x, x, x, x}, 1e-4) {
					t.Fatalf("got %v, want all %v", got, x)
				}
			}
		})
	}
}

func TestASpreadArrivesHoweverManyPassesWereDrawn(t *testing.T) {
	for _, count := range []string{"1..60", "4090..4100", "65536"} {
		inKernelsAndVM(t, "("+count+" G0,-1,0 V3 ~>C1,2,3,4 ~<S5,6,7 ~<>Z30 ~!scale 1 W1) N2 D0 W65536", func(t *testing.T, script string) {
			w, _ := enginetest.Play(t, `anime a { script { @b,9 } } anime b { size 10 script { `+strings.Replace(script, "N2 D0", "N2", 1)+` } }`, anime.SpawnOptions{}, 0)
			for done := 0; done < 9; {
				w.Step()
				for _, e := range w.Events() {
					done += e.Number - 1
				}
			}
			for _, s := range enginetest.Named(w, "b") {
				if s.Color != [4]float32{1, 2, 3, 4} || s.Speed != [3]float32{5, 6, 7} || mgl32.Abs(s.Size[0]-40) > 0.05 {
					t.Fatalf("it ends as %+v", s)
				}
			}
		})
	}
}

func TestASpreadReadsItsOperandsOnce(t *testing.T) {
	inKernelsAndVM(t, "(2 (4 ~M0..8$x,0,0 W1))", func(t *testing.T, script string) {
		w, h := enginetest.Play(t, "param x 1 anime a { script { "+script+" W1 } }", anime.SpawnOptions{}, 1)
		enginetest.Must(t, h.SetParam("x", 0.5))
		enginetest.Steps(w, 3)
		enginetest.WantNear(t, "after one loop, the position", enginetest.Only(t, w, "a").Position, [3]float32{8, 0, 0})
		enginetest.Steps(w, 4)
		enginetest.WantNear(t, "after two, the position", enginetest.Only(t, w, "a").Position, [3]float32{12, 0, 0})
	})
}

func TestASpreadScalePassesThroughZero(t *testing.T) {
	inKernelsAndVM(t, "(4 ~!scale -1,0 W1)", func(t *testing.T, script string) {
		w := anime.NewWorld(anime.Config{})
		w.Spawn(enginetest.Dot(t, script), anime.SpawnOptions{})
		for _, want := range [][]float32{{5, 7.5}, {0, 5}, {-5, 2.5}, {-10, 0}} {
			w.Step()
			if got := enginetest.Only(t, w, "dot").Size; !enginetest.Within(got[:], want, 1e-4) {
				t.Fatalf("the size is %v, want %v", got, want)
			}
		}
	})
}

func TestASpreadArrivesAtATargetThatMoves(t *testing.T) {
	inKernelsAndVM(t, "(10 ~<!toward 1 W1)", func(t *testing.T, script string) {
		w, target := anime.NewWorld(anime.Config{}), mgl32.Vec3{5, 0, 0}
		w.Spawn(enginetest.Dot(t, script), anime.SpawnOptions{Target: &target, Direction: mgl32.Vec3{1, 1, 0}, Scale: 3})
		for range 10 {
			target[1] += 2
			w.Step()
		}
		enginetest.WantNear(t, "the position", enginetest.Only(t, w, "dot").Position, target)
	})
}

func TestWhatASpreadChangesIsSmoothBetweenTicks(t *testing.T) {
	inKernelsAndVM(t, "C0 (8 ~C128 ~!scale 9 ~P80,0,0 W1)", func(t *testing.T, script string) {
		w := anime.NewWorld(anime.Config{})
		w.Spawn(enginetest.Dot(t, script), anime.SpawnOptions{})
		w.Update(2 * (time.Second / 60))
		for quarter := range 12 {
			q, ticks := enginetest.OnlyQuad(t, w), 1+float32(quarter)/4
			if got := []float32{q.Color[0] * 8, enginetest.Height(q)/10 - 1, enginetest.Centre(q)[0] / 10}; !enginetest.Within(got, []float32{ticks, ticks, ticks}, 0.04) {
				t.Fatalf("at %v ticks, its colour, size and place are those of %v", ticks, got)
			}
			w.Update(time.Second / 240)
		}
	})
}

func TestAPickedColourIsACut(t *testing.T) {
	inKernelsAndVM(t, "(L C0..128$x W1)", func(t *testing.T, script string) {
		w, h := enginetest.Play(t, `param x 0 anime a { tex "builtin:glow" size 1 script { `+script+` } }`, anime.SpawnOptions{}, 0)
		w.Update(time.Second / 30)
		enginetest.Must(t, h.SetParam("x", 1))
		w.Update(time.Second / 55)
		if got := enginetest.OnlyQuad(t, w).Color; got != (mgl32.Vec4{1, 1, 1, 1}) {
			t.Errorf("the colour is %v", got)
		}
	})
}
