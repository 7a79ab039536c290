package collect_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// screenCorners returns where a world's last quad has its corners, in the pixels of a 200×200 screen, counted from its middle.
func screenCorners(w *anime.World, view anime.View) (corners [4]mgl32.Vec2) {
	var frame anime.Frame
	w.Collect(&frame, view)
	for i, corner := range frame.Quad(frame.Len() - 1).Corners {
		clip := frame.ViewProjection().Mul4x1(corner.Vec4(1))
		corners[i] = mgl32.Vec2{100 * clip.X(), -100 * clip.Y()}
	}
	return corners
}

func wantCorners(t *testing.T, what string, got, want [4]mgl32.Vec2) {
	t.Helper()
	for i := range got {
		if !enginetest.Within(got[i][:], want[i][:], 0.01) {
			t.Errorf("%s: the corners are %v, want %v", what, got, want)
			return
		}
	}
}

func upright(left, top, right, bottom float32) [4]mgl32.Vec2 {
	return [4]mgl32.Vec2{{left, top}, {right, top}, {left, bottom}, {right, bottom}}
}

// flatGames are the ways in which a 2D game can have its Y.
var flatGames = map[string]struct {
	yDown      bool
	projection mgl32.Mat4
}{
	"YDown":          {true, mgl32.Ortho(-100, 100, 100, -100, -999, 999)},
	"y-up":           {false, mgl32.Ortho(-100, 100, -100, 100, -999, 999)},
	"y-down scripts": {false, mgl32.Ortho(-100, 100, 100, -100, -999, 999)},
}

func TestTiltShowsTheGround(t *testing.T) {
	for rest, want := range map[string][4]mgl32.Vec2{
		"facing ground script { W9 }":                                    upright(-5, -5, 5, 5),
		"script { M0,0,-20 W9 }":                                         upright(-5, -20, 5, 0),
		"raise 30 script { W9 }":                                         upright(-5, -10, 5, 10),
		"facing eye script { W9 }":                                       upright(-5, -10, 5, 10),
		"facing velocity stretch 2 script { M0,0,8 S0,0,-8 W9 }":         upright(-5, -14, 5, 14),
		"facing velocity stretch 2 script { M0,0,-8 S0,0,8 W9 }":         upright(5, 14, -5, -14),
		"script { M0,0,40 @b M0,0,-80 @b } } anime b { " + straightStrip: upright(-5, -20, 5, -10),
	} {
		for name, game := range flatGames {
			for _, planar := range []bool{false, true} {
				w := anime.NewWorld(anime.Config{YDown: game.yDown})
				w.Spawn(enginetest.FirstEffect(t, `anime a { tex "builtin:glow" size 10,20 `+rest+` }`), anime.SpawnOptions{})
				w.Step()
				wantCorners(t, name+": "+rest, screenCorners(w, anime.View{Projection: game.projection, Tilt: 0.5, Planar: planar}), want)
			}
		}
	}
}

const straightStrip = `tex "builtin:band" size 10 facing ribbon script { W9 }`

func TestPlanarImagesTurnAndZoomWithTheCamera(t *testing.T) {
	for name, game := range flatGames {
		w := anime.NewWorld(anime.Config{YDown: game.yDown})
		w.Spawn(enginetest.FirstEffect(t, `anime a { tex "builtin:glow" size 10,20 pivot 0,-1 script { W9 } }`), anime.SpawnOptions{})
		w.Step()
		// A quarter turn clockwise on the screen.
		turn := mgl32.HomogRotate3DZ(float32(math.Copysign(math.Pi/2, -float64(game.projection[5]))))
		view := anime.View{View: turn.Mul4(mgl32.Scale3D(2, 2, 1)), Projection: game.projection}
		wantCorners(t, name+", upright", screenCorners(w, view), upright(-10, -40, 10, 0))
		view.Planar = true
		wantCorners(t, name, screenCorners(w, view), [4]mgl32.Vec2{{40, -10}, {40, 10}, {0, -10}, {0, 10}})
		if game.yDown {
			view.View = mgl32.Scale3D(-1, 1, 1)
			wantCorners(t, "in a mirror", screenCorners(w, view), upright(5, -20, -5, 0))
		}
	}
}

func TestATiltThatIsNoNumberIsNone(t *testing.T) {
	w, _ := enginetest.Play(t, `anime a { tex "builtin:glow" size 0.2 script { M0,0,0.5 W9 } }`, anime.SpawnOptions{}, 1)
	wantCorners(t, "NaN", screenCorners(w, anime.View{Tilt: float32(math.NaN())}), upright(-10, -10, 10, 10))
}

func TestCullingKeepsWhatTiltBringsIntoView(t *testing.T) {
	for name, game := range flatGames {
		w, down := anime.NewWorld(anime.Config{YDown: game.yDown}), float32(math.Copysign(300, -float64(game.projection[5])))
		w.Spawn(enginetest.Dot(t, "M0,0,-600 W9"), anime.SpawnOptions{Position: mgl32.Vec3{0, down, 0}})
		w.Spawn(enginetest.Dot(t, "M0,0,-600 W9"), anime.SpawnOptions{})
		w.Step()
		view := anime.View{Projection: game.projection, Tilt: 0.5, Cull: true}
		if shown := len(enginetest.Quads(w, view)); shown != 1 {
			t.Fatalf("%s: %d sprites are collected, want 1", name, shown)
		}
		wantCorners(t, name, screenCorners(w, view), upright(-5, -5, 5, 5))
	}
}
