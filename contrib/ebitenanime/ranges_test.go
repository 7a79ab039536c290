package ebitenanime

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
)

const medley = `
	anime a { script { @puff,300 @shade,9 @decal,20 (9 @tail M3,1,0 W1) W99 } }
	anime puff  { tex "builtin:smoke" texdev 8,4 size 1 pivot 0.3,-1 script { Ar T0..1 Z-9..19,0..30 R-999..999 O0..50 C0..255,90,200,70 W99 } }
	anime shade { tex "builtin:glow" size 9 amb sub glow 2 script { O0..30 W99 } }
	anime decal { tex "builtin:ring" size 12 facing ground script { O0..30 W99 } }
	anime tail  { tex "builtin:band" size 5 facing ribbon script { W99 } }`

func medleyFrame(t *testing.T) *anime.Frame {
	world, frame, view := worldOf(t, anime.Config{YDown: true}, medley, mgl32.Vec3{32, 32}), new(anime.Frame), flat
	for range 9 {
		world.Step()
	}
	view.Tilt = 0.6
	world.Collect(frame, view)
	return frame
}

// settled returns a renderer that has no rough cell left for a frame.
func settled(t testing.TB, frame *anime.Frame, dst *ebiten.Image) *Renderer {
	r := newRenderer(t)
	for r.Draw(dst, frame); len(r.atlas.rough) > 0; {
		r.newPicture()
	}
	return r
}

func TestRangesAddUpToTheWhole(t *testing.T) {
	frame := medleyFrame(t)
	r, n := settled(t, frame, ebiten.NewImage(64, 64)), frame.Len()
	// The same image takes both, since its place in Ebitengine's atlas affects the rounding.
	got := show(r, frame)
	whole := pixelsOf(got)
	got.Fill(backdrop)
	for first := 0; first < n; first += 7 {
		r.DrawRange(got, frame, first, first)
		r.DrawRange(got, frame, first, min(first+7, n))
	}
	expect(t, "ranges", got, 0, whole)
	for _, bad := range [][2]int{{-1, 0}, {2, 1}, {0, n + 1}} {
		func() {
			defer func() {
				if cause := fmt.Sprint(recover()); !strings.Contains(cause, "outside the frame") {
					t.Errorf("the range %v gave %s", bad, cause)
				}
			}()
			r.DrawRange(got, frame, bad[0], bad[1])
		}()
	}
}

func TestManyRangesAreOnePicture(t *testing.T) {
	frame := medleyFrame(t)
	r, dst := newRenderer(t), ebiten.NewImage(64, 64)
	for range 3 {
		for i := range 50 {
			r.DrawRange(dst, frame, i, i+1)
		}
	}
	if r.atlas.pictures != 2 {
		t.Errorf("%d pictures have ended, want 2", r.atlas.pictures)
	}
}

func TestRoughCellsAreRedone(t *testing.T) {
	const source = `anime a { script { @b @c W1 } } anime b { tex 1 size 8 script { W1 } } anime c { tex 2 size 8 script { M16,0,0 W1 } }`
	r, frame, grey := newRenderer(t), frameOf(t, flat, source, checks(400), checks(400)), color.RGBA{85, 85, 85, 255}
	expect(t, "within the quota", show(r, frame), 2, map[image.Point]color.RGBA{{32, 32}: grey})
	if len(r.atlas.rough) != 1 {
		t.Errorf("%d cells are rough, want the one past the quota", len(r.atlas.rough))
	}
	expect(t, "redone", show(r, frame), 2, map[image.Point]color.RGBA{{32, 32}: grey, {47, 31}: grey, {48, 31}: grey})
}

func TestShrinkingAveragesEveryPixelOnce(t *testing.T) {
	src := image.NewRGBA(image.Rect(0, 0, 5, 600))
	for i := range src.Pix {
		src.Pix[i] = [4]byte{byte(i / 4 % 5 * 50), 10, 20, 255}[i%4]
	}
	dst := image.NewRGBA(image.Rect(0, 0, 3, 1))
	new(shrinker).shrink(dst, dst.Rect, src, src.Rect, false)
	expect(t, "five to three", ebiten.NewImageFromImage(dst), 0, map[image.Point]color.RGBA{{0, 0}: {0, 10, 20, 255}, {1, 0}: {75, 10, 20, 255}, {2, 0}: {175, 10, 20, 255}})
}
