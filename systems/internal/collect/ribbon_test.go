package collect_test

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/anime/anime/internal/dev/proptest"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/systems"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

type knot struct {
	drawlist.Knot
	drawlist.Instance
}

// stripsOf returns a world's strips, in the order of where they start. It checks all that renderers count on.
func stripsOf(t enginetest.Reporter, w *anime.World) (all [][]knot) {
	t.Helper()
	var frame anime.Frame
	w.Collect(&frame, anime.View{})
	c, tied := enginetest.ContentsOf(&frame), 0
	var strip []knot
	for i, k := range c.Knots {
		if k.Instance == drawlist.Separator {
			if len(strip) > 0 {
				all, strip = append(all, strip), nil
			}
			continue
		}
		in := c.Instances[k.Instance]
		if i == 0 || in.Index() != i || int(k.Instance) >= c.NotPlainCount() {
			t.Fatalf("knot %d is %+v, whose instance is %+v", i, k, in)
		}
		strip, tied = append(strip, knot{k, in}), tied+1
	}
	for _, in := range c.Instances {
		if c.Materials[in.Material].Ribbon {
			tied--
		}
	}
	if tied != 0 || strip != nil {
		t.Fatalf("there are %d more knots than sprites, and %d after the last separator", tied, len(strip))
	}
	slices.SortFunc(all, func(a, b []knot) int {
		return cmp.Or(slices.Compare(a[0].Position[:], b[0].Position[:]), cmp.Compare(a[0].Size[0], b[0].Size[0]))
	})
	return all
}

// wantStrips checks the X of each strip's knots.
func wantStrips(t *testing.T, w *anime.World, want ...[]float32) {
	t.Helper()
	var got [][]float32
	for _, strip := range stripsOf(t, w) {
		var xs []float32
		for _, k := range strip {
			xs = append(xs, k.Position[0])
		}
		got = append(got, xs)
	}
	if !slices.EqualFunc(got, want, func(a, b []float32) bool { return enginetest.Within(a, b, 1e-3) }) {
		t.Fatalf("the strips are at %v, want %v", got, want)
	}
}

func ribbon(name, rest string) string {
	return fmt.Sprintf(` anime %s { tex "builtin:band" size 1 amb add facing ribbon %s }`, name, rest)
}

func TestARibbonReachesItsParentWhileThatAddsToIt(t *testing.T) {
	for script, want := range map[string][]float32{
		"(L @r W1)":               {0, 1, 2, 3, 4},
		"(L @r W3)":               {0, 3, 4},
		"(2 @r W1) (L W1)":        {0, 1},
		"(2 @r W1)":               {0, 1},
		"@r W1 @r W9 @r":          {0, 1, 4},
		"@r W2 EL":                {0, 3, 4},
		"(L @r/2 W1)":             {2, 4},
		"(2 @r W1) (L @other W9)": {0, 1},
	} {
		w, _ := enginetest.Play(t, "anime a { script { S1,0,0 "+script+" } } anime other { script { } }"+ribbon("r", "script { W99 }"), anime.SpawnOptions{}, 4)
		t.Run(script, func(t *testing.T) { wantStrips(t, w, want) })
	}
	w, h := enginetest.Play(t, "anime a { script { S1,0,0 (L @r W9) } }"+ribbon("r", "script { W99 }"), anime.SpawnOptions{}, 4)
	h.Stop()
	wantStrips(t, w, []float32{0})
	if w.Stats().Drawn != 1 {
		t.Errorf("got %+v", w.Stats())
	}
}

func TestEachParentAndAnimationHasAStripOfItsOwn(t *testing.T) {
	w, _ := enginetest.Play(t, `anime a { script { @b M10,0,0 @b } } anime b { script { (2 @r @wide M1,0,0 @r W1) } }`+
		ribbon("r", "script { W9 }")+ribbon("wide", "script { Z1 W9 }"), anime.SpawnOptions{}, 3)
	wantStrips(t, w, []float32{0, 1, 1, 2}, []float32{0, 1}, []float32{10, 11, 11, 12}, []float32{10, 11})
}

func TestATeleportBreaksARibbonThatItLeavesBehind(t *testing.T) {
	for fields, want := range map[string][][]float32{"": {{0, 1}, {52, 53, 54}}, "attach": {{50, 51, 52, 53, 54}}} {
		w, h := enginetest.Play(t, "anime a { script { S1,0,0 (L @r W1) } }"+ribbon("r", fields+" script { W99 }"), anime.SpawnOptions{}, 2)
		h.Teleport(enginetest.At(50, 0, 0))
		if fields == "" {
			wantStrips(t, w, []float32{0, 1})
		}
		enginetest.Steps(w, 2)
		wantStrips(t, w, want...)
	}
}

func TestEmittedSpritesAreAStripAndALoneOneDrawsNothing(t *testing.T) {
	w, h := enginetest.Play(t, ribbon("r", "script { W99 }"), anime.SpawnOptions{}, 1)
	if drawn := enginetest.Quads(w, anime.View{}); len(drawn) != 0 {
		t.Errorf("%d quads", len(drawn))
	}
	for _, x := range []float32{5, 3, 9} {
		enginetest.Must(t, h.Emit(enginetest.FirstEffect(t, ribbon("r", "script { W99 }")), mgl32.Vec3{x, 0, 0}, mgl32.Vec3{}))
	}
	w.Step()
	wantStrips(t, w, []float32{0}, []float32{5, 3, 9})
}

func TestBetweenTicksARibbonEndsAtItsParent(t *testing.T) {
	for _, script := range []string{"S1,0,0 (L @r W1)", "(L M1,0,0 @r W1)", "(L @r M1,0,0 W1)"} {
		w, h := enginetest.Play(t, `anime a { tex "builtin:glow" size 1 amb add script { `+script+" } }"+ribbon("r", "script { W99 }"), anime.SpawnOptions{}, 0)
		w.Update(time.Second / 20)
		for i := range 9 {
			w.Update(time.Second / 240)
			if i == 6 {
				h.SetPaused(true)
			}
			strip, want := stripsOf(t, w)[0], 2+float32(min(i, 6)+1)/4
			sorted := slices.IsSortedFunc(strip, func(a, b knot) int { return cmp.Compare(a.Position[0], b.Position[0]) })
			if end := strip[len(strip)-1].Position[0]; !sorted || mgl32.Abs(end-want) > 0.01 {
				t.Fatalf("%s ends at %v, want %v, or doubles back: %v", script, end, want, strip)
			}
		}
	}
}

func TestABeamIsWholeBetweenTicks(t *testing.T) {
	w, _ := enginetest.Play(t, "anime a { script { (L P0,0,0 @r (2 ~!toward 1 @r) W1) } }"+ribbon("r", "script { W1 }"), anime.SpawnOptions{Target: &mgl32.Vec3{8, 0, 0}}, 0)
	w.Update(time.Second / 25)
	wantStrips(t, w, []float32{0, 4, 8, 8})
}

func TestTheImageStretchesOrStaysPutAlongARibbon(t *testing.T) {
	alongs := func(w *anime.World) (all []float32) {
		for _, k := range stripsOf(t, w)[0] {
			all = append(all, k.Along)
		}
		return all
	}
	w, _ := enginetest.Play(t, "anime a { script { @r M1,0,0 @r M0,3,0 @r } }"+ribbon("r", "script { W9 }"), anime.SpawnOptions{}, 1)
	if got := alongs(w); !enginetest.Within(got, []float32{0, 0.25, 1}, 1e-6) {
		t.Errorf("stretched, the knots are at %v of the image", got)
	}
	w, _ = enginetest.Play(t, "anime a { script { S1,0,0 (L @r W1) } }"+ribbon("r", "tile 4 script { W3 }"), anime.SpawnOptions{Scale: 2}, 3)
	for range 9 {
		w.Step()
		for _, k := range stripsOf(t, w)[0] {
			if off := k.Along - k.Position[0]/8; mgl32.Abs(off-float32(int(off-0.5))) > 1e-4 {
				t.Fatalf("tiled, the knot at %v is at %v of the image", k.Position, k.Along)
			}
		}
	}
}

func TestALongRibbonIsMeasuredEvenly(t *testing.T) {
	w, _ := enginetest.Play(t, "anime a { script { S1,0,0 (L @r W1) } }"+ribbon("r", "script { W50 }"), anime.SpawnOptions{}, 60)
	for range 9 {
		w.Step()
		for i, k := range stripsOf(t, w)[0] {
			if mgl32.Abs(k.Along-float32(i)/50) > 1e-5 {
				t.Fatalf("knot %d is at %v of the image", i, k.Along)
			}
		}
	}
}

func TestAStripWhoseSpritesHaveDiedDrawsNothing(t *testing.T) {
	w, _ := enginetest.Play(t, "anime a { script { @b S1,0,0 (L @r W9) } } anime b { script { @r:1 } }"+ribbon("r", "script { W2 } script { W99 }"), anime.SpawnOptions{}, 0)
	for tick, want := range []bool{true, true, false, false} {
		w.Step()
		stripsOf(t, w)
		if got := len(enginetest.Quads(w, anime.View{})) > 0; got != want {
			t.Errorf("on tick %d, drawn is %v", tick, got)
		}
	}
}

func TestAnAlignedRibbonKeepsTheYOfItsBirth(t *testing.T) {
	matrix := mgl32.Ident4()
	w, _ := enginetest.Play(t, "anime a { script { (L @r W1) } }"+ribbon("r", "align script { W9 }"), anime.SpawnOptions{Matrix: &matrix}, 1)
	matrix = mgl32.HomogRotate3DX(mgl32.DegToRad(90))
	w.Step()
	for i, want := range [][3]float32{{0, 1, 0}, {0, 0, 1}, {0, 0, 1}} {
		side := stripsOf(t, w)[0][i].Side
		enginetest.WantNear(t, "the side", [3]float32{float32(side[0]) / 32767, float32(side[1]) / 32767, float32(side[2]) / 32767}, want)
	}
}

func TestTheAngleTurnsAnAlignedRibbonsWidth(t *testing.T) {
	w, _ := enginetest.Play(t, "anime a { script { @r } }"+ribbon("r", "align script { R90 W9 }"), anime.SpawnOptions{}, 1)
	if side := stripsOf(t, w)[0][0].Side; side != [3]int16{-32766, 0, 0} {
		t.Errorf("the side is %v", side)
	}
}

func TestAStripThatIsMostlyGapsStaysSmall(t *testing.T) {
	w, _ := enginetest.Play(t, "anime a { script { @r:1 S1,0,0 (L @r W1) } }"+ribbon("r", "script { W2 } script { (L W1) }"), anime.SpawnOptions{}, 0)
	var frame anime.Frame
	for round := range 3 {
		enginetest.Steps(w, 5000)
		x := float32(5000 * (round + 1))
		wantStrips(t, w, []float32{0, x - 2, x - 1, x})
		if w.Collect(&frame, anime.View{}); len(enginetest.ContentsOf(&frame).Knots) > 100 {
			t.Fatalf("%d knots", len(enginetest.ContentsOf(&frame).Knots))
		}
	}
}

// Each parent flies along X at a Y of its own, so a strip is right if its X rises and its Y holds.
func TestStripsStayInOrderWhateverHappens(t *testing.T) {
	proptest.Seed(t, 60)
	source := `anime a { script { (L @b,0..3 W2) } } anime b { trail script { P0,-999..999,0 S1,0,0 (5..60 @r:0..1,1..4 W1) } }
		anime r { tex 1 size 1 facing ribbon script { W1..40 } script { T0..4 (1..40 ~Z1 W1) } }`
	rapid.Check(t, func(t *rapid.T) {
		between := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "n") }
		w := anime.NewWorld(anime.Config{MaxSprites: []int{300, 5000, 0}[between(0, 2)], Seed: uint64(between(0, 99))})
		effect, kills := enginetest.FirstEffect(t, source), between(0, 1) == 1
		if err := w.BindTexture(1, image.Rect(0, 0, 1, 1)); err != nil {
			t.Fatal(err)
		}
		w.AddSystemFor("r", func(batch systems.Batch) {
			for i := 0; kills && i < len(batch.Sprites); i += 7 {
				batch.Kill(i)
			}
		})
		var handles []anime.Handle
		for range between(1, 6) {
			handles = append(handles, w.Spawn(effect, anime.SpawnOptions{}))
		}
		for range 12 {
			w.Update(time.Duration(between(0, 250)) * time.Millisecond)
			switch h := handles[between(0, len(handles)-1)]; between(0, 5) {
			case 0:
				h.SetHidden(between(0, 1) == 1)
			case 1:
				h.SetPaused(between(0, 1) == 1)
			case 2:
				// This renumbers the world's program.
				w.Spawn(enginetest.Dot(t, "W1"), anime.SpawnOptions{}).Kill()
				if err := w.Reload(enginetest.CompileText(t, "anime z { script { } }")); err != nil {
					t.Fatal(err)
				}
			}
			seen := map[float32]bool{}
			for _, strip := range stripsOf(t, w) {
				if len(strip) == 1 {
					continue
				}
				y := strip[0].Position[1]
				for i, k := range strip {
					if i > 0 && k.Along < strip[i-1].Along || k.Along > 1.0001 || k.Position[1] != y || i > 0 && k.Position[0] < strip[i-1].Position[0] || seen[y] {
						t.Fatalf("a strip is out of order, or its parent has two: %v", strip)
					}
				}
				seen[y] = true
			}
		}
	})
}
