package ebitenanime

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
)

var neutral = [4]uint8{128, 128, 128, 128}

// listOf returns a frame of sprites with one material. A ribbon's are one strip, whose image repeats so many times.
func listOf(m material.Material, sheet image.Image, columns int, repeats float32, sprites ...drawlist.Instance) *anime.Frame {
	frame := new(anime.Frame)
	c := contentsOf(frame)
	c.Camera = drawlist.NewCamera(flat.View, flat.Projection)
	c.Sheets = []material.Sheet{{Image: sheet.(*image.RGBA), Columns: columns, Rows: 1, Nearest: true}}
	c.Materials, c.Instances = []material.Material{m}, sprites
	if m.Ribbon {
		c.Knots = []drawlist.Knot{{Instance: drawlist.Separator}}
		for i := range sprites {
			sprites[i].SetIndex(len(c.Knots))
			c.Knots = append(c.Knots, drawlist.Knot{Instance: uint32(i), Along: repeats * float32(i) / float32(len(sprites)-1)})
		}
		c.Knots = append(c.Knots, c.Knots[0])
	}
	if m.NotPlainQuad() {
		c.SetNotPlainCount(len(sprites))
	}
	return frame
}

// begin leaves a renderer as it is when it starts to add a frame's sprites.
func begin(r *Renderer, dst *ebiten.Image, frame *anime.Frame) {
	r.Draw(dst, frame)
	r.beginCall(dst, contentsOf(frame), Options{})
}

func spriteAt(x, y, size float32, c [4]uint8) drawlist.Instance {
	return drawlist.Instance{Position: mgl32.Vec3{x, y, 0}, Size: [2]float32{size, size}, Color: c}
}

func TestRibbons(t *testing.T) {
	r, ribbon := newRenderer(t), material.Material{Blend: material.Alpha, Ribbon: true}
	rising := func() []drawlist.Instance {
		return []drawlist.Instance{spriteAt(32, 62, 20, neutral), spriteAt(32, 32, 20, neutral), spriteAt(32, 2, 20, neutral)}
	}
	art := blocks(4, 2, red, green, blue, white)
	expect(t, "stretched", show(r, listOf(ribbon, art, 1, 1, rising()...)), 0, map[image.Point]color.RGBA{
		{22, 2}: red, {41, 31}: green, {22, 32}: blue, {41, 61}: white, {21, 30}: backdrop, {42, 30}: backdrop, {32, 1}: backdrop,
	})
	blended := listOf(ribbon, blocks(1, 1, white), 1, 1, spriteAt(0, 32, 8, [4]uint8{128, 0, 0, 128}), spriteAt(64, 32, 8, [4]uint8{0, 0, 128, 128}))
	expect(t, "colour", show(r, blended), 3, map[image.Point]color.RGBA{{31, 32}: {128, 0, 127, 255}, {0, 32}: {253, 0, 2, 255}})
	ribbon.Tiled = true
	stripes := map[image.Point]color.RGBA{}
	for y := range 60 {
		stripes[image.Pt(25, 2+y)] = []color.RGBA{red, blue}[y/10%2]
	}
	expect(t, "tiled", show(r, listOf(ribbon, art, 1, 3, rising()...)), 0, stripes)
}

func TestPivotCrossfadeAndGlow(t *testing.T) {
	r, in := newRenderer(t), spriteAt(32, 32, 10, neutral)
	standing := material.Material{Blend: material.Alpha, Pivot: [2]float32{1, -1}}
	expect(t, "pivot", show(r, listOf(standing, blocks(1, 1, red), 1, 0, in)), 0,
		map[image.Point]color.RGBA{{22, 22}: red, {31, 31}: red, {32, 31}: backdrop, {31, 32}: backdrop})

	glowing := material.Material{Blend: material.Alpha, Glow: 3}
	expect(t, "glow", show(r, listOf(glowing, blocks(1, 1, color.RGBA{20, 60, 100, 255}), 1, 0, in)), 1,
		map[image.Point]color.RGBA{{32, 32}: {60, 180, 255, 255}})

	fading := material.Material{Blend: material.Alpha, Crossfade: 3}
	for frame, want := range map[uint16]color.RGBA{0x000: red, 0x040: {191, 64, 0, 255}, 0x2c0: {191, 0, 64, 255}} {
		in.Frame = frame
		expect(t, "crossfade", show(r, listOf(fading, blocks(5, 4, red, green, blue, white), 4, 0, in)), 1, map[image.Point]color.RGBA{{32, 32}: want})
	}
}

func TestATaperingRibbonsImageIsStraight(t *testing.T) {
	var sprites []drawlist.Instance
	for i := range 6 {
		sprites = append(sprites, spriteAt(32, 62-12*float32(i), 32*float32(i)/5, neutral))
	}
	dst := ebiten.NewImage(256, 256)
	newRenderer(t).Draw(dst, listOf(material.Material{Blend: material.Alpha, Ribbon: true}, blocks(1, 2, red, blue), 1, 1, sprites...))
	halves := map[image.Point]color.RGBA{}
	for y := 10; y < 235; y++ {
		halves[image.Pt(127, y)], halves[image.Pt(128, y)] = red, blue
	}
	expect(t, "the centre line", dst, 0, halves)
}

func TestASegmentIsOneQuadOnlyWhereThatLooksTheSame(t *testing.T) {
	r, dst := newRenderer(t), ebiten.NewImage(64, 64)
	ribbon := material.Material{Blend: material.Alpha, Ribbon: true}
	tiled := material.Material{Blend: material.Alpha, Ribbon: true, Tiled: true}
	bend := func(scale float32) []drawlist.Instance {
		return []drawlist.Instance{spriteAt(2, 2, scale/9, neutral), spriteAt(2+scale, 2, scale/9, neutral), spriteAt(2+scale, 2+scale, scale/9, neutral)}
	}
	line := func(endWidth float32) []drawlist.Instance {
		return []drawlist.Instance{spriteAt(2, 32, 9, neutral), spriteAt(62, 32, endWidth, neutral)}
	}
	for name, c := range map[string]struct {
		frame *anime.Frame
		want  int
	}{
		"a straight line":    {listOf(ribbon, checks(4), 1, 1, line(9)...), 1},
		"a tiny bend":        {listOf(ribbon, checks(4), 1, 1, bend(1)...), 2},
		"a large bend":       {listOf(ribbon, checks(4), 1, 1, bend(50)...), 2 * drawlist.Pieces},
		"a taper":            {listOf(ribbon, checks(4), 1, 1, line(2)...), 8 * drawlist.Pieces},
		"within one repeat":  {listOf(tiled, checks(4), 1, 0.9, line(9)...), 1},
		"across two repeats": {listOf(tiled, checks(4), 1, 2, line(9)...), drawlist.Pieces},
	} {
		begin(r, dst, c.frame)
		r.addQuads(0, c.frame.Len())
		if quads := r.batch.count / 4; quads != c.want {
			t.Errorf("%s has %d quads, want %d", name, quads, c.want)
		}
	}
}

func TestASegmentThatStartsOutOfViewIsStillDrawn(t *testing.T) {
	r, ribbon := newRenderer(t), material.Material{Blend: material.Alpha, Ribbon: true}
	for name, sprites := range map[string][]drawlist.Instance{
		"crossing the view":        {spriteAt(-500, 2, 8, neutral), spriteAt(500, 2, 8, neutral)},
		"reaching in by its width": {spriteAt(30, -40, 90, neutral), spriteAt(34, -40, 90, neutral)},
		"fading in":                {spriteAt(32, -900, 8, [4]uint8{128, 128, 128, 0}), spriteAt(32, 4, 8, neutral)},
	} {
		expect(t, name, show(r, listOf(ribbon, blocks(1, 1, red), 1, 1, sprites...)), 2, map[image.Point]color.RGBA{{32, 2}: red})
	}
}
