package step_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
	"github.com/anime/anime/systems"
)

func TestAFollowerMovesWithItsParentWhileThatLives(t *testing.T) {
	for _, c := range []struct {
		parent, child string
		want          []mgl32.Vec3
	}{
		{"speed 1,0,0 emit dot wait 2", "move 0,5,0 wait 9", []mgl32.Vec3{{1, 5}, {2, 5}, {2, 5}, {2, 5}}},
		{"speed 1,0,0 emit dot wait 2 move 9,0,0", "speed 0,1,0 wait 9", []mgl32.Vec3{{1, 1}, {2, 2}, {2, 3}}},
		{"emit dot move 3,0,0 wait 1 place 7,0,0 wait 9", "wait 9", []mgl32.Vec3{{3}, {7}, {7}}},
		{"speed 1,0,0 emit dot wait 9", "wait 2 place 0,1,0 wait 9", []mgl32.Vec3{{1}, {2}, {3, 1}}},
		{"speed 0,1,0 emit dot wait 9", "move 1,0,0 forever { orbit 90,0,0,1 }", []mgl32.Vec3{{0, 2}, {-1, 2}, {0, 2}}},
		{"speed 1,0,0 emit middle wait 2", "wait 9", []mgl32.Vec3{{1, 1}, {2, 2}, {2, 3}}},
		{"place 0,2.5,0 speed 0,-1,0 emit dot forever { land } wait 9", "move 0,1,0 wait 9", []mgl32.Vec3{{0, 2.5}, {0, 1.5}, {0, 1}, {0, 1}}},
		{"place 0,2.5,0 speed 0,-1,0 emit dot wait 9", "forever { bounce 0 }", []mgl32.Vec3{{0, 1.5}, {0, 0.5}, {}, {}}},
	} {
		for _, attach := range []string{"", "attach"} {
			library := enginetest.CompileText(t, "anime root { script { emit parent } } anime parent { script { "+c.parent+" } }"+
				"anime middle { follow script { speed 0,1,0 emit dot wait 9 } } anime dot { follow "+attach+" script { "+c.child+" } }")
			for _, first := range []string{"root", "parent"} {
				w := anime.NewWorld(anime.Config{})
				w.SetCollider(enginetest.Ground)
				w.Spawn(enginetest.LookUp(t, library, first), anime.SpawnOptions{Scale: 2, Position: mgl32.Vec3{0, 0, 3}})
				for _, want := range c.want {
					w.Step()
					enginetest.WantNear(t, first+": "+c.parent+": "+attach+" "+c.child, enginetest.Only(t, w, "dot").Position, want.Mul(2).Add(mgl32.Vec3{0, 0, 3}))
				}
			}
		}
	}
}

func TestAFollowerTakesTheMatrixOnce(t *testing.T) {
	for _, attach := range []string{"", "attach"} {
		w, h := enginetest.Play(t, `anime a { script { emit dot wait 9 } } anime dot { tex "builtin:glow" size 1 follow `+attach+" script { move 0,1,0 wait 9 } }", anime.SpawnOptions{}, 1)
		h.Move(enginetest.At(4, 0, 0))
		w.Step()
		s := enginetest.Only(t, w, "dot")
		enginetest.WantNear(t, attach+" position", s.Position, mgl32.Vec3{4, 1, 0})
		enginetest.WantNear(t, attach+" motion", s.Motion, mgl32.Vec3{4, 0, 0})
		h.Teleport(enginetest.At(50, 0, 0))
		w.Update(2 * enginetest.Quarter)
		enginetest.WantNear(t, attach+" quad after a teleport", enginetest.Centre(enginetest.OnlyQuad(t, w)), mgl32.Vec3{50, 1, 0})
	}
}

func TestAFollowerIsDrawnOnItsParentBetweenTicks(t *testing.T) {
	w, _ := enginetest.Play(t, `anime a { script { emit b } } anime b { tex "builtin:glow" size 1 script { speed 4,0,0 wait 1 emit dot wait 9 } }
		anime dot { tex "builtin:glow" size 1 follow script { wait 9 } }`, anime.SpawnOptions{}, 1)
	for quarter := range 10 {
		w.Update(enginetest.Quarter)
		for _, q := range enginetest.Quads(w, anime.View{}) {
			if x := enginetest.Centre(q).X(); mgl32.Abs(x-float32(5+quarter)) > 0.02 {
				t.Fatalf("after %d quarters a sprite is at %v", quarter+1, x)
			}
		}
	}
}

func TestAFollowerNeverTakesAnotherParent(t *testing.T) {
	// Parents end and are born on every tick, each at a height of its own, so that whatever they were known by is used again.
	w, _ := enginetest.Play(t, `anime a { script { forever { move 0,1,0 emit parent, 3 } } }
		anime parent { script { speed 1,0,0 emit dot wait 2 } } anime dot { follow script { wait 6 } }`, anime.SpawnOptions{}, 0)
	for tick := 1; tick < 30; tick++ {
		w.Step()
		for _, s := range enginetest.Named(w, "dot") {
			if age := float32(tick+1) - s.Position[1]; s.Position[0] != min(age, 2) {
				t.Fatalf("on tick %d a follower is at %v", tick, s.Position)
			}
		}
	}
}

func TestAFollowerIsLeftBehindByAParentThatASystemKills(t *testing.T) {
	w, _ := enginetest.Play(t, "anime a { script { speed 1,0,0 emit dot wait 9 } } anime dot { follow script { wait 9 } }", anime.SpawnOptions{}, 2)
	w.AddSystemFor("a", func(b systems.Batch) { b.Kill(0) })
	enginetest.Steps(w, 3)
	enginetest.WantPlaces(t, w, "dot", enginetest.Along(3))
	enginetest.WantNear(t, "its motion", enginetest.Only(t, w, "dot").Motion, mgl32.Vec3{})
}

func TestASpriteWithNoParentFollowsNothing(t *testing.T) {
	const dot = "anime dot { follow script { wait 9 } }"
	w, h := enginetest.Play(t, "anime a { follow script { speed 1,0,0 wait 9 } }", anime.SpawnOptions{}, 1)
	enginetest.Must(t, h.Emit(enginetest.FirstEffect(t, dot), enginetest.Along(7), mgl32.Vec3{}))
	enginetest.Steps(w, 2)
	enginetest.WantPlaces(t, w, "a", enginetest.Along(3))
	enginetest.WantPlaces(t, w, "dot", enginetest.Along(7))
}
