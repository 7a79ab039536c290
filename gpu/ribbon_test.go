package gpu

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
)

var (
	lightRibbon   = material.Material{Blend: material.Add, Ribbon: true}
	opaqueRibbon  = material.Material{Blend: material.Alpha, Ribbon: true}
	inPerspective = anime.View{View: mgl32.LookAtV(mgl32.Vec3{20, 25, 60}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}), Projection: mgl32.Perspective(1, 1, 1, 500)}
)

func curve(knots int, at func(t float64) (x, y, z float64)) (points []mgl32.Vec3) {
	for i := range knots {
		x, y, z := at(float64(i) / float64(knots-1))
		points = append(points, mgl32.Vec3{float32(x), float32(y), float32(z)})
	}
	return points
}

// corner is two legs, 28 long, that turn by so many degrees.
func corner(knots int, degrees float64) []mgl32.Vec3 {
	sin, cos := math.Sincos(degrees * math.Pi / 360)
	return curve(knots, func(t float64) (x, y, z float64) { return (t - 0.5) * 56 * cos, 14 - math.Abs(t-0.5)*56*sin, 0 })
}

type path struct {
	name   string
	points []mgl32.Vec3
}

// openPaths never come back within a width of themselves, but at a corner.
var openPaths = []path{
	{"two knots", []mgl32.Vec3{{-25, -10}, {25, 15}}},
	{"right angle", corner(3, 90)},
	{"dense right angle", corner(41, 90)},
	{"sharp", corner(3, 140)},
	{"dense sharp", corner(21, 120)},
	{"zigzag", []mgl32.Vec3{{-27, -15}, {-14, 15}, {0, -15}, {14, 15}, {27, -15}}},
	{"uneven", []mgl32.Vec3{{-28, -20}, {-27.9, -19.8}, {0, 15}, {0.3, 15.1}, {0.5, 15}, {3, 14}, {27, -15}}},
	{"coincident", []mgl32.Vec3{{-25, -10}, {-25, -10}, {0, 10}, {0, 10}, {0, 10}, {25, -10}, {25, -10}}},
	{"jittery head", []mgl32.Vec3{{-25, 0}, {0, 5}, {25, 0}, {24.9999, 0.0001}}},
	{"arc", curve(7, func(t float64) (x, y, z float64) { return 22 * math.Cos(5*t), 22 * math.Sin(5*t), 0 })},
}

var tangledPaths = []path{
	{"hairpin", []mgl32.Vec3{{-25, 0}, {25, 0}, {-25, 1}}},
	{"helix", curve(40, func(t float64) (x, y, z float64) { return 50*t - 25, 12 * math.Sin(14*t), 12 * math.Cos(14*t) })},
	{"through end-on", curve(21, func(t float64) (x, y, z float64) {
		return 30 - 200*t*(1-t), 200 * (t - 0.5) * (t - 0.5) * (t - 0.5), 80*t - 40
	})},
	{"nearly end-on", curve(12, func(t float64) (x, y, z float64) { return 3 * t, math.Sin(9 * t), 80*t - 40 })},
	{"bolt", curve(14, func(t float64) (x, y, z float64) { return 56*t - 28, 7 * math.Sin(900*t*t), 5 * math.Sin(77*t) })},
}

// distanceTo returns how far a point is from the straight lines between a path's knots.
func distanceTo(points []mgl32.Vec3, p mgl32.Vec3) float32 {
	nearest := p.Sub(points[0]).Len()
	for i := range len(points) - 1 {
		chord := points[i+1].Sub(points[i])
		t := mgl32.Clamp(p.Sub(points[i]).Dot(chord)/max(chord.Dot(chord), 1e-12), 0, 1)
		nearest = min(nearest, p.Sub(points[i].Add(chord.Mul(t))).Len())
	}
	return nearest
}

func TestARibbonCoversItsPathOnce(t *testing.T) {
	const side, zoom, width = 256, 4, 8
	s, once := newRig(t, side, side), color.RGBA{backdrop.R + 60, backdrop.G, backdrop.B, 255}
	for _, p := range openPaths {
		l := newList(front)
		l.strip(l.addMaterial(plain(color.RGBA{60, 0, 0, 255}), lightRibbon), width, 1, p.points...)
		got := s.show(l.done())
		keep(t, "ribbon "+p.name, got)
		world := func(x, y int) mgl32.Vec3 { return mgl32.Vec3{(float32(x)+0.5)/zoom - 32, 32 - (float32(y)+0.5)/zoom} }
		_, drawn := where(got.Rect, func(x, y int) bool { return got.RGBAAt(x, y) != backdrop })
		_, twice := where(got.Rect, func(x, y int) bool { return got.RGBAAt(x, y) != backdrop && got.RGBAAt(x, y) != once })
		_, astray := where(got.Rect, func(x, y int) bool { return got.RGBAAt(x, y) != backdrop && distanceTo(p.points, world(x, y)) > width })
		_, holes := where(got.Rect.Inset(1), func(x, y int) bool {
			return got.RGBAAt(x, y) == backdrop && got.RGBAAt(x-1, y) == once && got.RGBAAt(x+1, y) == once &&
				got.RGBAAt(x, y-1) == once && got.RGBAAt(x, y+1) == once
		})
		var length float32
		for i, point := range p.points[1:] {
			length += point.Sub(p.points[i]).Len()
			if at := image.Pt(int((point.X()+32)*zoom), int((32-point.Y())*zoom)); point.Sub(p.points[len(p.points)-1]).Len() > 1 &&
				point.Sub(p.points[0]).Len() > 1 && got.RGBAAt(at.X, at.Y) != once {
				t.Errorf("%s: misses its knot at %v", p.name, point)
			}
		}
		if share := float32(drawn) / (length * width * zoom * zoom); twice > 4 || astray > 0 || holes > 0 || share < 0.8 || share > 1.05 {
			t.Errorf("%s: of %d pixels, which is %.2f of its area, %d are drawn twice and %d astray, with %d holes", p.name, drawn, share, twice, astray, holes)
		}
	}
}

func TestRibbonsAreTheSameOnTheProcessor(t *testing.T) {
	const side = 160
	s, paths := newRig(t, side, side), append(openPaths[:len(openPaths):len(openPaths)], tangledPaths...)
	views := []anime.View{front, inPerspective, {Projection: mgl32.Ortho(-32, 32, 32, -32, -100, 100)}}
	all := image.NewRGBA(image.Rect(0, 0, side*len(paths)/2+side, side*6))
	for i, p := range paths {
		for j, view := range views {
			l := newList(view)
			m := material.Material{Blend: material.Quarter, Ribbon: true, Glow: 2, Tiled: j == 1}
			sprites, knots := l.strip(l.addMaterial(quartered(), m), 8, []float32{1, 6, 1}[j], p.points...)
			if j == 2 {
				align(knots, func(k int) mgl32.Vec3 {
					return mgl32.Rotate3DX(float32(k) / float32(len(knots))).Mul3x1(mgl32.Vec3{0, 1, 0})
				})
				for k := range sprites {
					sprites[k].Size[0], sprites[k].Color[3] = 2+10*knots[k].Along, uint8(40+88*knots[k].Along)
				}
			}
			got := s.show(l.done())
			_, drawn := where(got.Rect, func(x, y int) bool { return got.RGBAAt(x, y) != backdrop })
			if wrong := differing(got, inSoftware(&l.frame, got.Rect), 3); wrong > 10+drawn/100 || drawn < 10 {
				t.Errorf("%s, view %d: %d of %d pixels differ", p.name, j, wrong, drawn)
			}
			draw.Draw(all, got.Rect.Add(image.Pt(i/2, i%2*3+j).Mul(side)), got, image.Point{}, draw.Src)
		}
	}
	keep(t, "ribbons", all)
}

func TestARibbonsImageHasItsTopAtTheNewestEnd(t *testing.T) {
	s := newRig(t, 64, 64)
	upright := map[image.Point]color.RGBA{{23, 4}: red, {40, 4}: green, {23, 59}: blue, {40, 59}: white, {21, 32}: backdrop, {42, 32}: backdrop}
	for name, view := range map[string]anime.View{
		"front": front, "behind": {View: mgl32.HomogRotate3DY(math.Pi), Projection: front.Projection},
		"mirrored": {View: mgl32.Scale3D(-1, 1, 1), Projection: front.Projection},
	} {
		l := newList(view)
		l.strip(l.addMaterial(quartered(), opaqueRibbon), 20, 1, mgl32.Vec3{0, -30}, mgl32.Vec3{0, 7}, mgl32.Vec3{0, 30})
		s.expect(t, name, l, 0, upright)
	}
}

func TestColourAndWidthBlendAlongARibbon(t *testing.T) {
	s, l := newRig(t, 64, 64), newList(front)
	sprites, _ := l.strip(l.addMaterial(plain(white), opaqueRibbon), 0, 1, mgl32.Vec3{-32}, mgl32.Vec3{32})
	sprites[0].Color, sprites[1].Color, sprites[1].Size[0] = [4]uint8{128, 0, 0, 128}, [4]uint8{0, 0, 128, 128}, 40
	s.expect(t, "wedge", l, 3, map[image.Point]color.RGBA{
		{32, 32}: {126, 0, 129, 255}, {32, 23}: {126, 0, 129, 255}, {32, 20}: backdrop, {48, 18}: {62, 0, 193, 255}, {48, 15}: backdrop,
	})
}

func TestAnAlignedRibbonLiesAlongItsSideFromItsPivot(t *testing.T) {
	s, l, m := newRig(t, 64, 64), newList(front), opaqueRibbon
	m.Pivot = [2]float32{-1, 0}
	_, knots := l.strip(l.addMaterial(plain(red), m), 20, 1, mgl32.Vec3{-20}, mgl32.Vec3{20})
	align(knots, func(int) mgl32.Vec3 { return mgl32.Vec3{0, 0.6, 0.8} })
	if got, want := covered(s.show(l.done())), image.Rect(12, 20, 52, 32); got != want {
		t.Errorf("drew %v, want %v", got, want)
	}
}

func TestATiledRibbonHasNoSeam(t *testing.T) {
	s, l, m := newRig(t, 64, 64), newList(front), opaqueRibbon
	m.Tiled = true
	// A tile of two texels is 16 pixels, so the red rises and falls evenly.
	_, knots := l.strip(l.addMaterial(sheetOf(blocks(1, 1, red, blue), 1), m), 20, 4, mgl32.Vec3{0, -32}, mgl32.Vec3{0, -9}, mgl32.Vec3{0, 32})
	for i := range knots {
		knots[i].Along -= 1000
	}
	want := map[image.Point]color.RGBA{}
	for y := range 64 {
		share := uint8(255 * math.Abs(math.Mod(float64(y)+12.5, 16)-8) / 8)
		want[image.Pt(32, y)] = color.RGBA{share, 0, 255 - share, 255}
	}
	// The curve's speed isn't quite even at the ends of a segment.
	s.expect(t, "tiles", l, 4, want)
}

func TestRibbonsWithNothingToShowDrawNothing(t *testing.T) {
	s := newRig(t, 64, 64)
	back := anime.View{View: mgl32.Translate3D(0, 0, -60), Projection: inPerspective.Projection}
	for _, p := range []path{{"one knot", []mgl32.Vec3{{}}}, {"one place", []mgl32.Vec3{{1}, {1}, {1}}}, {"end-on", []mgl32.Vec3{{0, 0, -20}, {}, {0, 0, 20}}}} {
		for _, view := range []anime.View{front, back} {
			l := newList(view)
			l.strip(l.addMaterial(plain(red), opaqueRibbon), 10, 1, p.points...)
			if got := covered(s.show(l.done())); !got.Empty() {
				t.Errorf("%s: drew %v", p.name, got)
			}
		}
	}
}

func TestRibbonsAndSpritesAreSortedInOneDrawCall(t *testing.T) {
	s, l := newRig(t, 64, 64), newList(front)
	l.strip(l.addMaterial(plain(red), opaqueRibbon), 8, 1, curve(13, func(t float64) (x, y, z float64) { return 60*t - 30, 0, 60*t - 30 })...)
	l.sprite(l.addMaterial(plain(green), material.Material{Blend: material.Alpha}), mgl32.Vec3{0, 0, -1}, 40, 40)
	s.expect(t, "sorted", l, 0, map[image.Point]color.RGBA{{5, 32}: red, {20, 32}: green, {44, 32}: red})
	if calls := s.renderer.Stats().DrawCalls; calls != 1 {
		t.Errorf("%d draw calls", calls)
	}
}

func TestATaperingRibbonsImageIsStraight(t *testing.T) {
	const side = 256
	s := newRig(t, side, side)
	for _, pivot := range []float32{0, 0.5} {
		l, m := newList(front), opaqueRibbon
		m.Pivot[0] = pivot
		sheet := sheetOf(blocks(1, 2, red, blue), 1)
		sheet.Nearest = true
		sprites, _ := l.strip(l.addMaterial(sheet, m), 0, 1, curve(6, func(t float64) (x, y, z float64) { return 0, 60*t - 30, 0 })...)
		for i := range sprites {
			sprites[i].Size[0] = 32 * float32(i) / 5
		}
		for name, got := range map[string]*image.RGBA{"gpu": s.show(l.done()), "software": inSoftware(&l.frame, image.Rect(0, 0, side, side))} {
			keep(t, fmt.Sprint("taper ", name, pivot), got)
			for y := 10; y < 235; y++ {
				left, _ := where(image.Rect(0, y, side, y+1), func(x, y int) bool { return got.RGBAAt(x, y) == red })
				if want := side/2 - pivot*64*(247.5-float32(y))/240; mgl32.Abs(float32(left.Max.X)-want) > 0.55 {
					t.Fatalf("%s, pivot %v: in row %d the centre line is at %d, want %v", name, pivot, y, left.Max.X, want)
				}
			}
		}
	}
}
