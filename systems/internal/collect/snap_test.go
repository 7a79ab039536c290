package collect_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

var snappedSize = image.Pt(321, 180)

// pixelsOf returns the top left of the box round each quad, in pixels from the top left of the viewport.
func pixelsOf(w *anime.World, view anime.View) (all []mgl32.Vec2) {
	var frame anime.Frame
	view.PixelSnap = snappedSize
	w.Collect(&frame, view)
	for i := range frame.Len() {
		least := mgl32.Vec2{math.MaxFloat32, math.MaxFloat32}
		for _, corner := range frame.Quad(i).Corners {
			p := mgl32.TransformCoordinate(corner, frame.ViewProjection())
			least = mgl32.Vec2{min(least[0], (1+p[0])*float32(snappedSize.X)/2), min(least[1], (1-p[1])*float32(snappedSize.Y)/2)}
		}
		all = append(all, least)
	}
	return all
}

func flatView(camera mgl32.Mat4, planar bool) anime.View {
	view := anime.View2D(snappedSize.X, snappedSize.Y)
	view.View, view.Planar = camera, planar
	return view
}

func TestSnappedSpritesKeepTheirSpacingUnderAGlidingCamera(t *testing.T) {
	const source = `anime a { script { @odd,9 @even,9 @pivoted,9 @aligned (3 M9.3,2.1,0 @r) } }
		anime odd { tex "builtin:glow" size 5,3 amb add script { P0..99,0..99,0 W9 } }
		anime even { tex "builtin:glow" size 4 amb add script { P0..99,0..99,0 W9 } }
		anime pivoted { tex "builtin:glow" size 7,2.5 pivot 0.3,-1 amb add script { P0..99,0..99,0 W9 } }
		anime aligned { tex "builtin:glow" size 4 amb add align script { P0..99,0..99,0 W9 } }`
	views := map[string]anime.View{
		"plain": flatView(mgl32.Ident4(), false), "zoomed": flatView(mgl32.Scale3D(2.5, 2.5, 1), true),
		"turned": flatView(mgl32.HomogRotate3DZ(0.6), false), "turned and planar": flatView(mgl32.HomogRotate3DZ(0.6), true),
		"on its side": flatView(mgl32.HomogRotate3DZ(math.Pi/2), true),
		"perspective": {View: mgl32.Translate3D(0, 0, -200), Projection: mgl32.Perspective(1, 321.0/180, 1, 999)},
	}
	for name, view := range views {
		for _, yDown := range []bool{false, true} {
			t.Run(fmt.Sprint(name, yDown), func(t *testing.T) {
				w := anime.NewWorld(anime.Config{YDown: yDown})
				w.Spawn(enginetest.FirstEffect(t, source+ribbon("r", "align script { W9 }")), anime.SpawnOptions{})
				w.Spawn(enginetest.FirstEffect(t, `anime a { tex "builtin:glow" size 3 amb add script { W9 } }`), anime.SpawnOptions{Position: mgl32.Vec3{3.3, 4.6}, Direction: mgl32.Vec3{1}})
				w.Step()
				first, moved := pixelsOf(w, view), mgl32.Vec2{}
				for frame := range 100 {
					glided := view
					glided.View = view.View.Mul4(enginetest.At(-0.37*float32(frame), 0.21*float32(frame), 0))
					pixels, whole := pixelsOf(w, glided), 0
					moved = pixels[0].Sub(first[0])
					for i, pixel := range pixels {
						if own := pixel.Sub(first[i]); own.Sub(moved).Len() > 0.01 {
							t.Fatalf("by frame %d quad %d has moved by %v, and the first by %v", frame, i, own, moved)
						}
						if pixel.Sub(mgl32.Vec2{mgl32.Round(pixel[0], 0), mgl32.Round(pixel[1], 0)}).Len() < 0.01 {
							whole++
						}
					}
					if whole < 28 {
						t.Fatalf("on frame %d only %d sprites are on whole pixels", frame, whole)
					}
				}
				if moved.Len() < 30 {
					t.Errorf("the picture has moved by only %v", moved)
				}
			})
		}
	}
}

func TestSnappedSpritesMoveWithAGamesOwn(t *testing.T) {
	round := func(x float32) float32 { return float32(math.Floor(float64(x) + 0.501)) }
	for _, follows := range []bool{false, true} {
		w, hero := anime.NewWorld(anime.Config{YDown: true}), enginetest.At(20, 30, 0)
		w.Spawn(enginetest.FirstEffect(t, `anime a { tex "builtin:glow" size 5 amb add script { P0.3,0,0 W999 } }`), anime.SpawnOptions{Matrix: &hero})
		for frame := range 100 {
			x, camera := 20+0.231*float32(frame), -0.37*float32(frame)
			if hero = enginetest.At(x, 30, 0); follows {
				camera = 100 - x
			}
			w.Step()
			if got, want := pixelsOf(w, flatView(enginetest.At(camera, 0, 0), true))[0][0], round(x)+round(camera)-2; mgl32.Abs(got-want) > 0.01 {
				t.Fatalf("on frame %d the sprite is at %v, want %v", frame, got, want)
			}
		}
	}
}
