package collect_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/alloctest"
	"github.com/anime/anime/internal/dev/enginetest"
)

func detailed(w *anime.World, view anime.View) *anime.Geometry {
	frame, g := new(anime.Frame), &anime.Geometry{Detailed: true}
	w.Collect(frame, view)
	frame.Geometry(g, 0, frame.Len())
	return g
}

// Each sprite moves right by 1 on each tick, so its place tells its age.
func TestAnAgeKeepsStepWithItsSprite(t *testing.T) {
	const text = `anime main { script { (L @dot,9 @other W1) } }
		anime dot { tex "builtin:glow" size 0.01 scroll 0.1,0 script { P0,-3..3,0 S1,0,0 W5..40 } }
		anime other { tex "builtin:glow" size 0.01 amb add script { P0,0,1 W9 } }`
	for _, view := range []anime.View{{}, {Projection: mgl32.Ortho(0, 30, -3, 3, -9, 9), Cull: true}, {Projection: mgl32.Ortho(5, 9, -3, 3, -9, 9), Cull: true}} {
		for _, speed := range []float32{1, 0.3, 2.5} {
			w, h := enginetest.Play(t, text, anime.SpawnOptions{}, 30)
			h.SetSpeed(speed)
			for range 12 {
				w.Update(enginetest.Tick * 2 / 7)
				g, seen := detailed(w, view), 0
				for i, detail := range g.Details {
					if at := g.Corners[4*i].Position; at.Z() == 0 {
						if seen++; math.Abs(max(float64(at.X())+0.005, 0)-detail.Age) > 0.005 {
							t.Fatalf("at speed %v, the sprite at %v is %v ticks old", speed, at, detail.Age)
						}
					}
				}
				if seen < 9 {
					t.Fatalf("only %d sprites", seen)
				}
			}
		}
	}
}

func TestARibbonSlidesAsOnePiece(t *testing.T) {
	for name, text := range map[string]string{
		"a trail":            `anime main { script { S1,0,0 (L @r W3) } } anime r { tex "builtin:band" facing ribbon size 1 scroll 0,0.1 script { W10 } }`,
		"a beam, laid again": `anime main { script { (L @beam W1) } } anime beam { script { @r M5,0,0 @r } } anime r { tex "builtin:band" facing ribbon size 1 scroll 0,0.1 script { W1 } }`,
	} {
		w, h := enginetest.Play(t, text, anime.SpawnOptions{}, 20)
		for want := 20.0; want < 40; want += 0.5 {
			if want == 30 {
				h.SetPaused(true)
				enginetest.Steps(w, 7)
				h.SetPaused(false)
			}
			g := detailed(w, anime.View{})
			if len(g.Details) == 0 || slices.ContainsFunc(g.Details, func(d anime.Detail) bool { return math.Abs(d.Age-want) > 0.005 }) {
				t.Fatalf("%s: %+v, want an age of %v", name, g.Details, want)
			}
			w.Update(enginetest.Tick / 2)
		}
	}
}

func TestAHexColourStaysExact(t *testing.T) {
	const text = `anime main { script { color "#123457" @dot W9 } } anime dot { tint tex "builtin:glow" size 1 script { (9 V0,-1 W1) } }`
	w, h := enginetest.Play(t, text, anime.SpawnOptions{}, 1)
	w.Update(enginetest.Tick * 3 / 2)
	if got, want := enginetest.OnlyQuad(t, w).Color.Vec3(), (mgl32.Vec3{0x12 / 255.0, 0x34 / 255.0, 0x57 / 255.0}); got != want {
		t.Errorf("between ticks: %v, want %v", got, want)
	}
	if got := detailed(w, anime.View{}).Corners[0].Color; [3]uint8(got[:]) != [3]uint8{9, 26, 44} {
		t.Errorf("a corner's bytes are %v", got)
	}
	h.SetTint(mgl32.Vec4{1, 1, 4, 1})
	if got := enginetest.OnlyQuad(t, w).Color.Vec3(); got != (mgl32.Vec3{9, 26, 175}).Mul(1.0/128) {
		t.Errorf("tinted past 1: %v", got)
	}
}

// A ribbon that cools from over 1.0 has both kinds of colour, and its tail slides from one to the other.
func TestARibbonMixesExactColoursWithBrightOnes(t *testing.T) {
	const text = `anime main { script { S1,0,0 (L @r W4) } } anime r { tex "builtin:band" facing ribbon size 1 script { C131.5 (12 V-0.4 W1) } }`
	w, _ := enginetest.Play(t, text, anime.SpawnOptions{}, 20)
	for range 30 {
		w.Update(enginetest.Tick / 3)
		for _, d := range detailed(w, anime.View{}).Details {
			if !enginetest.Within(append(d.Top[:], d.Bottom[:]...), []float32{1, 1, 1, 1, 1, 1, 1, 1}, 0.04) {
				t.Fatalf("%+v", d)
			}
		}
	}
}

func TestAViewTakesOnlyItsLayers(t *testing.T) {
	const text = `anime main { script { @a @b @c W9 } }
		anime a { tex "builtin:glow" size 1 layer -1 script { P1,0,0 W9 } }
		anime b { tex "builtin:glow" size 1 script { P2,0,0 W9 } }
		anime c { tex "builtin:glow" size 1 layer 2 amb add script { P3,0,0 W9 } }`
	for _, added := range []int{0, 10} {
		w, _ := enginetest.Play(t, text, anime.SpawnOptions{Layer: added}, 1)
		for layers, want := range map[anime.LayerRange][]float32{
			{}: {1, 2, 3}, {From: added - 1, To: added}: {1}, {From: added, To: added + 2}: {2}, {From: added, To: math.MaxInt}: {2, 3}, {From: 2, To: 2}: nil, {From: 99, To: -99}: nil,
		} {
			var got []float32
			for _, q := range enginetest.Quads(w, anime.View{Layers: layers}) {
				got = append(got, enginetest.Centre(q).X())
			}
			if !slices.Equal(got, want) {
				t.Errorf("%+v, with %d added: %v, want %v", layers, added, got, want)
			}
		}
	}
}

func TestRewindDrawsBetweenSteps(t *testing.T) {
	const text = `anime a { tex "builtin:glow" size 1 script { S4,0,0 (L Z2 V-8 W1) } }`
	w, _ := enginetest.Play(t, text, anime.SpawnOptions{}, 3)
	undisturbed, _ := enginetest.Play(t, text, anime.SpawnOptions{}, 5)
	for rewind, ticks := range map[float32]float32{0.25: 2.75, 0: 3, 1: 2, 7: 2, -1: 3, enginetest.NaN: 3} {
		enginetest.WantQuad(t, enginetest.Quads(w, anime.View{Rewind: rewind})[0], 4*ticks, 1+2*ticks, 128-8*ticks)
	}
	if enginetest.Steps(w, 2); !slices.Equal(enginetest.State(w), enginetest.State(undisturbed)) {
		t.Error("rewinding changed the simulation")
	}
	w.Update(enginetest.Tick / 2)
	enginetest.WantQuad(t, enginetest.Quads(w, anime.View{Rewind: 0.25})[0], 22, 12, 84)
}

func TestCollectCopiesTheLightingAndAllocatesNothing(t *testing.T) {
	w, frame := anime.NewWorld(anime.Config{YDown: true}), new(anime.Frame)
	lighting := &anime.Lighting{}
	// The 12 lamps at 0,5,0 give 0.5625 × their colour at the origin, and the brightest 8 of them count. The rest are out of reach.
	for i := range 300 {
		lighting.Lights = append(lighting.Lights, anime.Light{Position: mgl32.Vec3{float32(i % 25 * 320), 5, 0}, Radius: 10, Color: mgl32.Vec3{float32(i/25 + 1), 0, 0}})
	}
	if allocations := alloctest.Count(func() func() { return func() { w.Collect(frame, anime.View{Lighting: lighting}) } }); allocations != 0 {
		t.Errorf("%d allocations", allocations)
	}
	clear(lighting.Lights)
	color, toward := frame.Lamplight(mgl32.Vec3{})
	enginetest.WantNear(t, "the colour", color, mgl32.Vec3{0.5625 * (5 + 6 + 7 + 8 + 9 + 10 + 11 + 12), 0, 0})
	enginetest.WantNear(t, "the direction", toward, mgl32.Vec3{0, 1, 0})
	w.Collect(frame, anime.View{})
	if color, _ := frame.Lamplight(mgl32.Vec3{}); color != (mgl32.Vec3{}) {
		t.Errorf("with no lighting: %v", color)
	}
}
