package gpu

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
	builtin "github.com/anime/anime/internal/asset/texture"
	"github.com/anime/anime/internal/dev/gltest"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/shaders"
	"github.com/anime/anime/internal/render/trim"
)

// untrimmed returns a rig on the same target, whose renderer draws every sprite as its whole quad.
func (s *rig) untrimmed() *rig {
	renderer, err := NewRenderer()
	check(s.t, err)
	renderer.programs.free()
	renderer.programs = newPrograms(shaders.OpenGL41 + "#define UNTRIMMED\n")
	check(s.t, renderer.programs.link(0))
	return &rig{s.t, renderer, s.Target}
}

// fragments draws on the backdrop, and returns the picture and how many samples an occlusion query counted.
func (s *rig) fragments(frame *anime.Frame, options Options) (picture *image.RGBA, count uint32) {
	s.Clear(backdrop)
	query := generate(gl.GenQueries)
	defer gl.DeleteQueries(1, &query)
	gl.BeginQuery(gl.SAMPLES_PASSED, query)
	check(s.t, s.renderer.DrawWith(frame, options))
	gl.EndQuery(gl.SAMPLES_PASSED)
	gl.GetQueryObjectuiv(query, gl.QUERY_RESULT, &count)
	return s.Read(), count
}

// specks returns a sheet of three frames, of any size. Each is transparent but for a few small blocks, which may touch its edge.
func specks(random *rand.Rand) material.Sheet {
	cell := image.Pt(1+random.IntN(70), 1+random.IntN(70))
	area := image.Rect(0, 0, 3*cell.X, cell.Y).Add(image.Pt(2, 3))
	img := image.NewRGBA(image.Rectangle{Max: area.Max})
	for frame := range 3 {
		for range random.IntN(4) {
			at := area.Min.Add(image.Pt(frame*cell.X+random.IntN(cell.X), random.IntN(cell.Y)))
			for i := range 1 + random.IntN(16) {
				img.SetRGBA(at.X+i%4, at.Y+i/4, white)
			}
		}
	}
	return material.Sheet{Image: img, Rect: area, Columns: 3, Rows: 1, Nearest: random.IntN(4) == 0}
}

// anyMaterial returns one of each kind of quad in turn. It is bright enough for the faintest texel to show.
func anyMaterial(i int, random *rand.Rand) material.Material {
	m := material.Material{
		Blend: material.Blend(i % 5), Oriented: random.IntN(2) == 0, Glow: 30,
		Crossfade: 3 * random.IntN(2), Pivot: [2]float32{random.Float32() - 0.5, random.Float32() - 0.5},
	}
	switch i % 7 {
	case 0:
		m.Solid, m.Blend = true, material.Alpha
	case 1:
		m.Distort = 0.1
	case 2:
		m.Soft = 2
	}
	return m
}

func TestTrimmingLosesNoPixel(t *testing.T) {
	for name, samples := range map[string]int{"one sample": 0, "four samples": 4} {
		t.Run(name, func(t *testing.T) {
			s, random := newRig(t, 64, 64, gltest.Hint{Name: glfw.Samples, Value: samples}), rand.New(rand.NewPCG(5, 6))
			whole, options := s.untrimmed(), Options{Depth: s.Copy(gl.DEPTH_COMPONENT24), Scene: s.Copy(gl.RGBA8)}
			if gl.BindFramebuffer(gl.FRAMEBUFFER, 0); int(integer(gl.SAMPLES)) != samples {
				t.Fatalf("the window has %d samples", integer(gl.SAMPLES))
			}
			l := newList(front)
			for i := range 105 {
				l.addMaterial(specks(random), anyMaterial(i, random))
			}
			eye := mgl32.LookAtV(mgl32.Vec3{10, 15, 30}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
			// The last view's pixels aren't square.
			projections := []mgl32.Mat4{mgl32.Perspective(1.4, 1, 1, 500), mgl32.Ortho(-32, 32, -32, 32, -99, 99), mgl32.Ortho(-60, 60, 20, -20, -99, 99)}
			length := func() float32 { return float32(math.Exp2(7*random.Float64())) * float32(1-2*random.IntN(2)) }
			var shown, changed int
			var before, after uint32
			for i := range 1500 {
				l.Instances, l.Planes, l.Subtracting, l.Camera = nil, nil, 0, drawlist.NewCamera(eye, projections[random.IntN(3)])
				index := uint16(i % len(l.Materials))
				m, in := &l.Materials[index], l.sprite(index, mgl32.Vec3{random.Float32(), random.Float32()}, length(), length())
				in.Frame = uint16(random.IntN(3 << m.FrameShift()))
				if m.Oriented {
					l.turnLast(mgl32.AnglesToQuat(6*random.Float32(), 6*random.Float32(), 6*random.Float32(), mgl32.XYZ).Mat4())
				} else {
					in.Angle = 360 * random.Float32()
				}
				want, all := whole.fragments(l.done(), options)
				got, kept := s.fragments(l.done(), options)
				before, after = before+all, after+kept
				shown, changed = shown+differing(want, s.show(nil), 0), changed+differing(got, want, 24)
				// With nearest sampling or a cut-out, rounding decides a pixel whose middle is on an edge.
				allowed := int(boolean(m.Solid || l.Sheets[m.Sheet].Nearest))
				_, lost := where(got.Rect, func(x, y int) bool { return got.RGBAAt(x, y) == backdrop && gap(want.RGBAAt(x, y), backdrop) > 8 })
				if lost > allowed {
					t.Errorf("sprite %d, %+v of %+v, lost %d pixels", i, *in, *m, lost)
				}
			}
			if shown < 10_000 || changed > shown/200 || after > before/2 {
				t.Errorf("of %d pixels that show, %d changed; %d fragments of %d are left", shown, changed, after, before)
			}
			t.Logf("of %d pixels that show, %d changed; %d fragments of %d are left", shown, changed, after, before)
		})
	}
}

func TestAGamesOwnImageIsTrimmedToItsOctagon(t *testing.T) {
	s := newRig(t, 64, 64)
	diamond := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for y := range 64 {
		for x := range 64 {
			if math.Abs(float64(x)-31.5)+math.Abs(float64(y)-31.5) <= 16 {
				diamond.Set(x, y, red)
			}
		}
	}
	images["diamond.png"] = diamond
	defer delete(images, "diamond.png")
	for _, tex := range []string{`"diamond.png"`, "1"} {
		world := start(t, `anime a { tex `+tex+` size 64 script { W9 } }`, anime.SpawnOptions{})
		check(t, world.BindTexture(1, diamond))
		want, all := s.untrimmed().fragments(collect(world, front), Options{})
		got, kept := s.fragments(collect(world, front), Options{})
		// The diamond has 544 texels. Filtering could reach two more diagonal rows on each of its sides.
		if wrong := differing(got, want, 1); wrong > 0 || all != 64*64 || kept < 544 || kept > 850 {
			t.Errorf("with tex %s, %d fragments of %d are left, and %d pixels differ", tex, kept, all, wrong)
		}
	}
}

func TestOnlyASpriteThatAddsNothingIsSkipped(t *testing.T) {
	s := newRig(t, 64, 64)
	options := Options{Scene: s.Copy(gl.RGBA8)}
	black, faded := [4]uint8{0, 0, 0, 128}, [4]uint8{128, 128, 128, 0}
	for name, c := range map[string]struct {
		material material.Material
		colors   [2][4]uint8
		drawn    bool
	}{
		"no alpha":            {material.Material{Blend: material.Alpha}, [2][4]uint8{faded}, false},
		"black light":         {material.Material{Blend: material.Add}, [2][4]uint8{black}, false},
		"black sub":           {material.Material{Blend: material.Sub}, [2][4]uint8{black}, false},
		"the faintest light":  {material.Material{Blend: material.Add}, [2][4]uint8{{0, 0, 1, 1}}, true},
		"black that covers":   {material.Material{Blend: material.Half}, [2][4]uint8{black}, true},
		"a black distortion":  {material.Material{Blend: material.Add, Distort: 0.1}, [2][4]uint8{black}, true},
		"a mesh of no alpha":  {meshOf(card(0, 1), material.Add), [2][4]uint8{faded}, false},
		"a faded ribbon":      {lightRibbon, [2][4]uint8{faded, faded}, false},
		"a ribbon fading in":  {lightRibbon, [2][4]uint8{faded, neutral}, true},
		"a ribbon fading out": {lightRibbon, [2][4]uint8{neutral, faded}, true},
		// Between these two ends there is both light and alpha.
		"a ribbon from black to faded": {lightRibbon, [2][4]uint8{black, faded}, true},
	} {
		l := newList(front)
		if index := l.addMaterial(plain(white), c.material); c.material.Ribbon {
			l.strip(index, 10, 1, mgl32.Vec3{-5}, mgl32.Vec3{5})
		} else {
			l.sprite(index, mgl32.Vec3{}, 10, 10)
		}
		for i := range l.Instances {
			l.Instances[i].Color = c.colors[i]
		}
		if _, count := s.fragments(l.done(), options); count != 100*uint32(boolean(c.drawn)) {
			t.Errorf("%s has %d fragments", name, count)
		}
	}
}

// At half a pixel every pixel's middle is on the edge of a texel, where any rounding would show.
func TestTrimmedPixelArtIsTheSameAtEveryHalfPixel(t *testing.T) {
	s, random := newRig(t, 64, 64), rand.New(rand.NewPCG(7, 8))
	whole := s.untrimmed()
	for _, size := range []image.Point{{16, 16}, {13, 19}, {8, 20}} {
		art := image.NewRGBA(image.Rectangle{Max: size})
		for y := range size.Y {
			for x := range size.X {
				if math.Hypot(float64(x)/float64(size.X)-0.45, float64(y)/float64(size.Y)-0.45) < 0.38 {
					art.Set(x, y, color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), 0, 255})
				}
			}
		}
		for i := range 12 {
			l, scale := newList(front), float32(1+i/4)
			index := l.addMaterial(material.Sheet{Image: art, Columns: 1, Rows: 1, Nearest: true}, material.Material{Blend: material.Alpha})
			l.sprite(index, mgl32.Vec3{float32(i%2) / 2, float32(i/2%2) / 2}, scale*float32(size.X), scale*float32(size.Y))
			want, all := whole.fragments(l.done(), Options{})
			got, kept := s.fragments(l.done(), Options{})
			if wrong := differing(got, want, 0); wrong > 0 || kept >= all {
				t.Errorf("%v at scale %v, place %d: %d pixels differ, with %d fragments of %d", size, scale, i%4, wrong, kept, all)
			}
		}
	}
}

func TestSheetsPastTheOutlineTableAreDrawnWhole(t *testing.T) {
	s, l := newRig(t, 64, 64), newList(front)
	// These have frames of one texel, as many as fill the table.
	for range mostOutlines >> 16 / trim.Cutoffs {
		l.addMaterial(material.Sheet{Image: image.NewRGBA(image.Rect(0, 0, 256, 256)), Columns: 256, Rows: 256, Nearest: true}, material.Material{})
	}
	const left = mostOutlines % (trim.Cutoffs << 16) / trim.Cutoffs
	l.addMaterial(material.Sheet{Image: image.NewRGBA(image.Rect(0, 0, 256, left/256)), Columns: 256, Rows: left / 256, Nearest: true}, material.Material{})
	l.addMaterial(material.Sheet{Image: image.NewRGBA(image.Rect(0, 0, left%256, 1)), Columns: left % 256, Rows: 1, Nearest: true}, material.Material{})
	corner := sheetOf(blocks(8, 2, red, color.Transparent, color.Transparent, color.Transparent), 1)
	l.sprite(l.addMaterial(corner, material.Material{Blend: material.Alpha}), mgl32.Vec3{}, 32, 32)
	if got, count := s.fragments(l.done(), Options{}); count != 32*32 || got.RGBAAt(20, 20) != red {
		t.Errorf("%d fragments, and the corner is %v", count, got.RGBAAt(20, 20))
	}
	// Once those have been freed there is room.
	alone := newList(front)
	alone.sprite(alone.addMaterial(corner, material.Material{Blend: material.Alpha}), mgl32.Vec3{}, 32, 32)
	for range keptFor {
		s.draw(alone.done())
	}
	if got, count := s.fragments(alone.done(), Options{}); count > 20*20 || got.RGBAAt(20, 20) != red {
		t.Errorf("afterwards, %d fragments, and the corner is %v", count, got.RGBAAt(20, 20))
	}
}

// withDust adds so many specks to a list, of a size in pixels. They are out of the view from the front.
func withDust(l *list, count int, size float32) *anime.Frame {
	index := l.addMaterial(plain(white), material.Material{Blend: material.Add})
	for range count {
		l.sprite(index, mgl32.Vec3{-999, -999}, size, size)
	}
	return l.done()
}

func TestManyTinySpritesAreBoxesWithTheSamePicture(t *testing.T) {
	s := newRig(t, 64, 64)
	scene := func() *list {
		l := newList(front)
		l.strip(l.addMaterial(quartered(), material.Material{Blend: material.Alpha, Ribbon: true}), 6, 1, mgl32.Vec3{-25, 0, -5}, mgl32.Vec3{0, 20}, mgl32.Vec3{25, 0, 5})
		disc, _ := builtin.Builtin("disc")
		l.sprite(l.addMaterial(sheetOf(disc, 1), material.Material{Blend: material.Half}), mgl32.Vec3{0, 5, -2}, 40, 40)
		return l
	}
	want := s.show(scene().done())
	for _, c := range []struct {
		count int
		size  float32
		boxes bool
	}{{20_000, 7, true}, {20_000, 9, false}, {10_000, 7, false}} {
		frame := withDust(scene(), c.count, c.size)
		query, triangles := generate(gl.GenQueries), uint32(0)
		gl.BeginQuery(gl.PRIMITIVES_GENERATED, query)
		got := s.show(frame)
		gl.EndQuery(gl.PRIMITIVES_GENERATED)
		gl.GetQueryObjectuiv(query, gl.QUERY_RESULT, &triangles)
		// Beside the dust there is one sprite, and a ribbon of three knots and two segments.
		wantTriangles := map[bool]int{true: 2 * (c.count + 1 + 2*drawlist.Pieces), false: 8 * (c.count + 1 + 3)}[c.boxes]
		if wrong := differing(got, want, 1); wrong > 0 || int(triangles) != wantTriangles || s.renderer.Stats().DrawCalls != 1 {
			t.Errorf("%+v: %d pixels differ; %d triangles, want %d; %+v", c, wrong, triangles, wantTriangles, s.renderer.Stats())
		}
		s.Clear(backdrop)
		s.drawRanges(frame, Options{}, []int{1, 3, 4, frame.Len() - 3, frame.Len()})
		if wrong := differing(s.Read(), got, 0); wrong > 0 {
			t.Errorf("%+v: in ranges, %d pixels differ", c, wrong)
		}
	}
}
