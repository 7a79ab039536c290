package gpu

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/alloctest"
	"github.com/anime/anime/internal/dev/gltest"
	"github.com/anime/anime/internal/render/drawlist"
)

type pixels = map[image.Point]color.RGBA

func rgb(r, g, b uint8) color.RGBA { return color.RGBA{r, g, b, 255} }

func gray(level uint8) color.RGBA { return rgb(level, level, level) }

// quadWith and ribbonWith fill the front view's width with one sprite, or with a ribbon that runs up it.
func quadWith(fields, commands string) string {
	return fmt.Sprintf(`gradient heat { 0:"#0000ff" 1:"#ff0000" } anime a { size 64 %s script { %s (L W1) } }`, fields, commands)
}

func ribbonWith(fields, commands string) string {
	return fmt.Sprintf(`anime a { script { P0,-32,0 @r P0,32,0 @r W1 } } anime r { facing ribbon size 64 %s script { %s (L W1) } }`, fields, commands)
}

func under(lighting *anime.Lighting) anime.View {
	view := front
	view.Lighting = lighting
	return view
}

func (s *rig) expectFrame(t *testing.T, name string, frame *anime.Frame, tolerance int, want pixels) {
	t.Helper()
	got := s.show(frame)
	expectPixels(t, name, got, tolerance, want)
	expectPixels(t, name+" in software", inSoftware(frame, got.Rect), tolerance, want)
}

func TestEachKindOfShading(t *testing.T) {
	const plainWhite, corners = `tex "white.png" `, `tex "corners.png" filter nearest `
	var (
		one     = mgl32.Vec3{1, 1, 1}
		ambient = &anime.Lighting{Ambient: mgl32.Vec3{0.2, 0.4, 0.6}}
		sunny   = &anime.Lighting{Sun: one, SunDirection: mgl32.Vec3{5, 0, 0}}
		foggy   = &anime.Lighting{FogColor: mgl32.Vec3{0, 0, 1}, FogStart: 5, FogEnd: 85}
		centre  = image.Pt(32, 32)
		// These pixels are 15.5/32 of the way to the edge, so they take (1 ± 0.484)/2 of a light from the right.
		sides = pixels{{47, 32}: gray(189), {16, 32}: gray(66)}
	)
	lamp := func(x, y, z float32) *anime.Lighting {
		return &anime.Lighting{Lights: []anime.Light{{Position: mgl32.Vec3{x, y, z}, Radius: 20, Color: mgl32.Vec3{1, 0.5, 0}}}}
	}
	s := newRig(t, 64, 64)
	for _, c := range []struct {
		name, source string
		lighting     *anime.Lighting
		want         pixels
	}{
		{"lit", quadWith(plainWhite+"lit 1", ""), ambient, pixels{centre: rgb(51, 102, 153)}},
		{"half lit", quadWith(plainWhite+"lit 0.5", ""), ambient, pixels{centre: rgb(153, 179, 204)}},
		{"unlit", quadWith(plainWhite, ""), ambient, pixels{centre: white}},
		{"lit with no light", quadWith(plainWhite+"lit 1", ""), &anime.Lighting{}, pixels{centre: white}},
		{"a ball", quadWith(plainWhite+"lit 1", ""), sunny, sides},
		{"a ball, turned and mirrored", quadWith(plainWhite+"lit 1", "R90 Z-128,0"), sunny, sides},
		{"a lit ribbon", ribbonWith(plainWhite+"lit 1", ""), sunny, sides},
		{"a lit mesh", quadWith(`mesh "builtin:sphere" lit 1`, ""), sunny, sides},
		// 0.2 + 0.8 × ((1 + 0.6)/2)²
		{"solid", quadWith(plainWhite+"solid", ""), &anime.Lighting{Ambient: one.Mul(0.2), Sun: one.Mul(0.8), SunDirection: mgl32.Vec3{0, 4, 3}}, pixels{centre: gray(182)}},
		// (1 − 0.5²)² is 0.5625.
		{"a lamp in front", quadWith(plainWhite+"lit 1", ""), lamp(0, 0, 10), pixels{centre: rgb(143, 72, 0)}},
		{"a lamp on a solid", quadWith(plainWhite+"solid", ""), lamp(0, 0, 10), pixels{centre: rgb(143, 72, 0)}},
		{"a lamp below", quadWith(plainWhite+"lit 1", ""), lamp(0, -10, 0), pixels{{32, 47}: rgb(106, 53, 0), {32, 16}: rgb(37, 18, 0)}},
		{"a lamp out of reach", quadWith(plainWhite+"lit 1", ""), lamp(15, 15, 0), pixels{centre: gray(0)}},

		{"fog", quadWith(plainWhite, "P0,0,-25"), foggy, pixels{centre: rgb(191, 191, 255)}},
		{"fog on a solid", quadWith(plainWhite+"solid", "P0,0,-25"), &anime.Lighting{Ambient: one, FogEnd: 100}, pixels{centre: gray(191)}},
		{"fog 0.5", quadWith(plainWhite+"fog 0.5", "P0,0,-25"), foggy, pixels{centre: rgb(223, 223, 255)}},
		{"fog 0", quadWith(plainWhite+"fog 0", "P0,0,-25"), foggy, pixels{centre: white}},
		{"dense fog", quadWith(plainWhite, "P0,0,-50"), &anime.Lighting{FogDensity: math.Ln2 / 25, FogEnd: 1}, pixels{centre: gray(64)}},
		{"add in fog", quadWith(`tex "grey.png" amb add`, "P0,0,-25"), foggy, pixels{centre: rgb(90+96, 120+96, 150+96)}},
		{"sub in fog", quadWith(`tex "grey.png" amb sub`, "P0,0,-25"), foggy, pixels{centre: rgb(0, 120-96, 150-96)}},
		{"multiply in fog", quadWith(`tex "grey.png" amb multiply`, "P0,0,-25"), foggy, pixels{centre: rgb(56, 75, 94)}},
		{"screen", quadWith(`tex "grey.png" amb screen`, ""), nil, pixels{centre: rgb(173, 188, 203)}},
		{"a glowing screen", quadWith(`tex "grey.png" amb screen glow 9`, ""), nil, pixels{centre: white}},
		{"multiply", quadWith(`tex "grey.png" amb multiply`, ""), nil, pixels{centre: rgb(45, 60, 75)}},
		{"blend multiply", quadWith(`tex "grey.png"`, "blend multiply"), nil, pixels{centre: rgb(45, 60, 75)}},

		// The third column is halfway across the band, so its alpha is 0.6 × 0.5.
		{"erode", quadWith(`tex "veil.png" erode 0.2`, "C128,64"), nil, pixels{{24, 32}: backdrop, {40, 32}: rgb(140, 161, 182), {56, 32}: rgb(222, 228, 234)}},
		{"an edge", quadWith(plainWhite+`erode 0.2 edge "#ff8000" mask { tex "stairs.png" }`, "C128,64"), nil, pixels{{24, 32}: backdrop, {40, 32}: rgb(255, 128, 0), {56, 32}: white}},
		{"a black sprite's edge", quadWith(plainWhite+`amb add erode 0.2 edge "#400000" mask { tex "stairs.png" }`, "C0,64"), nil, pixels{{40, 32}: rgb(154, 120, 150), {56, 32}: backdrop}},
		{"not yet eroded", quadWith(plainWhite+`erode 0.5 edge "#ff8000" mask { tex "stairs.png" }`, ""), nil, pixels{{8, 32}: white}},
		{"a mask", quadWith(plainWhite+`mask { tex "stairs.png" }`, ""), nil, pixels{{8, 32}: rgb(123, 147, 171), {56, 32}: rgb(222, 228, 234)}},
		{"a mask too large to share", quadWith(plainWhite+`mask { tex "wide.png" }`, ""), nil, pixels{{8, 32}: rgb(123, 147, 171), {56, 32}: rgb(222, 228, 234)}},
		{"a sliding mask", quadWith(plainWhite+`mask { tex "veil.png" scroll 0.25,0 }`, ""), nil, pixels{{8, 32}: rgb(222, 228, 234), {24, 32}: rgb(123, 147, 171)}},
		{"warp right", quadWith(corners+`mask { tex "right.png" warp 0.25 }`, ""), nil, pixels{{8, 8}: red, {24, 8}: green, {62, 8}: green}},
		{"warp up", quadWith(corners+`mask { tex "up.png" warp 0.25 }`, ""), nil, pixels{{8, 40}: red, {8, 56}: blue}},

		{"scroll right", quadWith(corners+"scroll 0.25,0", ""), nil, pixels{{8, 8}: green, {24, 8}: red, {40, 8}: red, {56, 8}: green}},
		{"scroll up", quadWith(corners+"scroll 0,15/s", ""), nil, pixels{{8, 8}: red, {8, 24}: blue, {8, 56}: red}},
		{"scroll on a ribbon", ribbonWith(corners+"scroll 0,0.25", ""), nil, pixels{{8, 8}: red, {8, 24}: blue, {8, 56}: red}},
		{"scroll on a mesh", quadWith(corners+`mesh "builtin:cube" scroll -0.25,0`, ""), nil, pixels{{8, 8}: red, {24, 8}: green, {56, 8}: red}},
		{"times", quadWith(corners+"times 2,1", ""), nil, pixels{{8, 8}: red, {24, 8}: green, {40, 8}: red, {56, 56}: white}},
		// The pixels beside the seam are an eighth of a texel from it.
		{"the seam", quadWith(`tex "corners.png" scroll 0.5,0`, ""), nil, pixels{{31, 8}: rgb(96, 159, 0), {32, 8}: rgb(159, 96, 0)}},

		{"ramp", quadWith(`tex "stairs.png" ramp heat`, "C128,128,64"), nil, pixels{{8, 32}: rgb(51, 0, 102), {56, 32}: rgb(204, 0, 26)}},
		{"a ramp of a large image", quadWith(`tex "wide.png" ramp heat`, ""), nil, pixels{{8, 32}: rgb(51, 0, 204)}},
		{"fill", quadWith(`tex "tan.png" fill`, "C128,128,0"), nil, pixels{centre: rgb(189, 201, 60)}},
		// At 0.797 of the radius, facing is 0.604. Each of the two sides adds 100 × 0.396², or 100 × 0.604.
		{"rim", quadWith(`mesh "builtin:sphere" amb add rim 2`, "C50"), nil, pixels{centre: backdrop, {57, 32}: rgb(90+31, 120+31, 150+31)}},
		{"a soft outline", quadWith(`mesh "builtin:sphere" amb add rim -1`, "C25"), nil, pixels{centre: rgb(190, 220, 250), {57, 32}: rgb(150, 180, 210)}},
	} {
		s.expectFrame(t, c.name, collect(start(t, c.source, anime.SpawnOptions{}), under(c.lighting)), 1, c.want)
	}
}

func TestARingSpreadsWithoutThickening(t *testing.T) {
	s, above := newRig(t, 64, 64), anime.View{View: mgl32.HomogRotate3DX(math.Pi / 2), Projection: front.Projection}
	for _, radius := range []int{15, 30} {
		world := start(t, fmt.Sprintf(`anime a { mesh "builtin:ring" tex "corners.png" filter nearest size %d,8 script { W1 } }`, 2*radius), anime.SpawnOptions{})
		left := 32 - radius
		s.expectFrame(t, "ring", collect(world, above), 0, pixels{{left - 1, 32}: backdrop, {left, 32}: green, {left + 7, 32}: white, {left + 8, 32}: backdrop, {63 - left, 32}: red})
	}
}

func TestFogInPerspectiveIsByDistanceFromTheEye(t *testing.T) {
	view := anime.View{View: mgl32.Translate3D(0, 0, -20), Projection: mgl32.Perspective(math.Pi/2, 1, 1, 100), Lighting: &anime.Lighting{FogEnd: 40}}
	world := start(t, quadWith(`tex "white.png"`, ""), anime.SpawnOptions{})
	// The pixel in column 56 sees a point 15.3 to the side, which is 25.2 away.
	s := newRig(t, 64, 64)
	s.expectFrame(t, "perspective", collect(world, view), 1, pixels{{32, 32}: gray(127), {56, 32}: gray(94)})
	view.Projection = mgl32.Ortho(-32, 32, -32, 32, 1, 1000)
	s.expectFrame(t, "orthographic", collect(world, view), 1, pixels{{32, 32}: gray(127), {56, 32}: gray(127)})
}

func TestScrollingKeepsToItsFrameAtAnyDistance(t *testing.T) {
	s := newRig(t, 64, 64)
	for _, size := range []int{60, 9, 2} {
		frame := frameOf(t, fmt.Sprintf(`anime a { tex "rgb.png" texdev 3,3 size %d scroll 0.37,0.11 times 3,5
			mask { tex "builtin:noise" warp 0.7 } script { A4 W1 } }`, size))
		got := s.show(frame)
		if _, stray := where(got.Rect, func(x, y int) bool { return got.RGBAAt(x, y) != blue && got.RGBAAt(x, y) != backdrop }); stray > 0 || covered(got).Dx() != size+size%2 && covered(got).Dx() != size {
			t.Errorf("at size %d, %d pixels of %v aren't the frame's colour", size, stray, covered(got))
		}
	}
}

func TestScrollingIsAsFineAfterHours(t *testing.T) {
	s := newRig(t, 64, 64)
	frame := frameOf(t, quadWith(`tex "corners.png" scroll 0.01,-0.003`, ""))
	for _, ticks := range []drawlist.Age{0, 216_000, 10_000_000} {
		for fraction := range drawlist.Age(3) {
			contentsOf(frame).Ages[0] = ticks*drawlist.AgePerTick + 100*fraction
			if got := s.show(frame); differing(got, inSoftware(frame, got.Rect), 2) > 0 {
				t.Errorf("after %d ticks and %d/256, %d pixels differ", ticks, 100*fraction, differing(got, inSoftware(frame, got.Rect), 2))
			}
		}
	}
}

func TestTrimmingCutsNothingThatShadingShows(t *testing.T) {
	s := newRig(t, 64, 64)
	whole := s.untrimmed()
	for _, fields := range []string{"scroll 0.4,0.3", "times 3,3", `mask { tex "builtin:noise" warp 0.5 }`, "shader 1", `erode 0.1 edge "#f00" fill`, "ramp heat"} {
		frame := frameOf(t, quadWith(`tex "builtin:star" `+fields, "C128,100"))
		for _, r := range []*rig{s, whole} {
			check(t, r.renderer.BindShader(1, "vec4 shade(vec4 c, vec2 uv, float age, vec3 at) { return vec4(uv, c.a, 1); }"))
		}
		if wrong := differing(s.show(frame), whole.show(frame), 3); wrong > 2 {
			t.Errorf("%s: %d pixels differ", fields, wrong)
		}
	}
}

func TestAHexColourIsDrawnExactly(t *testing.T) {
	s := newRig(t, 64, 64)
	for level := 0; level < 256; level += 3 {
		want := rgb(uint8(level), uint8(level+1), uint8(level+2))
		commands := fmt.Sprintf(`color "#%02x%02x%02x"`, want.R, want.G, want.B)
		for _, source := range []string{quadWith(`tex "white.png"`, commands), ribbonWith(`tex "white.png"`, commands)} {
			s.expectFrame(t, commands, frameOf(t, source), 0, pixels{{32, 32}: want})
		}
		s.Clear(color.RGBA{})
		s.draw(frameOf(t, quadWith(`tex "white.png"`, fmt.Sprintf(`color "#ffffff%02x"`, uint8(level+1)))))
		if got := middle(s.Read()); level < 255 && got.A != uint8(level+1) {
			t.Errorf("an alpha of %d is drawn as %v", level+1, got)
		}
	}
}

const everyShading = `
	gradient heat { 0:"#00000000" 0.5:"#ff4000" 1:"#ffffc0" }
	anime main { script { @smoke,6 @fire,4 @plain,4 @trail W1 (L W1) } }
	anime smoke { tex "builtin:smoke" texdev 8,4 size 30 lit 1 script { Ar O25 R0..360 (L W1) } }
	anime fire { tex "builtin:glow" size 40 amb add ramp heat erode 0.2 edge "#ff8000" mask { tex "builtin:cells" scroll 0,0.02 } script { O20 color "#ffe0d0c0" (L W1) } }
	anime plain { tex "builtin:star" size 15 fill fog 0.5 script { O25 (L W1) } }
	anime trail { script { P-30,-10,-5 (L S6,2,1 @beam W1) } }
	anime beam { tex "builtin:plasma" facing ribbon tile 25 size 20 lit 0.5 scroll 0,0.03 times 2,1 mask { tex "builtin:noise" warp 0.1 } script { W99 } }`

func litScene(t *testing.T, source string, lamps int) *anime.Frame {
	world := start(t, source, anime.SpawnOptions{Seed: 3})
	for range 9 {
		world.Step()
	}
	lighting := &anime.Lighting{
		Ambient: mgl32.Vec3{0.1, 0.1, 0.2}, Sun: mgl32.Vec3{0.5, 0.4, 0.3}, SunDirection: mgl32.Vec3{1, 2, 1}, FogColor: mgl32.Vec3{0.5, 0.6, 0.7}, FogStart: 50, FogEnd: 200,
	}
	for i := range lamps {
		at := mgl32.Vec3{float32(i*37%100 - 50), float32(i*53%90 - 45), float32(i*71%80 - 40)}
		lighting.Lights = append(lighting.Lights, anime.Light{Position: at, Radius: float32(10 + i%20), Color: mgl32.Vec3{float32(i%3) / 4, 0.1, float32(i%7) / 20}})
	}
	eye := mgl32.LookAtV(mgl32.Vec3{30, 45, 70}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	return collect(world, anime.View{View: eye, Projection: mgl32.Perspective(1, 1, 1, 500), Lighting: lighting})
}

func TestShadedSpritesShareADrawCallAndMatchTheReference(t *testing.T) {
	s := newRig(t, 128, 128)
	for _, lamps := range []int{0, 20, 300} {
		frame := litScene(t, everyShading, lamps)
		got := s.show(frame)
		keep(t, fmt.Sprint("shading-", lamps), got)
		if wrong, calls := differing(got, inSoftware(frame, got.Rect), 4), s.renderer.Stats().DrawCalls; wrong > 40 || calls != 1 || covered(got).Dx() < 64 {
			t.Errorf("with %d lamps, %d pixels of %v differ, in %d draw calls", lamps, wrong, covered(got), calls)
		}
	}
}

func TestShadingNeitherNeedsNorChangesTheHostsState(t *testing.T) {
	s := newRig(t, 128, 128)
	frame := litScene(t, `anime all { script { @main @stain,3 @ghost,2 W1 } }
		anime stain { tex "builtin:disc" size 20 amb multiply script { O20 C90,30,30 W99 } }
		anime ghost { tex "builtin:disc" size 20 amb screen shader 2 script { O20 W99 } }`+everyShading, 20)
	check(t, s.renderer.BindShader(2, inverting))
	want := s.show(frame)
	if allocations := alloctest.Count(func() func() { return func() { s.draw(frame) } }); allocations != 0 {
		t.Errorf("%d allocations", allocations)
	}
	s.Clear(backdrop)
	check(t, s.renderer.Upload(frame, Options{}))
	for end := 0; end < frame.Len()+5; end += 5 {
		check(t, s.renderer.DrawUpTo(end))
	}
	if wrong := differing(s.Read(), want, 0); wrong > 0 {
		t.Errorf("in ranges, %d pixels differ", wrong)
	}
	s.Clear(backdrop)
	leaveAMess(t)
	keepsState(t, "Draw", func() { s.draw(frame) })
	if wrong := differing(s.Read(), want, 0); wrong > 0 {
		t.Errorf("in a mess, %d pixels differ", wrong)
	}
}

func TestANaNInTheLightingSpoilsNothing(t *testing.T) {
	s, world := newRig(t, 64, 64), start(t, quadWith(`tex "white.png" lit 1`, "P0,0,-25"), anime.SpawnOptions{})
	target := gltest.NewTarget(t, 64, 64, gl.RGBA16F)
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), math.MaxFloat32, 1e-42} {
		for spoilt := range 22 {
			l := anime.Lighting{Ambient: mgl32.Vec3{0.2, 0.2, 0.2}, Sun: mgl32.Vec3{0.2, 0.2, 0.2}, SunDirection: mgl32.Vec3{1, 1, 1}, FogEnd: 100}
			l.Lights = []anime.Light{{Radius: 50, Color: mgl32.Vec3{1, 1, 1}}, {Radius: 50, Color: mgl32.Vec3{1, 1, 1}}}
			numbers := []*float32{&l.FogStart, &l.FogEnd, &l.FogDensity, &l.Lights[0].Radius}
			for _, v := range []*mgl32.Vec3{&l.Ambient, &l.Sun, &l.SunDirection, &l.FogColor, &l.Lights[0].Position, &l.Lights[0].Color} {
				numbers = append(numbers, &v[0], &v[1], &v[2])
			}
			*numbers[spoilt] = bad
			target.Clear(backdrop)
			check(t, s.renderer.DrawWith(collect(world, under(&l)), Options{Linear: spoilt%2 == 0}))
			if got := target.Light(32, 32); !(got[0]+got[1]+got[2] >= 0 && got[0]+got[1]+got[2] < 1e5 && got[3] == 1) {
				t.Errorf("with %v as number %d, the pixel is %v", bad, spoilt, got)
			}
		}
	}
}

// Decoding only the colour would show the faintest of these as 39 over black, where blending sRGB values gives 5.
func TestLinearKeepsAFaintSpriteFaint(t *testing.T) {
	s := newRig(t, 64, 64)
	target := gltest.NewTarget(t, 64, 64, gl.SRGB8_ALPHA8)
	for _, c := range []struct {
		fields, commands string
		behind           color.RGBA
		tolerance        int
	}{
		{"amb add", "", gray(0), 1}, {"amb add glow 3", "", gray(0), 1}, {"amb add", "C128,60,20,12", gray(0), 1}, {"amb screen", "", gray(0), 1},
		{"amb multiply", "C20", backdrop, 7}, {"", "C128,12", gray(0), 5}, {"", "C0,12", gray(200), 2}, {"", "C64", gray(128), 1},
		{"amb add glow 2", "C128,64,26", gray(0), 1}, {"amb add glow 2", "C128,64,26,64", gray(0), 1}, {"amb add glow 6", "C20,40,128,40", gray(0), 1},
		{"amb add glow 0.5", "C128,64,26", gray(0), 1},
	} {
		frame := frameOf(t, quadWith(`tex "builtin:glow" fill `+c.fields, c.commands))
		var pictures [2]*image.RGBA
		for i := range pictures {
			target.Clear(c.behind)
			check(t, s.renderer.DrawWith(frame, Options{Linear: i == 1}))
			pictures[i] = target.Read()
		}
		if wrong := differing(pictures[0], pictures[1], c.tolerance); wrong > 0 {
			t.Errorf("%+v: %d pixels differ", c, wrong)
		}
	}
}

func TestGlowShowsTheSameColourInLinearLight(t *testing.T) {
	s := newRig(t, 64, 64)
	target := gltest.NewTarget(t, 64, 64, gl.SRGB8_ALPHA8)
	for fields, want := range map[string]color.RGBA{
		"glow 2": rgb(255, 160, 40), "glow 0.5": rgb(100, 40, 10), "glow 3 amb add": rgb(255, 240, 60), "glow 2 amb screen": rgb(255, 160, 40),
	} {
		for _, linear := range []bool{false, true} {
			target.Clear(gray(0))
			check(t, s.renderer.DrawWith(frameOf(t, quadWith(`tex "white.png" `+fields, `color "#c85014"`)), Options{Linear: linear}))
			expectPixels(t, fmt.Sprint(fields, ", linear ", linear), target.Read(), 1, pixels{{32, 32}: want})
		}
	}
}
