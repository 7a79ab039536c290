package gpu

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
)

func meshOf(m *mesh.Mesh, blend material.Blend) material.Material {
	return material.Material{Blend: blend, Oriented: true, Mesh: m}
}

func solidOf(m *mesh.Mesh) material.Material {
	return material.Material{Blend: material.Alpha, Oriented: m != nil, Mesh: m, Solid: true}
}

func TestAMeshIsPlacedByItsAxesAndSize(t *testing.T) {
	s := newRig(t, 64, 64)
	upright, wide := [4]color.RGBA{red, green, blue, white}, image.Rect(17, 22, 47, 42)
	side := anime.View{View: mgl32.HomogRotate3DY(-math.Pi / 2), Projection: front.Projection}
	for name, c := range map[string]struct {
		view        anime.View
		turn        mgl32.Mat4
		width, hand float32
		pivot       [2]float32
		area        image.Rectangle
		corners     [4]color.RGBA
	}{
		"upright":        {front, mgl32.Ident4(), 30, 0, [2]float32{}, wide, upright},
		"negative width": {front, mgl32.Ident4(), -30, 0, [2]float32{}, wide, [4]color.RGBA{green, red, white, blue}},
		"pivot":          {front, mgl32.Ident4(), 30, 0, [2]float32{1, -1}, wide.Add(image.Pt(-15, -10)), upright},
		"turned":         {front, mgl32.HomogRotate3DZ(math.Pi / 2), 30, 0, [2]float32{}, image.Rect(22, 17, 42, 47), [4]color.RGBA{green, white, red, blue}},
		"from the side":  {side, mgl32.HomogRotate3DY(math.Pi / 2), 30, 1, [2]float32{}, wide, upright},
	} {
		l, m := newList(c.view), meshOf(card(0.5, 1), material.Alpha)
		m.Pivot = c.pivot
		l.sprite(l.addMaterial(quartered(), m), mgl32.Vec3{}, c.width, 20)
		l.turnLast(c.turn)
		l.Planes[0].Right[3] = c.hand
		for _, got := range []*image.RGBA{s.show(l.done()), inSoftware(&l.frame, image.Rect(0, 0, 64, 64))} {
			if covered(got) != c.area || corners(got) != c.corners {
				t.Errorf("%s: got %v with corners %v, want %v with %v", name, covered(got), corners(got), c.area, c.corners)
			}
		}
	}
}

func TestTheWidthAndHandednessGiveAMeshsZ(t *testing.T) {
	s := newRig(t, 64, 64)
	for _, c := range []struct {
		width, hand float32
		want        color.RGBA
	}{{30, 0, red}, {-30, 0, red}, {26, 0, green}, {30, -1, green}} {
		l := newList(front)
		wall := solidOf(nil)
		wall.Glow = 9
		l.sprite(l.addMaterial(plain(green), wall), mgl32.Vec3{0, 0, 14}, 50, 50)
		l.sprite(l.addMaterial(plain(red), meshOf(card(0.5, 1), material.Alpha)), mgl32.Vec3{}, c.width, 5)
		l.Planes[0].Right[3] = c.hand
		s.expect(t, "a card at half the width, and a wall at 14", l, 0, map[image.Point]color.RGBA{{32, 32}: c.want})
	}
}

func TestAMeshRepeatsItsImageOnlyIfItReachesOutside(t *testing.T) {
	s := newRig(t, 64, 64)
	for repeats, want := range map[float32]map[image.Point]color.RGBA{
		1: {{0, 0}: red, {63, 0}: green, {0, 63}: blue, {63, 63}: white},
		2: {{8, 8}: red, {24, 8}: green, {40, 8}: red, {56, 56}: white, {40, 56}: blue},
	} {
		l := newList(front)
		l.sprite(l.addMaterial(quartered(), meshOf(card(0, repeats), material.Alpha)), mgl32.Vec3{}, 64, 64)
		s.expect(t, "card", l, 0, want)
	}
}

func TestASolidIsOpaqueShadedAndWritesDepth(t *testing.T) {
	s, l := newRig(t, 64, 64), newList(front)
	l.sprite(l.addMaterial(plain(color.NRGBA{255, 255, 255, 200}), solidOf(ball())), mgl32.Vec3{}, 40, 40)
	// Its middle is in front of the ball's, so only depth can hide it.
	l.sprite(l.addMaterial(plain(red), material.Material{Blend: material.Alpha}), mgl32.Vec3{0, 0, 15}, 64, 4)
	grey := func(normal mgl32.Vec3) color.RGBA {
		additiveArea := 0.5 + 0.5*normal.Dot(mgl32.Vec3{0.36, 0.8, 0.48})
		value := uint8(255 * (0.3 + 0.7*additiveArea*additiveArea))
		return color.RGBA{value, value, value, 255}
	}
	s.expect(t, "ball", l, 5, map[image.Point]color.RGBA{
		{32, 32}: grey(mgl32.Vec3{0, 0, 1}), {32, 16}: grey(mgl32.Vec3{0, 0.8, 0.6}), {32, 47}: grey(mgl32.Vec3{0, -0.8, 0.6}), {15, 32}: red, {2, 32}: red,
	})
	s.draw(frameOf(t, `anime a { tex "white.png" size 64 script { C0,128,0 W1 } }`))
	expectPixels(t, "a later frame", s.Read(), 5, map[image.Point]color.RGBA{{32, 32}: grey(mgl32.Vec3{0, 0, 1}), {2, 32}: green})
}

func TestASolidSpriteIsCutOutByItsAlpha(t *testing.T) {
	s, l := newRig(t, 64, 64), newList(front)
	sheet := sheetOf(blocks(1, 2, color.NRGBA{255, 0, 0, 140}, color.NRGBA{255, 0, 0, 110}), 1)
	sheet.Nearest = true
	l.sprite(l.addMaterial(sheet, solidOf(nil)), mgl32.Vec3{}, 40, 40)
	l.sprite(l.addMaterial(plain(green), material.Material{Blend: material.Alpha}), mgl32.Vec3{0, 0, -5}, 64, 4)
	shaded := color.RGBA{174, 0, 0, 255}
	s.expect(t, "cut out", l, 1, map[image.Point]color.RGBA{{20, 20}: shaded, {20, 32}: shaded, {44, 20}: backdrop, {44, 32}: green})
}

func TestAMeshsNearSideCoversItsFarSide(t *testing.T) {
	s := newRig(t, 64, 64)
	for turn, want := range map[float32]color.RGBA{math.Pi / 2: red, -math.Pi / 2: green} {
		l := newList(front)
		l.sprite(l.addMaterial(sheetOf(blocks(8, 2, red, green), 1), meshOf(ball(), material.Alpha)), mgl32.Vec3{}, 40, 40)
		l.turnLast(mgl32.HomogRotate3DY(turn))
		s.expect(t, "ball", l, 0, map[image.Point]color.RGBA{{32, 30}: want})
	}
}

// rubble has two solid meshes, two that add light, a ribbon, and puffs of smoke that are so far to the right of them.
func rubble(view anime.View, puffs int, smokeOffset float32) *list {
	l, random := newList(view), rand.New(rand.NewPCG(1, 2))
	somewhere := func() mgl32.Vec3 {
		return mgl32.Vec3{random.Float32()*16 - 24, random.Float32()*50 - 25, random.Float32()*40 - 20}
	}
	round, pointed := ball(), lathe(5, mgl32.Vec2{0, 0.5}, mgl32.Vec2{0.5, -0.5})
	faint := plain(color.RGBA{30, 20, 5, 255})
	materials := []uint16{
		l.addMaterial(quartered(), solidOf(round)), l.addMaterial(plain(white), solidOf(pointed)),
		l.addMaterial(faint, meshOf(round, material.Add)), l.addMaterial(quartered(), meshOf(pointed, material.Quarter)),
	}
	for i := range 24 {
		l.sprite(materials[i%4], somewhere(), 4+6*random.Float32(), 4+6*random.Float32())
		l.turnLast(mgl32.HomogRotate3D(6*random.Float32(), somewhere().Normalize()))
	}
	l.strip(l.addMaterial(faint, lightRibbon), 3, 1, somewhere(), somewhere(), somewhere(), somewhere())
	smoke := l.addMaterial(plain(color.NRGBA{20, 20, 30, 120}), material.Material{Blend: material.Alpha})
	for range puffs {
		l.sprite(smoke, somewhere().Add(mgl32.Vec3{smokeOffset}), 8, 8).Angle = 360 * random.Float32()
	}
	return l
}

func TestMeshesAreBatchedAsFarAsThePictureAllows(t *testing.T) {
	s := newRig(t, 256, 256)
	for name, c := range map[string]struct {
		list        *list
		least, most int
	}{
		"no smoke":    {rubble(front, 0, 0), 5, 5},
		"smoke apart": {rubble(front, 40, 36), 5, 5},
		"in smoke":    {rubble(front, 40, 0), 6, 30},
		"perspective": {rubble(inPerspective, 40, 10), 6, 30},
	} {
		// The software rasteriser draws one sprite at a time, in order.
		got := s.show(c.list.done())
		keep(t, "meshes "+name, got)
		wrong, calls := differing(got, inSoftware(&c.list.frame, got.Rect), 4), s.renderer.Stats().DrawCalls
		if wrong > 60 || calls < c.least || calls > c.most || covered(got).Dy() < 150 {
			t.Errorf("%s: %d pixels differ in %v, with %d draw calls", name, wrong, covered(got), calls)
		}
	}
}

func TestAMeshIsNotHeldBackPastManySprites(t *testing.T) {
	s := newRig(t, 64, 64)
	for sprites, want := range map[int]int{longestHold - 1: 2, longestHold + 1: 4} {
		l := newList(front)
		light, smoke := l.addMaterial(plain(color.RGBA{9, 0, 0, 255}), meshOf(card(0, 1), material.Add)), l.addMaterial(plain(red), material.Material{Blend: material.Alpha})
		l.sprite(light, mgl32.Vec3{-20, 0, -9}, 4, 4)
		l.sprite(light, mgl32.Vec3{-20, 0, 9}, 4, 4)
		for range sprites {
			l.sprite(smoke, mgl32.Vec3{20}, 1, 1)
		}
		got := s.show(l.done()).RGBAAt(11, 31)
		if calls := s.renderer.Stats().DrawCalls; calls != want || got.R != backdrop.R+18 {
			t.Errorf("%d sprites between two meshes: %d draw calls and %v", sprites, calls, got)
		}
	}
}

func TestAnUnsortedFrameDrawsEachMeshOnce(t *testing.T) {
	s, l := newRig(t, 64, 64), newList(front)
	faint := plain(color.RGBA{2, 0, 0, 255})
	materials := []uint16{l.addMaterial(faint, meshOf(card(0, 1), material.Add)), l.addMaterial(faint, meshOf(card(1, 1), material.Add)), l.addMaterial(faint, material.Material{Blend: material.Add})}
	for i := range 30 {
		l.sprite(materials[max(i%2, i/20*2)], mgl32.Vec3{}, 9, 9)
	}
	s.expect(t, "sum", l, 0, map[image.Point]color.RGBA{{30, 30}: {backdrop.R + 60, backdrop.G, backdrop.B, 255}})
	if calls := s.renderer.Stats().DrawCalls; calls != 3 {
		t.Errorf("%d draw calls", calls)
	}
}

func TestIdleMeshesAreFreed(t *testing.T) {
	s, l := newRig(t, 8, 8), rubble(front, 0, 0)
	s.draw(l.done())
	held := liveObjects()
	l.Instances, l.Knots = nil, nil
	for range keptFor + 1 {
		s.draw(l.done())
	}
	// Each of the two has a vertex array and two buffers.
	if freed := held - liveObjects(); freed != 6 {
		t.Errorf("%d objects were freed", freed)
	}
}
