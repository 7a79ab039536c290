package anime_test

import (
	"image"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/dev/alloctest"
	"github.com/anime/anime/internal/render/drawlist"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// listedFrame draws a sprite, a mesh, a ribbon's two sprites, a distorting sprite and another sprite.
// The ribbon is 2 wide, and runs from red at y = 0 to blue at y = 8, and from 0 to along in its image. A frame is 16 pixels a side.
func listedFrame(along float32, tiled bool) *anime.Frame {
	frame := new(anime.Frame)
	c := enginetest.ContentsOf(frame)
	c.Camera = drawlist.NewCamera(mgl32.Ident4(), mgl32.Ortho(-9, 9, -9, 9, -9, 9))
	c.Sheets = []material.Sheet{{Image: image.NewRGBA(image.Rect(0, 0, 32, 32)), Columns: 2, Rows: 2}}
	c.Materials = []material.Material{
		{Blend: material.Add, Ribbon: true, Tiled: tiled}, {Oriented: true, Mesh: new(mesh.Mesh)}, {Distort: 1},
		{Blend: material.Alpha, Pivot: [2]float32{0, -1}, Crossfade: 3, Glow: 4},
	}
	size, grey := [2]float32{2, 2}, [4]uint8{64, 64, 64, 128}
	c.Instances = []drawlist.Instance{
		{Size: size, Frame: 3, Color: [4]uint8{128, 0, 0, 128}},
		{Position: mgl32.Vec3{0, 8}, Size: size, Color: [4]uint8{0, 0, 128, 128}},
		{Material: 1}, {Material: 2},
		{Position: mgl32.Vec3{5}, Size: size, Material: 3, Frame: 0x0240, Color: grey},
		{Position: mgl32.Vec3{-5}, Size: size, Material: 3, Color: grey},
	}
	for i, index := range []int{1, 2, 0} {
		c.Instances[i].SetIndex(index)
	}
	c.Order, c.Planes = []uint32{4, 2, 1, 0, 3, 5}, make([]drawlist.Plane, 1)
	c.Knots = []drawlist.Knot{{Instance: drawlist.Separator}, {Instance: 0}, {Instance: 1, Along: along}, {Instance: drawlist.Separator}}
	c.SetNotPlainCount(4)
	return frame
}

func geometryOf(frame *anime.Frame) *anime.Geometry {
	g := new(anime.Geometry)
	frame.Geometry(g, 0, frame.Len())
	return g
}

func TestQuadsSpellOutRibbonsAndLeaveOutWhatTheyCannotSay(t *testing.T) {
	frame := listedFrame(1, false)
	if frame.Len() != 6 {
		t.Fatalf("%d quads, want two sprites and four pieces", frame.Len())
	}
	sheet := enginetest.ContentsOf(frame).Sheets[0].Image
	for i, want := range map[int]anime.Quad{
		0: {[4]mgl32.Vec3{{4, 2}, {6, 2}, {4, 0}, {6, 0}}, sheet, image.Rect(0, 16, 16, 32), mgl32.Vec4{0.5, 0.5, 0.5, 1}, anime.BlendAlpha, false},
		1: {[4]mgl32.Vec3{{-1, 2}, {1, 2}, {-1, 0}, {1, 0}}, sheet, image.Rect(16, 28, 32, 32), mgl32.Vec4{0.875, 0, 0.125, 1}, anime.BlendAdd, false},
		4: {[4]mgl32.Vec3{{-1, 8}, {1, 8}, {-1, 6}, {1, 6}}, sheet, image.Rect(16, 16, 32, 20), mgl32.Vec4{0.125, 0, 0.875, 1}, anime.BlendAdd, false},
	} {
		if got := frame.Quad(i); got != want {
			t.Errorf("quad %d is %+v, want %+v", i, got, want)
		}
	}
	if got := listedFrame(0.001, false).Quad(2).Source; got != image.Rect(16, 31, 32, 32) {
		t.Errorf("a piece of under a row shows %v", got)
	}
}

func TestGeometryHasEachCornersColourAndBothFrames(t *testing.T) {
	g := geometryOf(listedFrame(1, false))
	want := []anime.Corner{
		{mgl32.Vec3{-1, 2}, mgl32.Vec2{0, 0.75}, [4]uint8{96, 0, 32, 128}}, {mgl32.Vec3{1, 2}, mgl32.Vec2{1, 0.75}, [4]uint8{96, 0, 32, 128}},
		{mgl32.Vec3{-1, 0}, mgl32.Vec2{0, 1}, [4]uint8{128, 0, 0, 128}}, {mgl32.Vec3{1, 0}, mgl32.Vec2{1, 1}, [4]uint8{128, 0, 0, 128}},
	}
	if !slices.Equal(g.Corners[4:8], want) || g.Faces[1] != (anime.Face{Frame: 3, Next: 3}) || g.Materials[0].Glow != 1 {
		t.Errorf("the first piece is %+v, with %+v", g.Faces[1], g.Corners[4:8])
	}
	face, m := g.Faces[0], &g.Materials[3]
	if face != (anime.Face{3, 2, 0, 0.25}) || m.Glow != 4 || m.Blend != anime.BlendAlpha || m.Source(face.Frame) != image.Rect(0, 16, 16, 32) {
		t.Errorf("the sprite is %+v, of %+v", face, m)
	}
}

func TestATiledRibbonIsCutWhereItsImageRepeats(t *testing.T) {
	for _, along := range []float32{0.3, 4, 7.3, -5.5} {
		g := geometryOf(listedFrame(along, true))
		var length, repeats float32
		for i := 1; i < len(g.Faces)-1; i++ {
			newer, older := g.Corners[4*i], g.Corners[4*i+2]
			piece, shown := newer.Position.Y()-older.Position.Y(), older.UV.Y()-newer.UV.Y()
			if min(newer.UV.Y(), older.UV.Y()) < 0 || max(newer.UV.Y(), older.UV.Y()) > 1 || mgl32.Abs(shown-piece*along/8) > 1e-5 {
				t.Errorf("with %v repeats, a piece runs from %+v to %+v", along, older, newer)
			}
			length, repeats = length+piece, repeats+shown
		}
		if mgl32.Abs(length-8) > 1e-4 || mgl32.Abs(repeats-along) > 1e-4 {
			t.Errorf("the pieces are %v long, with %v of %v repeats", length, repeats, along)
		}
	}
}

// framesOfEachKind returns one with ribbons, one that is sorted and one that isn't.
func framesOfEachKind() []*anime.Frame {
	frames := []*anime.Frame{listedFrame(7.3, true), listedFrame(1, false), listedFrame(1, false)}
	for i, order := range [][]uint32{{1, 0}, nil} {
		c := enginetest.ContentsOf(frames[1+i])
		c.Instances, c.Order, c.Knots = c.Instances[4:], order, nil
		c.SetNotPlainCount(0)
	}
	return frames
}

func TestEveryRangeOfGeometryHasTheSameQuads(t *testing.T) {
	var part anime.Geometry
	for _, frame := range framesOfEachKind() {
		whole := geometryOf(frame)
		for first := range frame.Len() {
			for i, want := range frame.Quad(first).Corners {
				if got := whole.Corners[4*first+i].Position; got != want {
					t.Errorf("quad %d has the corner %v, and its face %v", first, want, got)
				}
			}
			for end := first; end <= frame.Len(); end++ {
				if frame.Geometry(&part, first, end); !slices.Equal(part.Faces, whole.Faces[first:end]) || !slices.Equal(part.Corners, whole.Corners[4*first:4*end]) {
					t.Errorf("from %d to %d: got %+v", first, end, part.Corners)
				}
			}
		}
	}
}

func TestARangeOutsideTheFramePanics(t *testing.T) {
	for _, r := range [][2]int{{-1, 1}, {2, 1}, {0, 7}} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%v didn't panic", r)
				}
			}()
			listedFrame(1, false).Geometry(new(anime.Geometry), r[0], r[1])
		}()
	}
}

func TestARefilledFrameIsCountedAnewWithoutAllocating(t *testing.T) {
	var g anime.Geometry
	frame, lengths := listedFrame(1, true), [2]int{}
	refill := func() {
		for i, along := range [2]float32{8, 1} {
			enginetest.ContentsOf(frame).Knots[2].Along = along
			enginetest.ContentsOf(frame).SetNotPlainCount(4)
			frame.Geometry(&g, 0, frame.Len())
			lengths[i] = len(g.Faces)
		}
	}
	if allocations := alloctest.Count(func() func() { return refill }); allocations != 0 || lengths != [2]int{10, 6} {
		t.Errorf("%d allocations, for %v faces", allocations, lengths)
	}
}

func TestGoroutinesMayReadOneFrameAtOnce(t *testing.T) {
	frame, want := listedFrame(7.3, true), geometryOf(listedFrame(7.3, true))
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			if got := geometryOf(frame); !slices.Equal(got.Corners, want.Corners) {
				t.Errorf("got %+v", got.Corners)
			}
		})
	}
	readers.Wait()
}

func TestATaperingRibbonsFacesKeepItsImageStraight(t *testing.T) {
	for _, tile := range []string{"", "tile 37", "tile 3"} {
		w, _ := enginetest.Play(t, `anime a { script { S0,40,0 (L @r W1) } }
			anime r { tex "builtin:band" size 153.6 facing ribbon `+tile+` script { (6 Z-25.6 W1) } }`, anime.SpawnOptions{}, 9)
		var frame anime.Frame
		w.Collect(&frame, anime.View2D(1920, 1080))
		g, length := geometryOf(&frame), float32(0)
		for i := range g.Faces {
			// The centre line crosses the diagonal that the two triangles share at that diagonal's middle.
			c := g.Corners[4*i:]
			if off := (c[1].Position.X() + c[2].Position.X()) / 2; mgl32.Abs(off) > 0.55 || frame.Quad(i).Corners[0] != c[0].Position {
				t.Fatalf("%q: in face %d the centre line is off by %v", tile, i, off)
			}
			if piece := c[0].Position.Y() - c[2].Position.Y(); tile == "" && mgl32.Abs(c[2].UV.Y()-c[0].UV.Y()-piece/240) > 1e-3 {
				t.Fatalf("face %d is %v long, and shows from %v to %v", i, piece, c[2].UV, c[0].UV)
			}
			length += c[0].Position.Y() - c[2].Position.Y()
		}
		if mgl32.Abs(length-240) > 0.01 {
			t.Errorf("%q: the faces are %v long", tile, length)
		}
	}
}

func TestABlankQuadKeepsTheirPlaceForMeshesAlone(t *testing.T) {
	w, _ := enginetest.Play(t, `anime a { script { @m,3 } } anime m { mesh "builtin:cube" size 9 amb alpha script { W9 } }`, anime.SpawnOptions{Position: mgl32.Vec3{7, 20}}, 1)
	var frame anime.Frame
	view := anime.View2D(64, 64)
	view.SortByY = true
	if w.Collect(&frame, view); frame.Len() != 1 || frame.Search(0, 10) != 0 || frame.Search(0, 30) != 1 {
		t.Fatalf("there are %d quads, with %d above 10 and %d above 30", frame.Len(), frame.Search(0, 10), frame.Search(0, 30))
	}
	at, quad, g := mgl32.Vec3{7, 20}, frame.Quad(0), geometryOf(&frame)
	if quad.Corners != [4]mgl32.Vec3{at, at, at, at} || quad.Color != (mgl32.Vec4{}) || quad.Image == nil || quad.Source.Empty() {
		t.Errorf("the quad is %+v", quad)
	}
	if blank := (anime.Corner{Position: at}); !slices.Equal(g.Corners, []anime.Corner{blank, blank, blank, blank}) || g.Materials[g.Faces[0].Material].Image == nil {
		t.Errorf("the face has %+v", g.Corners)
	}
}
