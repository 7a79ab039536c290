package contact_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/collide"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestABounceKeepsSomeOfTheSpeed(t *testing.T) {
	for _, script := range []string{"(9 !bounce 0.5,0.25 W1)", "(9 !bounce 0.5,0.25 N1 W1)", "!bounce 0.5,0.25 W9", "(L !bounce 0.5,0.25 W7)"} {
		w, _ := enginetest.Drop(t, enginetest.Ground, "anime a { script { P0,6,0 S4,-4,0 "+script+" } }", anime.SpawnOptions{})
		enginetest.Steps(w, 2)
		s := enginetest.Only(t, w, "a")
		enginetest.WantNear(t, script+": the position", s.Position, [3]float32{7.5, 0, 0})
		enginetest.WantNear(t, script+": the speed", s.Speed, [3]float32{3, 2, 0})
		enginetest.WantNear(t, script+": the motion", s.Motion, [3]float32{3.5, -2, 0})
	}
}

func TestThereAreNoHitsWithoutAColliderOrOutsideTheLoop(t *testing.T) {
	var none *panicky
	for script, collider := range map[string]collide.Collider{"(9 !land W1)": nil, "(9 !bounce 1 W1)": none, "(1 !bounce 1 W1) W9": enginetest.Ground} {
		w, _ := enginetest.Drop(t, collider, "anime a { script { P0,6,0 S0,-4,0 "+script+" } }", anime.SpawnOptions{})
		enginetest.Steps(w, 3)
		enginetest.WantNear(t, script+": the position", enginetest.Only(t, w, "a").Position, [3]float32{0, -6, 0})
	}
}

func TestBouncesDieAwayAndNeverGain(t *testing.T) {
	for _, script := range []string{"G0,-0.01,0 !bounce 0.95,0.1", "!bounce 0.95,0.1 G0,-0.01,0", "G0,-0.01,0 !bounce 1"} {
		w, _ := enginetest.Drop(t, enginetest.Ground, `anime a { tex "builtin:glow" size 1 facing velocity script { P0,5,0 S0.1,0,0 (L `+script+" W1) } }", anime.SpawnOptions{})
		for range 3000 {
			w.Step()
			if y := enginetest.Only(t, w, "a").Position[1]; y < 0 || y > 5.01 {
				t.Fatalf("%s: it is at a height of %v", script, y)
			}
		}
		if script == "G0,-0.01,0 !bounce 1" {
			continue
		}
		before := enginetest.OnlyQuad(t, w)
		w.Step()
		if s, now := enginetest.Only(t, w, "a"), enginetest.OnlyQuad(t, w); s.Speed[1] != 0 || s.Position[1] > 1e-4 || now != before || now.Corners[0][0] <= now.Corners[2][0] {
			t.Errorf("%s: it doesn't lie still along its heading: %+v, drawn at %v", script, s, now.Corners)
		}
	}
}

func TestALandingAimsTheChildrenThatComeNext(t *testing.T) {
	wall := collide.Plane(mgl32.Vec3{10, 0, 0}, mgl32.Vec3{-2, 0, 0})
	for _, fields := range []string{"", "attach"} {
		for name, matrix := range map[string]mgl32.Mat4{"plain": mgl32.Ident4(), "turned": mgl32.HomogRotate3DX(2), "mirrored": mgl32.Scale3D(1, -1, 1)} {
			w, _ := enginetest.Drop(t, wall, `anime a { script { S700,0,0 (L !land G0,0,0 W30) @b W1 @c W9 } }
				anime b { `+fields+` script { M0,1,0 W9 } } anime c { script { M1,0,0 W9 } }`, anime.SpawnOptions{Matrix: &matrix})
			enginetest.Steps(w, 3)
			enginetest.WantNear(t, name+": the parent", enginetest.Only(t, w, "a").Position, [3]float32{10, 0, 0})
			enginetest.WantNear(t, name+": its speed", enginetest.Only(t, w, "a").Speed, [3]float32{})
			enginetest.WantNear(t, name+": the next child", enginetest.Only(t, w, "b").Position, [3]float32{9, 0, 0})
			enginetest.WantNear(t, name+": a later child", enginetest.Only(t, w, "c").Position, [3]float32{11, 0, 0})
		}
	}
}

func TestAMatrixCannotCarryASpriteThroughTheWorld(t *testing.T) {
	w, h := enginetest.Drop(t, enginetest.Ground, `anime a { script { (L !land W1) N1 } }`, anime.SpawnOptions{Position: mgl32.Vec3{0, 5, 0}})
	w.Step()
	h.Move(enginetest.At(10, -5, 0))
	enginetest.Steps(w, 2)
	if events := w.Events(); len(events) != 1 || !enginetest.Within(events[0].Position[:], []float32{5, 0, 0}, 1e-3) {
		t.Errorf("the events are %v", events)
	}
}

func TestNeitherASpriteNorItsLightIsDrawnThroughTheWorld(t *testing.T) {
	w, _ := enginetest.Drop(t, enginetest.Ground, `anime a { tex "builtin:glow" size 1 script { P0,5,0 S0,-4,0 (L !bounce 1 F1 W1) } }`, anime.SpawnOptions{})
	w.Update(time.Second / 60)
	for range 20 {
		w.Update(time.Second / 250)
		if sprite, light := enginetest.Centre(enginetest.OnlyQuad(t, w)), w.Lights()[0].Position; sprite[1] < 0 || light.Sub(sprite).Len() > 1e-4 {
			t.Fatalf("the sprite is at %v, and its light at %v", sprite, light)
		}
	}
}

func TestStopLeavesALoopThatMayNeverLand(t *testing.T) {
	for _, command := range []string{"!land", "!pull 1,1", "!land N1"} {
		w, h := enginetest.Drop(t, enginetest.Ground, "anime a { script { P0,9,0 S0,9,0 (L "+command+" W1) } }", anime.SpawnOptions{})
		enginetest.Steps(w, 3)
		h.Stop()
		w.Step()
		if h.Alive() {
			t.Errorf("%s goes on", command)
		}
	}
}

// panicky is a game's own collider, which is a floor while it isn't panicking.
type panicky struct {
	panics bool
	calls  int
	during func()
}

func (p *panicky) Sweep(moves *collide.Moves) {
	p.calls++
	if p.during != nil {
		p.during()
	}
	for i := range moves.Len() {
		from, to := moves.At(i)
		moves.Hit(i, mgl32.Vec3{enginetest.NaN, 0, 0}, mgl32.Vec3{0, 1, 0})
		moves.Hit(i, from, mgl32.Vec3{})
		if from[1] >= 0 && to[1] < 0 {
			moves.Hit(i, from.Add(to.Sub(from).Mul(from[1]/(from[1]-to[1]))), mgl32.Vec3{0, 3, 0})
		}
		if p.panics {
			panic("the physics engine is broken")
		}
	}
}

const shower = `anime a { script { (L @b,1000 W1) } } anime b { script { P0,1,0 B0.1 (60 G0,-0.01,0 !bounce 0.5,0.1 W1) } }`

func TestAGamesColliderIsCalledOnOneGoroutineAndMayCallBack(t *testing.T) {
	w, own, spark := anime.NewWorld(anime.Config{Workers: 4}), new(panicky), enginetest.Dot(t, "W1")
	own.during = func() { w.Spawn(spark, anime.SpawnOptions{}).Kill(); w.Step() }
	w.SetCollider(collide.All(own, nil))
	w.Spawn(enginetest.FirstEffect(t, shower), anime.SpawnOptions{})
	enginetest.Steps(w, 70)
	for _, s := range enginetest.Named(w, "b") {
		if s.Position[1] < 0 {
			t.Fatalf("one has gone through, to %v", s.Position)
		}
	}
	if w.Len() != 60_001 || own.calls == 0 {
		t.Errorf("%d sprites after %d calls", w.Len(), own.calls)
	}
}

func TestAColliderThatPanicsLeavesTheWorldUsable(t *testing.T) {
	own := new(panicky)
	w, h := enginetest.Drop(t, own, shower, anime.SpawnOptions{})
	enginetest.Steps(w, 30)
	own.panics = true
	for _, act := range []func(){w.Step, func() { w.Spawn(enginetest.FirstEffect(t, shower), anime.SpawnOptions{Prewarm: time.Second}) }} {
		func() {
			defer func() {
				if recover() == nil {
					t.Error("the panic was swallowed")
				}
			}()
			act()
		}()
	}
	own.panics = false
	enginetest.Steps(w, 70)
	for _, s := range enginetest.Named(w, "b") {
		if s.Position[1] < 0 {
			t.Fatalf("one is at %v", s.Position)
		}
	}
	if stats := w.Stats(); stats.Live != 60_001 || stats.Effects != 1 {
		t.Errorf("got %+v", stats)
	}
	h.Stop()
	enginetest.Steps(w, 61)
	if w.Len() != 0 {
		t.Errorf("%d sprites are left", w.Len())
	}
}

func TestAHitsChildrenStartOnItsSide(t *testing.T) {
	roof := collide.Box(mgl32.Vec3{-9, 2.99, -9}, mgl32.Vec3{9, 3, 9})
	for name, splash := range map[string]string{
		"a ball":       `anime splash { script { !ball 0.05 W9 } }`,
		"attached":     `anime splash { attach script { !ball 0.05 W9 } }`,
		"a grandchild": `anime splash { script { W9 } } anime first { script { !ball 0.05 @splash } }`,
	} {
		child := "@splash,200"
		if name == "a grandchild" {
			child = "@first,200"
		}
		w, _ := enginetest.Drop(t, roof, `anime drop { script { P0,4,0 S0,-0.3,0 (L !land W1) `+child+` } }`+splash, anime.SpawnOptions{})
		enginetest.Steps(w, 6)
		all, highest := enginetest.Named(w, "splash"), float32(0)
		for _, s := range all {
			if highest = max(highest, s.Position[1]); s.Position[1] < 3 {
				t.Fatalf("%s: one is at %v, under the roof", name, s.Position)
			}
		}
		if len(all) != 200 || highest < 3.04 {
			t.Errorf("%s: %d, of which the highest is at %v", name, len(all), highest)
		}
	}
}

func TestAFloorsLiftIsAJumpThatMeetsNoCollider(t *testing.T) {
	ceiling := collide.Plane(mgl32.Vec3{0, -2, 0}, mgl32.Vec3{0, -1, 0})
	// The lift is made by the command in the first loop, and in the middle of a wait in the second.
	for _, loop := range []string{"over 9 { bounce 1  floor 1  event 1 }", "repeat 1 { bounce 1  floor 1  wait 9 }"} {
		w, _ := enginetest.Drop(t, ceiling, "anime a { wind 1  script { speed 1,0,0  "+loop+" } }", anime.SpawnOptions{})
		w.SetWind(mgl32.Vec3{0, -5, 0})
		w.Step()
		w.SetWind(mgl32.Vec3{})
		w.Step()
		s := enginetest.Only(t, w, "a")
		enginetest.WantNear(t, loop+": the position", s.Position, [3]float32{2, 0, 0})
		enginetest.WantNear(t, loop+": the motion", s.Motion, [3]float32{1, 0, 0})
	}
}
