package ebitenanime

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/dev/swatches"
	"github.com/anime/anime/internal/render/drawlist"
)

// The swatches test each feature's pixels. These test what is Ebitengine's alone.

func TestMaterialsDontSplitACall(t *testing.T) {
	source := `gradient g { 0:"#ff0000" 1:"#0000ff" } anime a { script { @m0,300 @m1,300 @m2,300 @m3,300 @m4,300 @m5,9 @m6,9 @m7,300 W1 } }`
	for i, fields := range []string{
		"amb add", `lit 1 erode 0.2 edge "#ff0000"`, "scroll 0.1,0 times 2,2", `mask { tex 2 warp 0.1 }`, "ramp g fill",
		`mesh "builtin:sphere" rim 2`, `mesh "builtin:rock" solid`, "shader 4",
	} {
		source += fmt.Sprintf(" anime m%d { tex 1 size 3 %s script { O0..30 W1 } }", i, fields)
	}
	view, r := flat, shadingRenderer(t)
	view.Lighting = &anime.Lighting{Sun: mgl32.Vec3{1, 1, 1}, FogDensity: 0.1}
	show(r, frameOf(t, view, source, checks(8), checks(4)))
	// The two that are off screen find the depth of the solids.
	if stats := r.Stats(); stats.DrawCalls != 1 || stats.OffscreenCalls != 2 {
		t.Errorf("%+v", stats)
	}
	if show(r, frameOf(t, view, square, checks(8))); r.Stats().DrawCalls != 1 || r.Stats().OffscreenCalls != 0 {
		t.Errorf("with only fog: %+v", r.Stats())
	}
}

func TestScrollingIsSmoothAfterHours(t *testing.T) {
	r := shadingRenderer(t)
	frame := frameOf(t, flat, `anime a { tex 1 size 64 scroll 0.25,0 filter nearest script { W1 } }`, blocks(1, 2, red, green))
	// Each sixteenth of a tick slides the image by a pixel.
	const tenHours = 10 * 60 * 60 * 60 * drawlist.AgePerTick
	for x := 1; x < 4; x++ {
		contentsOf(frame).Ages[0] = drawlist.Age(tenHours + x*drawlist.AgePerTick/16)
		expect(t, "the seam", show(r, frame), 0, map[image.Point]color.RGBA{{x - 1, 9}: green, {x, 9}: red})
	}
}

func TestAPackedSheetInTheGamesImageLooksAsItsCopyDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	atlas := image.NewRGBA(image.Rect(0, 0, 40, 30))
	for i := range 40 * 30 {
		atlas.SetRGBA(i%40, i/40, []color.RGBA{red, green, blue, white}[random.IntN(4)])
	}
	// The second frame is 2 wide and 3 high once upright, so its top left pixel is the top right one of its area.
	atlas.SetRGBA(22, 7, cyan)
	packing := &material.Packing{Size: image.Pt(16, 8), Frames: []material.PackedFrame{
		{Area: image.Rect(3, 2, 13, 7), Offset: image.Pt(4, 1)},
		{Area: image.Rect(20, 7, 23, 9), Offset: image.Pt(5, 4), Rotated: true},
		{Area: image.Rect(9, 9, 19, 29), Offset: image.Pt(-2, -1), Rotated: true},
	}}
	own := ebiten.NewImage(90, 90).SubImage(atlas.Rect.Add(image.Pt(11, 30))).(*ebiten.Image)
	own.WritePixels(atlas.Pix)
	r := shadingRenderer(t)
	for _, nearest := range []bool{true, false} {
		// At neither size does a pixel's middle lie on the edge of a texel, or any GPU round a corner.
		for _, size := range []float32{64, 6.25} {
			for frame := range uint16(len(packing.Frames)) {
				listWith := func(bound image.Image) *anime.Frame {
					in := spriteAt(32, 32, size, neutral)
					in.Frame = frame
					list := listOf(material.Material{Blend: material.Alpha}, atlas, 1, 0, in)
					contentsOf(list).Sheets[0] = material.Sheet{Nearest: nearest}.CutPacked(bound, packing)
					return list
				}
				name, got, want := fmt.Sprint("frame ", frame, " at size ", size), show(r, listWith(material.Loan{Image: own})), swatches.InSoftware(listWith(atlas))
				expect(t, name, got, 2, pixelsOf(want.SubImage(image.Rect(0, 0, swatches.Bar.Min.X, 64))))
				if nearest && size == 64 && frame == 1 {
					for _, picture := range []*ebiten.Image{got, show(r, listWith(atlas))} {
						expect(t, name, picture, 0, map[image.Point]color.RGBA{{20, 32}: cyan, {19, 32}: backdrop, {20, 31}: backdrop, {28, 32}: backdrop, {20, 56}: backdrop})
					}
				}
			}
		}
	}
}

func TestAShadedSpriteShowsALentImageAsItNowIs(t *testing.T) {
	r, own := shadingRenderer(t), ebiten.NewImageFromImage(blocks(4, 1, green))
	frame := frameOf(t, flat, `anime a { tex 1 size 20 times 2,2 script { W1 } }`, own)
	expect(t, "at first", show(r, frame), 0, middleIs(green))
	own.Fill(red)
	expect(t, "changed", show(r, frame), 0, middleIs(red))
}

func TestAMeshIsDrawnAmongTheActors(t *testing.T) {
	r, view := shadingRenderer(t), flat
	view.SortByY = true
	for fields, want := range map[string]color.RGBA{"solid": {174, 0, 0, 255}, "amb alpha": red} {
		frame := frameOf(t, view, `anime a { mesh "builtin:cube" size 20 `+fields+` script { C128,0,0 W1 } }`)
		for actorY, want := range map[float32]color.RGBA{30: want, 34: blue} {
			dst, split := show(r, nil), frame.Search(0, actorY)
			r.DrawRange(dst, frame, 0, split)
			dst.Fill(blue)
			r.DrawRange(dst, frame, split, frame.Len())
			expect(t, fields, dst, 1, middleIs(want))
		}
	}
}

func TestTheScene(t *testing.T) {
	r, right := shadingRenderer(t), blocks(1, 1, color.RGBA{255, 128, 128, 255})
	frame := frameOf(t, flat, `anime a { tex 1 size 20 distort 0.25 script { W1 } }`, right)
	for name, c := range map[string]struct {
		scene *ebiten.Image
		want  color.RGBA
	}{
		"none": {nil, backdrop}, "a zero image": {new(ebiten.Image), backdrop},
		"a smaller one": {ebiten.NewImageFromImage(blocks(2, 4, red, red, red, green)), green},
		"a larger one":  {ebiten.NewImageFromImage(blocks(80, 2, blue, red)), blue},
	} {
		dst := show(r, nil)
		r.DrawWith(dst, frame, Options{Scene: c.scene})
		expect(t, name, dst, 0, middleIs(c.want))
	}
}

func TestOnlyTheFirstRangeOfEachPictureDistorts(t *testing.T) {
	r, scene := shadingRenderer(t), ebiten.NewImageFromImage(blocks(64, 1, green))
	frame := frameOf(t, flat, `anime a { tex 1 size 20 distort 0.25 script { @b W1 } } anime b { tex 1 size 2 script { M20,0,0 W1 } }`, blocks(1, 1, red))
	for range 2 {
		dst := show(r, nil)
		r.DrawRangeWith(dst, frame, 0, 0, Options{Scene: scene})
		expect(t, "the first", dst, 0, middleIs(green))
		dst.Fill(blue)
		r.DrawRangeWith(dst, frame, 0, 0, Options{Scene: scene})
		r.DrawRangeWith(dst, frame, 0, 1, Options{Scene: scene})
		expect(t, "the rest", dst, 0, middleIs(blue))
	}
}

func TestSolidsKeepTheirDepthWhenTheAtlasOverflows(t *testing.T) {
	source, textures := "anime a { script { @s1 @s2 @s3 @s4 @s5 @s6 W1 } }", []image.Image{}
	// No more than four of these images fit at once. The third is the nearest.
	for i, z := range []int{0, 9, 20, 3, 19, -4} {
		source += fmt.Sprintf(` anime s%[1]d { tex %[1]d mesh "builtin:cube" size 20 solid filter nearest script { M%d,0,%d W1 } }`, i+1, 4*i-8, z)
		textures = append(textures, blocks(1400, 1, []color.RGBA{blue, blue, red, blue, green, white}[i]))
	}
	r := shadingRenderer(t)
	got := show(r, frameOf(t, flat, source, textures...))
	expect(t, "overflowed", got, 1, map[image.Point]color.RGBA{{32, 32}: {174, 0, 0, 255}, {48, 32}: {0, 174, 0, 255}, {53, 32}: {174, 174, 174, 255}})
	if r.Stats().DrawCalls < 2 {
		t.Errorf("%+v", r.Stats())
	}
}

func TestMoreSpritesThanTheTableHolds(t *testing.T) {
	sprites := make([]drawlist.Instance, mostWords/recordUnit+9)
	for i := range sprites {
		sprites[i] = spriteAt(2, 2, 0.01, neutral)
	}
	// The first table's last records have the largest addresses.
	sprites[mostWords/recordUnit-40], sprites[len(sprites)-1] = spriteAt(20, 32, 4, neutral), spriteAt(32, 32, 4, neutral)
	r := shadingRenderer(t)
	got := show(r, listOf(material.Material{Blend: material.Alpha, Shading: material.Shading{Fill: true}}, blocks(1, 1, red), 1, 0, sprites...))
	if expect(t, "both tables", got, 0, map[image.Point]color.RGBA{{20, 32}: white, {32, 32}: white}); r.Stats().DrawCalls != 2 {
		t.Errorf("%+v", r.Stats())
	}
}

func TestAMeshOfManyVertices(t *testing.T) {
	// This is a square of 300 × 300 smaller ones.
	const cells = 300
	var grid anime.Mesh
	for i := range uint32((cells + 1) * (cells + 1)) {
		x, y := i%(cells+1), i/(cells+1)
		if grid.Positions = append(grid.Positions, mgl32.Vec3{float32(x)/cells - 0.5, float32(y)/cells - 0.5}); x < cells && y < cells {
			grid.Indices = append(grid.Indices, i, i+1, i+cells+1, i+1, i+cells+2, i+cells+1)
		}
	}
	world, frame := worldOf(t, anime.Config{}, `anime a { mesh 1 size 64 amb add script { C32 W1 } }`, mgl32.Vec3{32, 32}), new(anime.Frame)
	check(t, world.BindMesh(1, &grid))
	world.Collect(frame, flat)
	expect(t, "each pixel once", show(shadingRenderer(t), frame), 1, pixelsOf(blocks(64, 1, color.RGBA{154, 184, 214, 255})))
}

func TestAnyNumbersDrawWithoutAPanic(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	odd := []float32{0, 1e-30, -1e30, float32(math.NaN()), float32(math.Inf(1))}
	forEachSwatch(t, func(r *Renderer, s *swatches.Swatch, frame *anime.Frame) error {
		contents, dst := contentsOf(frame), ebiten.NewImage(8, 8)
		for range 4 {
			in := &contents.Instances[random.IntN(len(contents.Instances))]
			*[]*float32{&in.Position[0], &in.Position[2], &in.Size[0], &in.Size[1], &contents.Camera.ViewProjection[random.IntN(16)]}[random.IntN(5)] = odd[random.IntN(len(odd))]
			r.DrawWith(dst, frame, Options{Scene: dst, Bloom: 1})
		}
		// Nothing of that is left to spoil the next picture.
		frame, err := s.Frame()
		if err != nil {
			return err
		}
		return s.Check(showSwatch(t, r, s, frame))
	})
}

func TestEveryTextureIsFreedOnceUnused(t *testing.T) {
	r, dst := shadingRenderer(t), ebiten.NewImage(64, 64)
	frame := frameOf(t, flat, `anime a { tex 1 size 9 solid glow 2 script { @b W1 } } anime b { tex 1 size 9 distort 0.1 script { W1 } }`, blocks(1, 1, red))
	r.DrawWith(dst, frame, Options{Scene: dst, Bloom: 1})
	// These are the atlas, the table, the scene, two for the depth, the glow, and the bloom's levels.
	if held := r.Stats().TextureBytes / 4; held != smallestSide*smallestSide+16*tableWidth+4*64*64+2*32*32+16*16 {
		t.Errorf("%d texels are held", held)
	}
	for range 2 * keptFor {
		r.Draw(dst, new(anime.Frame))
	}
	if stats := r.Stats(); stats != (Stats{}) {
		t.Errorf("after drawing nothing for long: %+v", stats)
	}
}
