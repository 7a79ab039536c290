package framing

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

var wide = Options{Seed: 1, Ticks: 30, Size: image.Pt(300, 200)}

func effectOf(t *testing.T, source string) *anime.Effect {
	t.Helper()
	library, err := anime.Load(fstest.MapFS{"a.anime": {Data: []byte(source)}}, "a.anime")
	if err != nil {
		t.Fatal(err)
	}
	effect, err := library.Effect(library.Names()[0])
	if err != nil {
		t.Fatal(err)
	}
	return effect
}

// reach returns how far the first tick's sprites go from the middle of the picture, whose edge is 1.
func reach(effect *anime.Effect, shot Shot) (most float32) {
	world := anime.NewWorld(anime.Config{})
	world.Spawn(effect, anime.SpawnOptions{Seed: wide.Seed})
	world.Step()
	var frame anime.Frame
	world.Collect(&frame, shot.View(wide.Size))
	for i := range frame.Len() {
		for _, corner := range frame.Quad(i).Corners {
			at := mgl32.TransformCoordinate(corner, frame.ViewProjection())
			most = max(most, mgl32.Abs(at.X()), mgl32.Abs(at.Y()))
		}
	}
	return most
}

func TestAnEffectFillsThePictureWhateverItsUnits(t *testing.T) {
	for _, unit := range []float64{0.001, 1, 3000} {
		for _, fields := range []string{"", "flat", "facing ground", "raise 1"} {
			effect := effectOf(t, fmt.Sprintf(`
				anime a { script { P%[1]f,%[1]f,0 @b,60 W1 } }
				anime b { tex "builtin:glow" size %[2]f %[3]s script { O%[1]f W40 } }`, 10*unit, unit, fields))
			shot := Find(effect, wide)
			if got := reach(effect, shot); got < 0.85 || got > 1 {
				t.Errorf("unit %v, %q: the sprites reach %v of the way to the edge", unit, fields, got)
			}
			if shot.Flat != (fields == "flat") || (shot.Pitch == groundPitch) != (fields == "facing ground") || shot.Ticks != 30 {
				t.Errorf("unit %v, %q: %+v", unit, fields, shot)
			}
		}
	}
}

func TestStraysAndInvisibleSpritesAreIgnored(t *testing.T) {
	shot := Find(effectOf(t, `
		anime a     { script { @near,60 @stray,3 @clear,60 @black,60 W1 } }
		anime near  { tex "builtin:glow" size 1 script { O10 W9 } }
		anime stray { tex "builtin:glow" size 1 script { O5000 W9 } }
		anime clear { tex "builtin:glow" size 1 script { C128,0 O900 W9 } }
		anime black { tex "builtin:glow" size 1 v 0 amb add script { O900 W9 } }`), wide)
	if size := shot.Hi.Sub(shot.Lo).Len(); size < 30 || size > 37 || shot.Distance > 50 || shot.Ticks != 9 {
		t.Errorf("got %+v, want a box of about 21 a side, for 9 ticks", shot)
	}
}

func TestSkippedTicksAreNotFramed(t *testing.T) {
	o := wide
	o.Skip = 5
	shot := Find(effectOf(t, `anime a { tex "builtin:glow" size 2 script { W5 P100,0,0 W5 } }`), o)
	if !shot.Center.ApproxEqualThreshold(mgl32.Vec3{100, 0, 0}, 0.01) {
		t.Errorf("the centre is %v", shot.Center)
	}
}

func TestPixelArtGetsAWholeZoom(t *testing.T) {
	effect := effectOf(t, `anime a { tex "builtin:square" size 30 filter nearest script { W5 } }`)
	if got := reach(effect, Find(effect, wide)); mgl32.Abs(got-6*30.0/200) > 1e-4 {
		t.Errorf("the sprite fills %v of the height, want a zoom of 6", got)
	}
}

func TestAnUnseenEffectStillGetsACamera(t *testing.T) {
	shot := Find(effectOf(t, `anime a { script { W5 } }`), wide)
	view := shot.View(wide.Size)
	if at := mgl32.TransformCoordinate(mgl32.Vec3{}, view.Projection.Mul4(view.View)); shot.Seen || !(at.Len() < 1) {
		t.Errorf("%+v puts the origin at %v", shot, at)
	}
}

func TestEachShapeIsBounded(t *testing.T) {
	const strip = `anime a { script { @b M0,10,0 @b M0,10,0 @b } } anime b { tex "builtin:band" size 2,900 facing ribbon %s script { W5 } }`
	const quad = `anime a { tex "builtin:square" size 2,4 %s script { W5 } }`
	for _, c := range []struct {
		source, fields string
		lo, hi         mgl32.Vec3
		flat           bool
	}{
		{strip, "", mgl32.Vec3{-1, 0, -1}, mgl32.Vec3{1, 20, 1}, true},
		{strings.ReplaceAll(strip, "M0,10,0", "M10,0,0"), "", mgl32.Vec3{0, -1, 0}, mgl32.Vec3{20, 1, 0}, true},
		{strings.ReplaceAll(strip, "M0,10,0", "M0,0,10"), "", mgl32.Vec3{}, mgl32.Vec3{0, 0, 20}, false},
		{quad, "pivot 0,-1", mgl32.Vec3{-1, 0, -1}, mgl32.Vec3{1, 4, 1}, true},
		{quad, "facing upright", mgl32.Vec3{-1, -2, -1}, mgl32.Vec3{1, 2, 1}, true},
		{quad, "align", mgl32.Vec3{-1, -2, 0}, mgl32.Vec3{1, 2, 0}, true},
		{quad, "texdev 2,2 crossfade", mgl32.Vec3{-1, -2, -1}, mgl32.Vec3{1, 2, 1}, true},
		{quad, "distort 0.1 v 0 amb add", mgl32.Vec3{-1, -2, -1}, mgl32.Vec3{1, 2, 1}, true},
		{quad, `mesh "builtin:cube" pivot 0,-1 solid`, mgl32.Vec3{-1, 0, -1}, mgl32.Vec3{1, 4, 1}, false},
	} {
		shot := Find(effectOf(t, fmt.Sprintf(c.source, c.fields)), wide)
		if shot.Lo.Sub(c.lo).Len() > 0.01 || shot.Hi.Sub(c.hi).Len() > 0.01 || shot.Flat != c.flat {
			t.Errorf(c.source+": got %+v, want %v to %v", c.fields, shot, c.lo, c.hi)
		}
	}
}

func TestDistortionCanBeLeftOut(t *testing.T) {
	o := wide
	o.NoDistortion = true
	shot := Find(effectOf(t, `
		anime a { tex "builtin:glow" size 2 script { @b W5 } }
		anime b { tex "builtin:haze" size 9 distort 0.1 script { W5 } }`), o)
	if mgl32.Abs(shot.Hi.X()-1) > 0.01 {
		t.Errorf("the shot reaches %v, want 1", shot.Hi.X())
	}
}

func TestAnEffectThinnerThanAPixelLiesOnPixelCentres(t *testing.T) {
	for across, step := range []string{"0,500,0", "500,0,0"} {
		effect := effectOf(t, `anime a { script { emit b  move `+step+`  emit b } } anime b { tex "builtin:glow" size 1 script { wait 5 } }`)
		for _, side := range []int{255, 256} {
			o := Options{Ticks: 5, Size: image.Pt(side, side)}
			view := Find(effect, o).View(o.Size)
			at := (mgl32.TransformCoordinate(mgl32.Vec3{}, view.Projection.Mul4(view.View))[across] + 1) / 2 * float32(side)
			if mgl32.Abs(at-127.5) > 0.01 {
				t.Errorf("a line along %s is %v pixels into a picture of %d, want 127.5", step, at, side)
			}
		}
	}
}
