package affine

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func frameOf(m mgl32.Mat4) *Frame {
	frame, _ := FromMatrix(&m, 1)
	return &frame
}

func between(a, b *Frame, fraction float32) (f Frame) {
	f.Origin = a.Origin.Towards(b.Origin, fraction)
	f.SetAxesBetween(a, b, fraction)
	return f
}

func near(a, b *Frame) bool {
	gap := a.Origin.Sub(b.Origin).Length()
	for i := range a.Axes {
		gap += a.Axes[i].Sub(b.Axes[i]).Length()
	}
	return gap < 2e-3 && a.Mirrored == b.Mirrored
}

func TestBetweenTurnsEvenlyTheShorterWay(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	direction := func() mgl32.Vec3 {
		return mgl32.Vec3{rng.Float32() - 0.5, rng.Float32() - 0.5, rng.Float32() - 0.5}.Normalize()
	}
	for name, shape := range map[string]mgl32.Mat4{
		"plain": mgl32.Ident4(), "uneven": mgl32.Scale3D(3, 0.5, 1), "mirrored": mgl32.Scale3D(-1, 2, 1),
		"sheared": {0: 1, 4: 2, 5: 1, 8: -1, 10: 1, 15: 1},
	} {
		for _, degrees := range []float32{0.01, 2, 10, 30, 40, 89, 90, 91, 135, 179, 179.9} {
			for range 10 {
				axis, start := direction(), mgl32.HomogRotate3D(rng.Float32()*6, direction()).Mul4(shape)
				pose := func(part float32) *Frame {
					turn := mgl32.HomogRotate3D(mgl32.DegToRad(degrees*part), axis)
					return frameOf(mgl32.Translate3D(8*part, 1, 0).Mul4(turn).Mul4(start))
				}
				for _, part := range []float32{0, 0.25, 0.5, 1} {
					if got := between(pose(0), pose(1), part); !near(&got, pose(part)) {
						t.Fatalf("%s, %v of %v° about %v:\n got %v\nwant %v", name, part, degrees, axis, got, *pose(part))
					}
				}
			}
		}
	}
}

// The shortcuts for small and moderate turns must stay as close to the exact turn as their comments say, at any scale.
func TestBetweenShortcutsStayOnTheTurn(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		axis := mgl32.Vec3{rng.Float32() - 0.5, rng.Float32() - 0.5, rng.Float32() - 0.5}.Normalize()
		size := []float32{1e-4, 1, 1e8}[rng.IntN(3)]
		shape := mgl32.HomogRotate3DX(6 * rng.Float32()).Mul4(mgl32.Scale3D(size, []float32{size, -size, size / 2}[rng.IntN(3)], size))
		radians, part := 0.7*rng.Float32(), rng.Float32()
		pose := func(part float32) *Frame { return frameOf(mgl32.HomogRotate3D(radians*part, axis).Mul4(shape)) }
		got, want := between(pose(0), pose(1), part), pose(part)
		for i, axis := range want.Axes {
			if got.Axes[i].Sub(axis).Length() > 0.0005*axis.Length() || Abs(got.Scale-size) > 1e-5*size || got.Mirrored != want.Mirrored {
				t.Fatalf("%v of %v radians:\n got %v\nwant %v", part, radians, got, *want)
			}
		}
	}
}

func TestBetweenTakesEitherWayRoundAHalfTurn(t *testing.T) {
	got := between(frameOf(mgl32.Ident4()), frameOf(mgl32.Scale3D(-1, -1, 1)), 0.5)
	quarter := mgl32.HomogRotate3DZ(mgl32.DegToRad(90))
	if !near(&got, frameOf(quarter)) && !near(&got, frameOf(quarter.Transpose())) {
		t.Errorf("got %v, want a quarter turn about Z", got)
	}
}

func TestBetweenEndsOfDifferentShapes(t *testing.T) {
	turn := func(degrees float32) mgl32.Mat4 { return mgl32.HomogRotate3DZ(mgl32.DegToRad(degrees)) }
	for name, c := range map[string]struct{ from, to, want mgl32.Mat4 }{
		"growing":      {turn(0), turn(120).Mul4(mgl32.Scale3D(3, 5, 1)), turn(60).Mul4(mgl32.Scale3D(2, 3, 1))},
		"flat":         {mgl32.Scale3D(1, 1, 0), turn(120).Mul4(mgl32.Scale3D(1, 1, 0)), turn(60).Mul4(mgl32.Scale3D(1, 1, 0))},
		"from a point": {mgl32.Scale3D(0, 0, 0), turn(120), turn(120).Mul4(mgl32.Scale3D(0.5, 0.5, 0.5))},
		"flipping":     {turn(0), mgl32.Scale3D(-1, 1, 1), mgl32.Scale3D(-1, 1, 1)},
	} {
		if got := between(frameOf(c.from), frameOf(c.to), 0.5); !near(&got, frameOf(c.want)) {
			t.Errorf("%s: got %v, want %v", name, got, *frameOf(c.want))
		}
	}
}
