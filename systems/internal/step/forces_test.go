package step_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/collide"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// field returns the push of a !noise of strength 1 and size 2 at some points, on a tick of the world.
func field(t *testing.T, fields, pace string, tick int, points []mgl32.Vec3) []mgl32.Vec3 {
	t.Helper()
	w, effect := anime.NewWorld(anime.Config{}), enginetest.FirstEffect(t, "anime a { "+fields+" script { (1 !noise 1,2,"+pace+" W1) } }")
	enginetest.Steps(w, tick)
	for i, p := range points {
		w.Spawn(effect, anime.SpawnOptions{Position: p, Seed: uint64(i + 1)})
	}
	w.Step()
	var pushes []mgl32.Vec3
	enginetest.EngineOf(w).Inspect(func(s enginetest.Sprite) { pushes = append(pushes, s.Speed) })
	return pushes
}

func scattered(shift mgl32.Vec3) (points []mgl32.Vec3) {
	for i := range 4000 {
		part := func(step float64) float32 { return float32(math.Mod(float64(i)*step, 1)*100 - 50) }
		points = append(points, mgl32.Vec3{part(0.8191725), part(0.6710436), part(0.5497005)}.Add(shift))
	}
	return points
}

func meanDot(a, b []mgl32.Vec3) (mean float32) {
	for i := range a {
		mean += a[i].Dot(b[i]) / float32(len(a))
	}
	return mean
}

func TestNoiseIsWhatTheManualSays(t *testing.T) {
	for _, fields := range []string{"", "flat"} {
		at := func(pace string, tick int, shift mgl32.Vec3) []mgl32.Vec3 {
			return field(t, fields, pace, tick, scattered(shift))
		}
		here := at("0", 0, mgl32.Vec3{})
		want := func(what string, got, least, most float32) {
			if got < least || got > most {
				t.Errorf("%q: %s is %.3f, want %v to %v", fields, what, got, least, most)
			}
		}
		want("the mean square", meanDot(here, here), 0.93, 1.07)
		want("the likeness a twentieth of an eddy away", meanDot(here, at("0", 0, mgl32.Vec3{0.1, 0, 0})), 0.9, 1.07)
		want("the likeness with no pace, later", meanDot(here, at("0", 500, mgl32.Vec3{})), 0.93, 1.07)
		paced := at("0.02", 0, mgl32.Vec3{})
		want("the likeness a tick later", meanDot(paced, at("0.02", 1, mgl32.Vec3{})), 0.9, 1.07)
		want("the likeness after one renewal", meanDot(paced, at("0.02", 50, mgl32.Vec3{})), -0.15, 0.15)

		divergence, shear := make([]mgl32.Vec3, len(here)), float32(0)
		for axis := range 3 {
			var step, unit mgl32.Vec3
			step[axis], unit[axis] = 0.02, 1
			want(fmt.Sprint("the mean along axis ", axis), meanDot(here, slices.Repeat([]mgl32.Vec3{unit}, len(here))), -0.05, 0.05)
			ahead, behind := at("0", 0, step), at("0", 0, step.Mul(-1))
			var square float32
			for i := range here {
				change := ahead[i][axis] - behind[i][axis]
				divergence[i][0], shear = divergence[i][0]+change, shear+change*change/float32(len(here))
				square += here[i][axis] * here[i][axis] / float32(len(here))
			}
			switch {
			case fields == "":
				want(fmt.Sprint("the share of axis ", axis), square, 0.25, 0.42)
			case axis == 2:
				want("the share of Z", square, 0, 0)
			}
		}
		want("the divergence against the shear", meanDot(divergence, divergence)/shear, 0, 0.001)
	}
}

func TestBallsAndDiscsAreEvenAndAimTheBurst(t *testing.T) {
	for _, c := range []struct {
		fields, command string
		// inner is the share within half the radius, and level the axis that stays 0.
		inner float32
		level int
	}{{"", "!ball", 0.125, -1}, {"", "!disc", 0.25, 1}, {"flat", "!disc", 0.25, 2}, {"flat", "!ball", 0.25, 2}} {
		w, _ := enginetest.Play(t, "anime a { script { @b,4000 } } anime b { "+c.fields+" script { "+c.command+" 4 B1 W9 } }", anime.SpawnOptions{}, 1)
		var inner float32
		for _, s := range enginetest.Named(w, "b") {
			speed := mgl32.Vec3(s.Speed)
			born := mgl32.Vec3(s.Position).Sub(speed)
			if born.Len() > 4.001 || born.Sub(speed.Mul(born.Len())).Len() > 1e-4 || c.level >= 0 && born[c.level] != 0 {
				t.Fatalf("%+v: one was born at %v with the speed %v", c, born, speed)
			}
			if born.Len() < 2 {
				inner += 1.0 / 4000
			}
		}
		if mgl32.Abs(inner-c.inner) > 0.025 {
			t.Errorf("%+v: %.3f are within half the radius", c, inner)
		}
	}
}

func TestAimPointsTheImagesTopAlongTheSpeed(t *testing.T) {
	for name, matrix := range map[string]mgl32.Mat4{"plain": mgl32.Ident4(), "turned": mgl32.HomogRotate3DZ(1), "mirrored": mgl32.Scale3D(-1, 1, 1)} {
		for _, fields := range []string{"", "attach"} {
			for _, script := range []string{"S3,1,0 !aim W9", "S3,1,0 (9 !turn 20 !aim W1)"} {
				w, _ := enginetest.Play(t, `anime a { script { @b } } anime b { tex "builtin:glow" size 2 flat `+fields+" script { "+script+" } }", anime.SpawnOptions{Matrix: &matrix}, 3)
				q := enginetest.OnlyQuad(t, w)
				enginetest.WantNear(t, name+" "+fields+" "+script+": the image's top", q.Corners[0].Sub(q.Corners[2]).Mul(0.5), mgl32.Vec3(enginetest.Only(t, w, "b").Speed).Normalize())
			}
		}
	}
}

func TestTheTargetIsTheOriginUntilTheGameGivesOne(t *testing.T) {
	target := mgl32.Vec3{enginetest.NaN, 0, 0}
	w, h := enginetest.Play(t, `anime a { script { (L !toward 1 W1) } }`, anime.SpawnOptions{Position: mgl32.Vec3{1, 2, 3}, Target: &target}, 0)
	for i, c := range []struct {
		change func()
		want   mgl32.Vec3
	}{
		{func() {}, mgl32.Vec3{1, 2, 3}},
		{func() { h.Move(enginetest.At(4, 4, 4)) }, mgl32.Vec3{4, 4, 4}},
		{func() { target = mgl32.Vec3{7, 0, 0} }, mgl32.Vec3{7, 0, 0}},
		{func() { target[1] = enginetest.NaN }, mgl32.Vec3{7, 0, 0}},
		{func() { h.SetTarget(mgl32.Vec3{0, enginetest.NaN, 0}); target[1] = 1 }, mgl32.Vec3{7, 1, 0}},
		{func() { h.SetTarget(mgl32.Vec3{0, 0, 9}) }, mgl32.Vec3{0, 0, 9}},
		{func() {
			enginetest.Must(t, w.Reload(enginetest.CompileText(t, `anime a { script { (L !toward 1 M1,0,0 W1) } }`)))
		}, mgl32.Vec3{1, 0, 9}},
	} {
		c.change()
		w.Step()
		enginetest.WantNear(t, fmt.Sprint("after change ", i, " the position"), enginetest.Only(t, w, "a").Position, c.want)
	}
}

func TestEachEffectInABlockPullsTowardItsOwnTarget(t *testing.T) {
	w, effect := anime.NewWorld(anime.Config{}), enginetest.FirstEffect(t, `anime a { script { @b,3 } } anime b { script { (9 !pull 2 W1) } }`)
	for _, target := range []mgl32.Vec3{{9, 0, 0}, {0, 0, -9}} {
		w.Spawn(effect, anime.SpawnOptions{Target: &target})
	}
	w.Step()
	x, z := mgl32.Vec3{2, 0, 0}, mgl32.Vec3{0, 0, -2}
	enginetest.WantPlaces(t, w, "b", x, x, x, z, z, z)
}

func TestPassingWithinReachEndsTheLoopHoweverFast(t *testing.T) {
	for script, want := range map[string][]mgl32.Vec3{
		"S1000,0,0 (L !pull 0,1 W1) N1":        {{2500, 0, 0}},
		"S1000,0,0 (L !pull 0,1 W50) N1":       {{2500, 0, 0}},
		"S1000,0,0 (L !pull 0,1 (9 W7)) N1":    {{2500, 0, 0}},
		"S1000,0,0 (L !pull 0,600 W1) N1":      {{2000, 0, 0}},
		"S1000,0,0 (L !pull 0,0.4 W1) N1":      nil,
		"S1000,0,0 (2 !pull 0,1 W1) (L W1) N1": nil,
	} {
		w, _ := enginetest.Play(t, "anime a { script { "+script+" } }", anime.SpawnOptions{Target: &mgl32.Vec3{2500, 0.5, 0}}, 0)
		var got []mgl32.Vec3
		for range 9 {
			w.Step()
			for _, e := range w.Events() {
				got = append(got, e.Position)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s ends its loop at %v, want %v", script, got, want)
		}
	}
}

func TestChildrenByDistance(t *testing.T) {
	xs := func(all ...float32) (places []mgl32.Vec3) {
		for _, x := range all {
			places = append(places, mgl32.Vec3{x, 0, 0})
		}
		return places
	}
	for script, want := range map[string][]mgl32.Vec3{
		"(L @b/2 W1)":                             nil,
		"S1.5,0,0 (L @b/2 W1)":                    xs(2, 4, 6),
		"S1.5,0,0 (L @b/2 W4)":                    xs(2, 4, 6),
		"S1.5,0,0 W2 (L @b/2 W1)":                 xs(5),
		"(L M3,0,0 @b/4 W1)":                      xs(4, 8, 12),
		"S9,0,0 (2 @b,3/1 W1) S0,0,0 (L @b/1 W1)": xs(3, 6, 9),
		"(9 M1,0,0 @b,4/1) W9":                    xs(1, 2, 3, 4),
		"(L P0,0,0 M2,0,0 @b/2 P50,0,0 W4)":       xs(2, 2),
	} {
		w, _ := enginetest.Play(t, "anime a { script { "+script+" } } anime b { script { W99 } }", anime.SpawnOptions{}, 5)
		t.Run(script, func(t *testing.T) { enginetest.WantPlaces(t, w, "b", want...) })
	}

	w, h := enginetest.Play(t, "anime a { script { (L @b/1 W1) } } anime b { script { W99 } }", anime.SpawnOptions{Scale: 2}, 1)
	h.Move(enginetest.At(5, 0, 0))
	w.Step()
	h.Teleport(enginetest.At(100, 0, 0))
	w.Step()
	h.Move(enginetest.At(101, 0, 0))
	w.Step()
	h.Stop()
	h.Move(enginetest.At(200, 0, 0))
	w.Step()
	enginetest.WantPlaces(t, w, "b", xs(2, 4, 101)...)
}

func TestExtremeOperandsLeaveEveryNumberFinite(t *testing.T) {
	room := collide.All(enginetest.Ground, collide.Plane(mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, -1, 0}))
	for _, commands := range []string{
		"!scale 65536,0.00001", "!toward -65536", "!toward 65536 !aim", "!pull 65536,65536 D65536", "!bounce 65536 G1,1,1",
		"!noise 65536,0.00000000000000000001,65536 D9", "!turn 65536 D-65536 G1,1,1", "(2 ~!toward -65536 ~!scale -65536)",
		"D65536 G1,0,1 @b,2/0.00000000000000000001", "(2 ~S65536,0,0 ~Y65536 ~P1,1,1)",
	} {
		inKernelsAndVM(t, "P0,0.5,0 (300 "+commands+" W1)", func(t *testing.T, script string) {
			for _, scale := range []float32{1e-9, 1, 1e9} {
				for _, direction := range []mgl32.Vec3{{}, {1, 1, 1}} {
					w, _ := enginetest.Drop(t, room, "anime a { size 1 script { "+script+" } } anime b { script { W1 } }",
						anime.SpawnOptions{Scale: scale, Direction: direction, Target: &mgl32.Vec3{1e9, 0, 1}})
					enginetest.Steps(w, 299)
					for _, s := range enginetest.State(w) {
						for _, x := range slices.Concat(s.Position[:], s.Speed[:], s.Motion[:], s.Size[:], []float32{s.Angle}) {
							if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
								t.Fatalf("at a scale of %v toward %v: %+v", scale, direction, s)
							}
						}
					}
				}
			}
		})
	}
}
