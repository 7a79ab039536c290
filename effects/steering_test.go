package effects_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/systems"
)

func run(world *anime.World, ticks int) {
	for range ticks {
		world.Step()
	}
}

// extent runs a world, and returns the box that its sprites' positions kept within.
func extent(world *anime.World, ticks int) (lo, hi mgl32.Vec3) {
	world.AddSystem(func(batch systems.Batch) {
		for _, transform := range batch.Transforms {
			for axis, at := range transform.Position {
				lo[axis], hi[axis] = min(lo[axis], at), max(hi[axis], at)
			}
		}
	})
	run(world, ticks)
	return lo, hi
}

func TestExhaustGrowsWithTheThrottle(t *testing.T) {
	var last float32
	for _, throttle := range []float32{0, 0.5, 1} {
		world, _ := spawnWith(t, "exhaust", anime.SpawnOptions{Params: map[string]float32{"throttle": throttle}})
		_, hi := extent(world, 90)
		if hi.Y() < last+0.5 {
			t.Errorf("at %v it is %v long, after %v", throttle, hi.Y(), last)
		}
		last = hi.Y()
	}
}

func TestOrbsBurstOnTheTarget(t *testing.T) {
	for _, target := range []*mgl32.Vec3{nil, {5, 1, -3}} {
		world, _ := spawnWith(t, "orbs", anime.SpawnOptions{Target: target})
		var want mgl32.Vec3
		if target != nil {
			want = *target
		}
		hits := 0
		for range 300 {
			world.Step()
			for _, event := range world.Events() {
				if hits++; event.Position.Sub(want).Len() > 0.21 {
					t.Errorf("an orb burst at %v, want %v", event.Position, want)
				}
			}
		}
		if hits < 10 {
			t.Errorf("%d orbs reached %v, want 10 or more", hits, want)
		}
	}
}

func TestSparksStayInTheRoom(t *testing.T) {
	room := collide.All(collide.Plane(mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}), collide.Plane(mgl32.Vec3{1, 0, 0}, mgl32.Vec3{-1, 0, 0}))
	for _, collider := range []collide.Collider{room, nil} {
		world, _ := spawn(t, "sparks")
		world.SetCollider(collider)
		lo, hi := extent(world, 200)
		if inside := lo.Y() >= 0 && hi.X() <= 1; inside != (collider != nil) {
			t.Errorf("with the collider %T, the sparks span %v to %v", collider, lo, hi)
		}
	}
}

func TestOnlyAMovingWheelRaisesDust(t *testing.T) {
	world, wheel := spawn(t, "tyre_dust_wheel")
	if run(world, 30); world.Len() != 1 {
		t.Errorf("a parked wheel has %d sprites, want only its own", world.Len())
	}
	for step := range 10 {
		wheel.Move(mgl32.Translate3D(0.101*float32(step+1), 0, 0))
		world.Step()
	}
	// A track every 5 cm, a cloud every 9 and grit every 6.
	if want := 1 + 20 + 11 + 16; world.Len() != want {
		t.Errorf("after a metre it has %d sprites, want %d", world.Len(), want)
	}
}

func TestBeaconChangesHands(t *testing.T) {
	world, beacon := spawn(t, "beacon")
	for channel, team := range []float32{0, 0.5, 1} {
		check(t, beacon.SetParam("team", team))
		run(world, 31)
		c := world.Lights()[0].Color
		if c[channel] <= max(c[(channel+1)%3], c[(channel+2)%3]) {
			t.Errorf("team %v has the colour %v", team, c)
		}
	}
}

func TestAChargeFiresOnlyIfItIsReleased(t *testing.T) {
	for signal, want := range map[string]int{"release": 1, "cancel": 0} {
		// It is still swelling at the first of these ticks, and full at the second.
		for _, held := range []int{20, 200} {
			world, charge := spawn(t, "charge")
			run(world, held)
			check(t, charge.Signal(signal))
			shots := 0
			for range 120 {
				world.Step()
				shots += len(world.Events())
			}
			if shots != want || charge.Alive() {
				t.Errorf("%s after %d ticks fired %d shots, want %d, and left %d sprites", signal, held, shots, want, world.Len())
			}
		}
	}
}

func TestLeavesDriftWithTheWind(t *testing.T) {
	reach := func(wind float32) float32 {
		world, _ := spawn(t, "leaves")
		world.SetWind(mgl32.Vec3{0, 0, wind / 60})
		_, hi := extent(world, 240)
		return hi.Z()
	}
	if calm, windy := reach(0), reach(2); windy < calm+4 {
		t.Errorf("they reach %v in a calm, and %v in a wind of 2 m/s", calm, windy)
	}
}
