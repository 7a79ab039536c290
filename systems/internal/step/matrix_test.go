package step_test

import (
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestTrailIsEvenAtAnyFrameRate(t *testing.T) {
	for _, hz := range []int{24, 60, 144} {
		for _, how := range []string{"matrix", "move"} {
			matrix, options := enginetest.At(0, 0, 0), anime.SpawnOptions{}
			if how == "matrix" {
				options.Matrix = &matrix
			}
			w, h := enginetest.Play(t, enginetest.Trailing, options, 0)
			for frame := range hz {
				// 40 units a tick, so 10 between dots.
				matrix = enginetest.At(2400*float32(frame)/float32(hz), 0, 0)
				if how == "move" {
					h.Move(matrix)
				}
				w.Update(time.Second / time.Duration(hz))
			}
			xs := enginetest.Marks(w)
			if len(xs) < 220 {
				t.Fatalf("%d Hz, %s: only %d dots", hz, how, len(xs))
			}
			// The first tick or two of motion may be partial.
			for i := 9; i < len(xs); i++ {
				if gap := xs[i] - xs[i-1]; mgl32.Abs(gap-10) > 0.05 {
					t.Fatalf("%d Hz, %s: gap %d is %v, want 10", hz, how, i, gap)
				}
			}
		}
	}
}

func TestTeleportLeavesNoTrail(t *testing.T) {
	matrix := enginetest.At(0, 0, 0)
	w, h := enginetest.Play(t, enginetest.Trailing, anime.SpawnOptions{Matrix: &matrix}, 3)
	matrix = enginetest.At(1000, 0, 0)
	h.Teleport(matrix)
	w.Update(3 * enginetest.Tick)
	if xs := enginetest.Marks(w); !slices.Equal(xs, []float32{0, 1000}) {
		t.Errorf("dots at %v", xs)
	}
}

func TestTrailFollowsSpeedAndM(t *testing.T) {
	w, _ := enginetest.Play(t, `anime main { trail script { S3,0,0 (3 M5,0,0 W1) @dot,4 W1 } } anime dot { script { W9 } }`, anime.SpawnOptions{}, 4)
	if xs := enginetest.Marks(w); !slices.Equal(xs, []float32{18, 20, 22, 24}) {
		t.Errorf("dots at %v", xs)
	}
}

func TestChildOpensOnItsParentsAxesThenFallsInTheWorlds(t *testing.T) {
	const source = `
anime main { script { P0,1,0 @child W9 } }
anime child { tex "builtin:glow" size 3 pre_script { pos 1,0,0 } script { S0,10,0 (9 G0,-1,0 F5 W1) } }`
	quarterTurn := mgl32.HomogRotate3DZ(-math.Pi / 2) // +Y to +X, and +X to −Y
	for name, c := range map[string]struct {
		matrix          mgl32.Mat4
		position, speed [3]float32
		scale           float32
	}{
		"turned":   {enginetest.At(100, 0, 0).Mul4(quarterTurn), [3]float32{111, -2, 0}, [3]float32{10, -1, 0}, 1},
		"scaled":   {mgl32.Scale3D(2, 2, 2), [3]float32{2, 20, 0}, [3]float32{0, 18, 0}, 2},
		"both":     {quarterTurn.Mul4(mgl32.Scale3D(2, 2, 2)), [3]float32{22, -4, 0}, [3]float32{20, -2, 0}, 2},
		"mirrored": {mgl32.Scale3D(-1, 1, 1).Mul4(quarterTurn), [3]float32{-11, -2, 0}, [3]float32{-10, -1, 0}, 1},
		"2D scale": {mgl32.Scale3D(2, 2, 1), [3]float32{2, 20, 0}, [3]float32{0, 18, 0}, 2},
	} {
		w, _ := enginetest.Play(t, source, anime.SpawnOptions{Matrix: &c.matrix}, 1)
		child := enginetest.Only(t, w, "child")
		enginetest.WantNear(t, name+" position", child.Position, c.position)
		enginetest.WantNear(t, name+" speed", child.Speed, c.speed)
		enginetest.WantNear(t, name+" size and light", [3]float32{child.Size[0], child.Size[1], w.Lights()[0].Radius}, mgl32.Vec3{3, 3, 5}.Mul(c.scale))
	}
}

func TestDirectionAimsY(t *testing.T) {
	for _, d := range []mgl32.Vec3{{1, 0, 0}, {0, -3, 0}, {0, 2, 0}, {1, 2, -2}, {1e-4, -1, 0}} {
		w, _ := enginetest.Play(t, `anime main { script { S0,6,0 M1,0,0 W9 } }`, anime.SpawnOptions{Direction: d, Scale: 2}, 1)
		main := enginetest.Only(t, w, "main")
		enginetest.WantNear(t, "speed", main.Speed, d.Normalize().Mul(12))
		side := mgl32.Vec3(main.Position).Sub(main.Speed)
		enginetest.WantNear(t, "side's length and lean", [3]float32{side.Len(), side.Dot(d)}, [3]float32{2, 0})
	}
}

func TestTurningAnEmitterAimsNewChildrenOnly(t *testing.T) {
	w, h := enginetest.Play(t, `
anime main { script { @old @held W2 @new W9 } }
anime old { script { S0,1,0 W9 } }
anime new { script { S0,1,0 W9 } }
anime held { attach script { S0,1,0 W9 } }`, anime.SpawnOptions{Position: mgl32.Vec3{5, 0, 0}, Scale: 2}, 1)
	h.Move(enginetest.At(5, 0, 7).Mul4(mgl32.HomogRotate3DZ(math.Pi / 2)))
	enginetest.Steps(w, 2)
	enginetest.WantNear(t, "the old child", enginetest.Only(t, w, "old").Position, [3]float32{5, 6, 0})
	enginetest.WantNear(t, "the new child", enginetest.Only(t, w, "new").Position, [3]float32{3, 0, 7})
	enginetest.WantNear(t, "the attached child", enginetest.Only(t, w, "held").Position, [3]float32{-1, 0, 7})
}

func TestInheritAddsTheParentsMotion(t *testing.T) {
	w, h := enginetest.Play(t, `anime main { script { S0,2,0 W2 @child W9 } } anime child { inherit 0.5 script { S0,0,1 W9 } }`, anime.SpawnOptions{}, 2)
	h.Move(enginetest.At(8, 0, 0))
	w.Step()
	enginetest.WantNear(t, "speed", enginetest.Only(t, w, "child").Speed, [3]float32{4, 1, 1})
}

func TestFloorIsMeasuredFromTheEffectsOrigin(t *testing.T) {
	w, _ := enginetest.Play(t, `anime main { script { P0,50,0 @child } } anime child { script { S0,-7,0 (L K0,3 W1) W9 } }`,
		anime.SpawnOptions{Position: mgl32.Vec3{0, 100, 0}, Scale: 2}, 10)
	enginetest.WantNear(t, "position", enginetest.Only(t, w, "child").Position, [3]float32{0, 106, 0})
}

func TestMirroredMatrixMirrorsThePicture(t *testing.T) {
	const source = `
anime main { tex "builtin:glow" size 4,2 amb add script { P3,1,0 R30 @free @decal W9 } }
anime free { tex "builtin:glow" size 2,6 amb add script { S2,1,0 R10,5 W9 } }
anime decal { tex "builtin:glow" size 2,6 amb add facing ground script { S2,0,1 R10,5 W9 } }`
	corners := func(matrix mgl32.Mat4) (all [][4]mgl32.Vec3) {
		w, _ := enginetest.Play(t, source, anime.SpawnOptions{Matrix: &matrix}, 3)
		for _, q := range enginetest.Quads(w, anime.View{}) {
			all = append(all, q.Corners)
		}
		return all
	}
	straight, mirrored := corners(mgl32.Ident4()), corners(mgl32.Scale3D(-1, 1, 1))
	if len(straight) != 3 || len(mirrored) != 3 {
		t.Fatalf("%d and %d quads", len(straight), len(mirrored))
	}
	for i := range straight {
		for j, p := range straight[i] {
			enginetest.WantNear(t, "a corner", mirrored[i][j], [3]float32{-p[0], p[1], p[2]})
		}
	}
}

func TestBadMatrixHarmsNoOtherEffect(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	want, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{Seed: 5}, 60)
	for _, bad := range []mgl32.Mat4{{}, enginetest.At(nan, 0, 0), mgl32.Scale3D(inf, 1, 1), mgl32.Scale3D(1e30, 1e30, 1e30), mgl32.Scale3D(1e-40, 0, 1)} {
		w, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{Seed: 5}, 0)
		victim := enginetest.FirstEffect(t, `anime a { trail script { (L @b,2 @c W1) } }
			anime b { tex "builtin:glow" size 1 facing velocity raise 1 inherit 1 script { B1 (9 K0.5 Y3 @c W1) } }
			anime c { tex "builtin:glow" size 1 facing ground attach inherit 1 script { O1 W3 } }`)
		later := enginetest.At(1, 2, 3)
		w.NewAnime(&bad, 0, victim)
		w.NewAnime(&later, 0, victim)
		enginetest.Steps(w, 30)
		later = bad
		enginetest.Steps(w, 30)
		for _, name := range []string{"spark", "dust"} {
			if !slices.Equal(enginetest.Named(w, name), enginetest.Named(want, name)) {
				t.Errorf("%v changed the other effect", bad)
			}
		}
		for _, q := range enginetest.Quads(w, anime.View{}) {
			if c := enginetest.Centre(q); !(c.Len() < 1e18) {
				t.Fatalf("%v drew a sprite at %v", bad, c)
			}
		}
	}
}

func TestUnusableMatrixHoldsTheLastPlace(t *testing.T) {
	matrix := enginetest.At(4, 0, 0)
	w, _ := enginetest.Play(t, enginetest.Trailing, anime.SpawnOptions{Matrix: &matrix}, 2)
	matrix[13] = float32(math.NaN())
	enginetest.Steps(w, 2)
	matrix = enginetest.At(90, 0, 0)
	enginetest.Steps(w, 2)
	if !reflect.DeepEqual(enginetest.Marks(w), []float32{4, 90}) {
		t.Errorf("dots at %v", enginetest.Marks(w))
	}
}

func TestFollowIsCalledOncePerUpdateAndThenStopsTheEffect(t *testing.T) {
	// Unguarded, so that the race detector would see a call from another goroutine.
	calls := 0
	w := anime.NewWorld(anime.Config{Workers: 4})
	w.Spawn(enginetest.FirstEffect(t, `anime a { script { @b,60000 } } anime b { script { W99 } }`), anime.SpawnOptions{})
	h := w.Spawn(enginetest.FirstEffect(t, `anime main { script { (L @dot W1) } } anime dot { script { W5 } }`), anime.SpawnOptions{
		Follow: func() (mgl32.Mat4, bool) {
			calls++
			if calls > 4 {
				return enginetest.At(999, 0, 0), false
			}
			return enginetest.At(7, 0, 0), true
		},
	})
	for i, dt := range []time.Duration{enginetest.Tick / 4, 3 * enginetest.Tick, enginetest.Tick, enginetest.Tick / 4, enginetest.Tick} {
		w.Update(dt)
		if calls != i+1 {
			t.Fatalf("%d calls after %d updates", calls, i+1)
		}
	}
	if xs := enginetest.Marks(w); !h.Alive() || !slices.Equal(xs, []float32{7}) || len(enginetest.Named(w, "main")) > 0 {
		t.Errorf("alive %v with dots at %v; want it draining at 7", h.Alive(), xs)
	}
	enginetest.Steps(w, 6)
	if h.Alive() || calls != 5 {
		t.Errorf("alive %v after %d calls", h.Alive(), calls)
	}
}

func TestFollowThatNeverFindsItsTargetShowsNothing(t *testing.T) {
	w, h := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{Follow: func() (mgl32.Mat4, bool) { return mgl32.Mat4{}, false }}, 1)
	if h.Alive() || w.Len() != 0 || len(w.Events()) != 0 {
		t.Errorf("alive %v, %d sprites, events %v", h.Alive(), w.Len(), w.Events())
	}
}
