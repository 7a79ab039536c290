package effects_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/render/drawlist"
)

func collect(world *anime.World) *anime.Frame {
	var frame anime.Frame
	world.Collect(&frame, anime.View{View: mgl32.Ident4(), Projection: mgl32.Ortho(-20, 20, -20, 20, -20, 20)})
	return &frame
}

func TestBeamReachesTheTarget(t *testing.T) {
	for _, target := range []*mgl32.Vec3{nil, {5, 1, -3}} {
		world, _ := spawnWith(t, "beam", anime.SpawnOptions{Target: target})
		var want mgl32.Vec3
		if target != nil {
			want = *target
		}
		run(world, 5)
		contents, nearest := (*drawlist.List)(collect(world)).Contents(), float32(1e9)
		for _, in := range contents.Instances {
			if contents.Materials[in.Material].Ribbon {
				nearest = min(nearest, in.Position.Sub(want).Len())
			}
		}
		if nearest > 1e-3 {
			t.Errorf("its ribbons end %v short of %v", nearest, want)
		}
	}
}

func TestLightningAndMissilesHitTheTarget(t *testing.T) {
	target := mgl32.Vec3{4, 1, -2}
	for name, want := range map[string]int{"chain_lightning": 4, "missiles": 6} {
		world, _ := spawnWith(t, name, anime.SpawnOptions{Target: &target})
		hits := 0
		for range 150 {
			world.Step()
			for _, event := range world.Events() {
				if event.Position.Sub(target).Len() < 0.31 {
					hits++
				}
			}
		}
		if hits != want {
			t.Errorf("%s hit %d times, want %d", name, hits, want)
		}
	}
}

func TestDecalsLieOnWhatTheyHit(t *testing.T) {
	// The corner's faces are x = 0.5 and z = -0.5, and the ground is y = 0.
	corner := collide.All(collide.Plane(mgl32.Vec3{0.5, 0, 0}, mgl32.Vec3{-1, 0, 0}), collide.Plane(mgl32.Vec3{0, 0, -0.5}, mgl32.Vec3{0, 0, 1}))
	faces := mgl32.Vec3{0.5, 0, -0.5}
	for _, collider := range []collide.Collider{corner, nil} {
		world, _ := spawn(t, "decals")
		world.SetCollider(collider)
		run(world, 200)
		var marks [3]int
		contents := (*drawlist.List)(collect(world)).Contents()
		for _, in := range contents.Instances {
			if m := contents.Materials[in.Material]; !m.Oriented || m.Mesh != nil || m.Glow > 1 {
				continue
			}
			plane := contents.Planes[in.Index()]
			for axis, along := range plane.Right.Vec3().Cross(plane.Up.Vec3()) {
				if mgl32.Abs(along) > 0.999 && mgl32.Abs(in.Position[axis]-faces[axis]) < 0.03 {
					marks[axis]++
				}
			}
		}
		if walled := collider != nil; (marks[0] > 0) != walled || (marks[2] > 0) != walled || !walled && marks[1] < 10 {
			t.Errorf("with the collider %T, the marks on the side wall, the ground and the back wall are %v", collider, marks)
		}
	}
}

func TestABladeSweepsFromHiltToTip(t *testing.T) {
	world, blade := spawn(t, "slash_blade")
	for step := range 10 {
		angle := 0.2 * float32(step)
		blade.Move(mgl32.HomogRotate3DZ(angle).Mul4(mgl32.Translate3D(0, 0.5, 0)))
		world.Step()
	}
	frame := collect(world)
	if frame.Len() < 8*drawlist.Pieces {
		t.Fatalf("it has %d quads", frame.Len())
	}
	for i := range frame.Len() {
		corners := frame.Quad(i).Corners
		if hilt, tip := corners[0].Len(), corners[1].Len(); mgl32.Abs(hilt-0.5) > 0.02 || mgl32.Abs(tip-1.5) > 0.02 {
			t.Errorf("quad %d runs from %v to %v from the shoulder, want 0.5 to 1.5", i, hilt, tip)
		}
	}
}

// The software renderer, like Ebitengine, has no floor to hide what is under the ground.
func TestTheShieldEndsAtTheGround(t *testing.T) {
	// Each row of the picture is 1/16 m, and the ground is at the top of this one.
	const ground = 56
	world, _ := spawn(t, "shield")
	for tick := 25; tick <= 600; tick += 25 {
		run(world, 25)
		img := picture(world, nil)
		blueness := func(row int) (most int) {
			for x := range img.Rect.Dx() {
				c := img.RGBAAt(x, row)
				most = max(most, int(c.B)-int(c.R))
			}
			return most
		}
		if above, below := blueness(ground-2), blueness(ground+1); above < 100 || below > 16 {
			t.Errorf("on tick %d, blue exceeds red by %d just above the ground and by %d just below it", tick, above, below)
		}
	}
}
