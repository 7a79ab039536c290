package gpu

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/effects"
	"github.com/anime/anime/internal/dev/alloctest"
)

// town returns a top-down world of so many effects, spread down a picture of that side, after some ticks.
func town(t testing.TB, library *anime.Library, names []string, count, side int, scale float32, ticks int) (*anime.World, anime.View) {
	world, random := anime.NewWorld(anime.Config{YDown: true}), rand.New(rand.NewPCG(3, 4))
	for i := range count {
		effect, err := library.Effect(names[i%len(names)])
		check(t, err)
		at := mgl32.Vec3{random.Float32(), (float32(i) + 0.5) / float32(count)}.Mul(float32(side))
		check(t, world.Spawn(effect, anime.SpawnOptions{Position: at, Scale: scale, Seed: uint64(i + 1)}).Err())
	}
	for range ticks {
		world.Step()
	}
	view := anime.View2D(side, side)
	view.SortByY, view.Tilt = true, 0.6
	return world, view
}

// actors returns where so many actors, spread down a picture, cut a frame. The last cut is its end.
func actors(frame *anime.Frame, ranges, side int) (cuts []int) {
	for i := 1; i < ranges; i++ {
		cuts = append(cuts, frame.Search(0, float32(i*side)/float32(ranges)))
	}
	return append(cuts, frame.Len())
}

func (s *rig) drawRanges(frame *anime.Frame, options Options, cuts []int) {
	s.t.Helper()
	check(s.t, s.renderer.Upload(frame, options))
	for _, cut := range cuts {
		check(s.t, s.renderer.DrawUpTo(cut))
	}
}

func galleryTown(t testing.TB, side int, scale float32) (*anime.World, anime.View) {
	library, err := effects.Load()
	check(t, err)
	return town(t, library, effects.Names(), 50, side, scale, 20)
}

func TestRangesGiveThePixelsOfOneDraw(t *testing.T) {
	const side = 128
	s, random := newRig(t, side, side), rand.New(rand.NewPCG(1, 2))
	gallery := collect(galleryTown(t, side, 12))
	s.showAll(new(anime.Frame))
	all := Options{Linear: true, Depth: s.Copy(gl.DEPTH_COMPONENT24), Scene: s.Copy(gl.RGBA8)}
	for name, frame := range map[string]*anime.Frame{
		"the gallery, y-down": gallery, "everything": everything().done(), "split": busyFrame(t),
		"sorted": crowd(t, 300), "unsorted": crowdOf(t, 300, "add"),
	} {
		anywhere := []int{-1, math.MaxInt}
		for range 60 {
			anywhere = append(anywhere, random.IntN(frame.Len()))
		}
		slices.Sort(anywhere)
		for _, options := range []Options{{}, all} {
			s.Clear(backdrop)
			check(t, s.renderer.DrawWith(frame, options))
			want := s.Read()
			for _, cuts := range [][]int{{frame.Len()}, actors(frame, 50, side), anywhere, {9, 3, 9, frame.Len(), 0, frame.Len()}} {
				s.Clear(backdrop)
				s.drawRanges(frame, options, cuts)
				if wrong := differing(s.Read(), want, 0); wrong > 0 || covered(want).Dx() < side/2 {
					t.Errorf("%s, with %+v, in %d ranges: %d pixels differ in %v", name, options, len(cuts), wrong, covered(want))
				}
			}
		}
	}
}

func TestARangeEndsAtItsQuad(t *testing.T) {
	s := newRig(t, 64, 64)
	for _, more := range []string{"", "@rope @rock @dome"} {
		frame := frameOf(t, `anime a { script { @tile,30 `+more+` } }
			anime tile { tex "white.png" size 9 amb alpha script { O0..25 C0..128,0..128,0..128 W9 } }
			anime rope { script { M-20,0,5 @knot M20,0,-10 @knot M20,0,10 @knot } }
			anime knot { tex "white.png" size 6 amb alpha facing ribbon script { W9 } }
			anime rock { tex "white.png" size 6 solid script { P500,0,0 W9 } }
			anime dome { mesh "builtin:cube" size 6 amb alpha script { P500,0,0 W9 } }`)
		s.Clear(backdrop)
		check(t, s.renderer.Upload(frame, Options{}))
		for i := range frame.Len() {
			before := s.Read()
			check(t, s.renderer.DrawUpTo(i+1))
			after, quad := s.Read(), frame.Quad(i)
			var want image.Rectangle
			for _, corner := range quad.Corners {
				at := image.Pt(int(32+corner.X()), int(32-corner.Y()))
				want = want.Union(image.Rectangle{at, at}.Inset(-1))
			}
			got, _ := where(after.Rect, func(x, y int) bool { return after.RGBAAt(x, y) != before.RGBAAt(x, y) })
			if !got.In(want) || got.Empty() && want.In(after.Rect) && want.Dx() > 10 {
				t.Errorf("with %q, quad %d is at %v, and its range drew %v", more, i, want, got)
			}
		}
	}
}

func TestAnActorStandsBetweenEffects(t *testing.T) {
	s := newRig(t, 64, 64)
	const quad, nothing = `anime bead { tex "white.png" size 1 amb alpha script { P500,0,0 W9 } }`, `anime bead { script { } }`
	for name, c := range map[string]struct{ fields, bead string }{
		"quad":          {`tex "white.png" amb alpha`, quad},
		"covering mesh": {`mesh "builtin:cube" amb alpha`, quad}, "covering mesh alone": {`mesh "builtin:cube" amb alpha`, nothing},
		"light mesh": {`mesh "builtin:cube" amb add`, quad}, "light mesh alone": {`mesh "builtin:cube" amb add`, nothing},
	} {
		// The beads give a mesh's effect a quad, before or after it.
		library := load(t, c.bead+fmt.Sprintf(`anime behind { size 30 %[1]s script { @bead C128,0,0 W9 } }
			anime before { script { @bead @body } } anime body { size 30 %[1]s script { P0,0,1 C0,0,128 W9 } }`, c.fields))
		world := anime.NewWorld(anime.Config{YDown: true})
		for name, y := range map[string]float32{"behind": 20, "before": 44} {
			effect, err := library.Effect(name)
			check(t, err)
			world.Spawn(effect, anime.SpawnOptions{Position: mgl32.Vec3{32, y}})
		}
		world.Step()
		view := anime.View2D(64, 64)
		view.SortByY = true
		frame := collect(world, view)

		s.Clear(color.RGBA{A: 255})
		check(t, s.renderer.Upload(frame, Options{}))
		check(t, s.renderer.DrawUpTo(frame.Search(0, 32)))
		gl.Enable(gl.SCISSOR_TEST)
		gl.Scissor(32, 0, 32, 64)
		s.Clear(color.RGBA{A: 255}) // the actor
		gl.Disable(gl.SCISSOR_TEST)
		check(t, s.renderer.DrawUpTo(frame.Len()))
		expectPixels(t, name, s.Read(), 0, map[image.Point]color.RGBA{{24, 12}: red, {40, 12}: {A: 255}, {24, 52}: blue, {40, 52}: blue})
	}
}

func TestAMeshAloneIsDrawnOnItsLayer(t *testing.T) {
	s, frame := newRig(t, 64, 64), frameOf(t, `anime a { mesh "builtin:cube" size 30 amb alpha layer 1 script { C128,0,0 W9 } }`)
	s.Clear(backdrop)
	check(t, s.renderer.Upload(frame, Options{}))
	for layer, want := range []color.RGBA{backdrop, backdrop, red} {
		check(t, s.renderer.DrawUpTo(frame.Search(layer, 0)))
		if got := middle(s.Read()); got != want {
			t.Errorf("before layer %d the middle is %v, want %v", layer, got, want)
		}
	}
}

func TestAFrameOfOnlyMeshesIsDrawnOnce(t *testing.T) {
	s, frame := newRig(t, 64, 64), frameOf(t, `anime a { mesh "builtin:cube" size 30 amb add script { C20,0,0 W9 } }`)
	want := s.show(frame)
	s.Clear(backdrop)
	s.drawRanges(frame, Options{}, actors(frame, 5, 64))
	if got := s.Read(); differing(got, want, 0) > 0 || middle(want) == backdrop {
		t.Errorf("it is %v, want %v", middle(got), middle(want))
	}
}

func TestRangesKeepTheHostsStateAndForgetTheFrame(t *testing.T) {
	s, frame := newRig(t, 128, 128), everything().done()
	options, quads := Options{Linear: true, Depth: s.Copy(gl.DEPTH_COMPONENT24), Scene: s.Copy(gl.RGBA8)}, frame.Len()
	s.Clear(backdrop)
	check(t, s.renderer.DrawWith(frame, options))
	want := s.Read()
	s.Clear(backdrop)
	keepsState(t, "Upload", func() { check(t, s.renderer.Upload(frame, options)) })
	anime.NewWorld(anime.Config{}).Collect(frame, front)
	keepsState(t, "the first range", func() { check(t, s.renderer.DrawUpTo(quads/3)) })
	leaveAMess(t)
	keepsState(t, "the second range", func() { check(t, s.renderer.DrawUpTo(quads)) })
	if wrong := differing(s.Read(), want, 0); wrong > 0 {
		t.Errorf("%d pixels differ", wrong)
	}
}

func TestARangeUploadsAndAllocatesNothing(t *testing.T) {
	s := newRig(t, 64, 64)
	callsFor := func(frame *anime.Frame) int64 {
		check(t, s.renderer.Upload(frame, Options{}))
		return cgoCalls(func() { check(t, s.renderer.DrawUpTo(5)) })
	}
	// A second row of sprites would take another call to upload.
	if few, many := callsFor(crowd(t, 10)), callsFor(crowd(t, 10_000)); few != many || s.renderer.Stats().DrawCalls != 1 {
		t.Errorf("a range takes %d cgo calls in a small frame, and %d in a large one", few, many)
	}
	frame := everything().done()
	cuts := []int{3, 9, frame.Len()}
	if allocations := alloctest.Count(func() func() { return func() { s.drawRanges(frame, Options{}, cuts) } }); allocations != 0 {
		t.Errorf("%d allocations", allocations)
	}
}

func TestARangeNeedsAnUpload(t *testing.T) {
	s, frame := newRig(t, 64, 64), crowd(t, 10)
	for name, c := range map[string]struct {
		before func()
		want   error
	}{
		"a Draw":          {func() { s.draw(frame) }, errNoUpload},
		"a failed Upload": {func() { _ = s.renderer.Upload(frame, Options{Depth: 9999}) }, errNoUpload},
		"a nil frame":     {func() { check(t, s.renderer.Upload(nil, Options{})) }, nil},
		"an empty frame":  {func() { check(t, s.renderer.Upload(new(anime.Frame), Options{})) }, nil},
	} {
		check(t, s.renderer.Upload(frame, Options{}))
		c.before()
		s.Clear(backdrop)
		if err := s.renderer.DrawUpTo(10); !errors.Is(err, c.want) || !covered(s.Read()).Empty() {
			t.Errorf("after %s the error is %v, or something was drawn", name, err)
		}
	}
	if s.renderer.Close(); !errors.Is(s.renderer.DrawUpTo(10), errClosed) {
		t.Error("a closed renderer drew")
	}
}

// BenchmarkRanges times a frame of 50 effects, from Collect on, drawn whole and between 49 actors, who cost nothing.
// Its parts are those of BenchmarkDraw.
func BenchmarkRanges(b *testing.B) {
	const side = 720
	for _, sprites := range []int{0, 10_000, 100_000} {
		name := "gallery"
		world, view := galleryTown(b, side, 30)
		if sprites > 0 {
			library := load(b, fmt.Sprintf(`anime a { script { @b,%d } }
				anime b { tex "builtin:glow" size 4 amb alpha script { O0..60 W9 } }`, sprites/50))
			name = fmt.Sprint(sprites)
			world, view = town(b, library, []string{"a"}, 50, side, 1, 1)
		}
		for _, part := range []string{"submit", "rasterise"} {
			b.Run(name+"/"+part, func(b *testing.B) {
				s, frame := newRig(b, side, side), collect(world, view)
				s.show(frame)
				if part == "submit" {
					defer skipShading()()
				}
				timed := func(draw func()) float64 {
					began := time.Now()
					world.Collect(frame, view)
					draw()
					gl.Finish()
					return float64(time.Since(began)) / 1e3
				}
				// They take turns, and the medians are compared, so that a busy machine slows both alike.
				var whole, ranged []float64
				for b.Loop() {
					whole = append(whole, timed(func() { s.draw(frame) }))
					ranged = append(ranged, timed(func() { s.drawRanges(frame, Options{}, actors(frame, 50, side)) }))
				}
				slices.Sort(whole)
				slices.Sort(ranged)
				b.ReportMetric(float64(len(contentsOf(frame).Instances)), "sprites")
				b.ReportMetric(whole[b.N/2], "µs/whole")
				b.ReportMetric(ranged[b.N/2], "µs/ranges")
				b.ReportMetric(ranged[b.N/2]/whole[b.N/2], "ratio")
			})
		}
	}
}
