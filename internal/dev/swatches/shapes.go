package swatches

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

// sprite returns the source of one sprite that stays as its opening commands leave it.
func sprite(fields, opening string) string {
	return "anime a { " + fields + " script { " + opening + " W99 } }\n"
}

// sprites returns the source of two sprites, of which the second is the younger.
func sprites(fields, opening, secondFields, secondOpening string) string {
	return "anime both { script { @a @b W99 } }\n" + sprite(fields, opening) + "anime b { " + secondFields + " script { " + secondOpening + " W99 } }\n"
}

// ribbon returns the source of a level ribbon, 32 wide, whose oldest end is at x = 8 and whose newest is at 56. Its image's left is on top.
func ribbon(fields, opening string) string {
	return "anime path { script { M-24,0,0 @a M24,0,0 @a M24,0,0 @a W99 } }\n" + sprite("facing ribbon size 32 "+fields, opening)
}

const (
	whiteQuad = `tex "white.png" size 64 `
	quarters  = `tex "quarters.png" filter nearest `
	packed    = `tex "atlas.png" sheet "sheet.json" size 64 `
	cube      = `mesh "builtin:cube" `
	sphere    = `mesh "builtin:sphere" `
	ring      = `mesh "builtin:ring" `
)

func middle(want [3]uint8) Pixels { return Pixels{{32, 32}: want} }

func blends() (list []Swatch) {
	// F is 0.5, 0.25 and 0.125, and α is 0.5.
	for _, b := range []struct {
		name string
		want [3]uint8
	}{
		{"alpha", [3]uint8{109, 92, 91}}, {"half", [3]uint8{99, 106, 120}}, {"add", [3]uint8{154, 152, 166}}, {"sub", [3]uint8{26, 88, 134}},
		{"quarter", [3]uint8{106, 128, 154}}, {"screen", [3]uint8{131, 137, 157}}, {"multiply", [3]uint8{68, 75, 84}},
	} {
		list = append(list,
			Swatch{Name: b.name, Source: sprite(whiteQuad+"amb "+b.name, "C64,32,16,64"), Want: middle(b.want)},
			Swatch{Name: b.name + " with a material", Source: sprite(whiteQuad+"fill amb "+b.name, "C64,32,16,64"), Want: middle(b.want)})
	}
	const hex = `color "#1f81c9"`
	exact := middle([3]uint8{0x1f, 0x81, 0xc9})
	return append(list,
		Swatch{Name: "a hex colour", Source: sprite(whiteQuad, hex), Want: exact, Exact: true},
		Swatch{Name: "a hex colour in perspective", Source: sprite(whiteQuad, hex), Perspective: true, Want: exact, Exact: true},
		Swatch{Name: "a hex colour with a material", Source: sprite(quarters+"size 64 fill", hex), Want: exact, Exact: true},
		Swatch{Name: "a hex colour on a ribbon", Source: ribbon(`tex "white.png"`, hex), Want: exact, Exact: true},
		Swatch{Name: "a hex colour on a mesh", Source: sprite(cube+"size 32", hex), Want: exact, Exact: true},
		Swatch{Name: "glow", Source: sprite(whiteQuad+"glow 3", "C10,30,50"), Want: middle([3]uint8{60, 179, 255})},
	)
}

func shapes() []Swatch {
	return []Swatch{
		{Name: "a turned quad", Source: sprite(quarters+"size 40", "R90"), Want: Pixels{{20, 20}: green, {44, 20}: white, {20, 44}: red, {8, 8}: behind}},
		{Name: "pivot", Source: sprite(quarters+"size 20 pivot 1,-1", ""), Want: Pixels{{14, 14}: red, {30, 30}: white, {34, 30}: behind}},
		{Name: "rect", Source: sprite(`tex "atlas.png" rect 16,8,16,16 size 64`, ""), Want: Pixels{{0, 0}: red, {63, 0}: green, {0, 63}: blue}},
		{Name: "a trimmed frame", Source: sprite(packed, ""), Want: Pixels{{0, 63}: red, {63, 63}: green, {8, 8}: behind}},
		{Name: "a rotated frame", Source: sprite(packed, "A1"), Want: Pixels{{0, 0}: green, {0, 63}: red, {50, 8}: behind}},
		{Name: "a rotated frame repeats", Source: sprite(packed+"times 2,1", "A1"), Want: Pixels{{8, 8}: green, {24, 8}: behind, {40, 56}: red}},
		{
			Name: "crossfade", Source: `anime a { ` + quarters + `texdev 2,2 size 64 crossfade script { (9 W4 An) } }`, Ticks: 3,
			Want: middle([3]uint8{128, 128, 0}),
		},
		{
			Name: "crossfade with a material", Source: `anime a { ` + quarters + `texdev 2,2 size 64 crossfade fog 0 script { (9 W4 An) } }`, Ticks: 3,
			Want: middle([3]uint8{128, 128, 0}),
		},
		// The ground is 16 below the eye. Row 60 sees it 18 away, row 40 sees it 60 away, and row 35 looks past its far edge.
		{
			Name: "a quad that passes the eye", Source: sprite(quarters+"size 200 facing ground", "M0,-16,0"), Perspective: true,
			Want: Pixels{{10, 60}: blue, {54, 60}: white, {10, 40}: red, {54, 40}: green, {10, 35}: behind},
		},
		{
			Name: "a quad with a material that passes the eye", Source: sprite(quarters+"size 200 facing ground times 1,2", "M0,-16,0"), Perspective: true,
			Want: Pixels{{10, 60}: red, {54, 60}: green, {10, 40}: blue, {54, 40}: white, {10, 35}: behind},
		},
		{Name: "a ribbon", Source: ribbon(quarters, ""), Want: Pixels{{50, 20}: red, {50, 44}: green, {14, 20}: blue, {14, 44}: white, {4, 32}: behind}},
		// Pixel 31 is a third of a texel before the seam, so it has 5/6 of the image's first row and 1/6 of its last.
		{Name: "a tiled ribbon", Source: ribbon(`tex "quarters.png" tile 24`, ""), Want: Pixels{{26, 20}: red, {38, 20}: blue, {31, 24}: {213, 0, 42}, {32, 24}: {42, 0, 213}}, Slack: 3},
		{
			Name:   "a ribbon that passes the eye",
			Source: "anime path { script { M0,-8,-64 @a M0,0,128 @a W99 } }\n" + sprite(`tex "white.png" facing ribbon size 8`, ""), Perspective: true,
			Want: Pixels{{32, 60}: white, {32, 30}: behind},
		},
		// Both faces are drawn, so a quarter of the backdrop is left.
		{Name: "a blended mesh", Source: sprite(cube+"size 32", "V0,-64"), Want: Pixels{{32, 32}: {214, 221, 229}, {14, 32}: behind}},
		// The fog makes the back face red, and leaves the front one white.
		{
			Name: "a mesh's back faces come first", Source: sprite(cube+"size 32", "M0,0,-16 V0,-64"),
			Lighting: &anime.Lighting{FogColor: mgl32.Vec3{1, 0, 0}, FogEnd: 32}, Want: middle([3]uint8{214, 158, 165}),
		},
		{
			Name: "a mesh among quads", Source: sprites(cube+"size 20", "C128,0,0", `tex "white.png" size 40,8`, "M0,0,-30"),
			Want: Pixels{{32, 32}: red, {15, 32}: white},
		},
		{Name: "a quad before a mesh", Source: sprites(`tex "white.png" size 40,8`, "M0,0,30", cube+"size 20", "C128,0,0"), Want: Pixels{{32, 32}: white, {32, 24}: red}},
		{
			Name: "a mesh in perspective", Source: sprite(cube+quarters+"size 24", "R30 M0,-4,0"), Perspective: true,
			Want: Pixels{{18, 26}: red, {4, 32}: behind},
		},
		{Name: "the eye inside a mesh", Source: sprite(cube+"size 100 amb add", "R20 C32"), Perspective: true, Want: Pixels{{30, 30}: {154, 184, 214}, {2, 2}: {154, 184, 214}}},
		{Name: "a ring", Source: sprite(ring+"size 60,10", ""), Tilt: 1, Want: Pixels{{57, 32}: white, {32, 6}: white, {49, 32}: behind, {2, 2}: behind}},
		// The shift is a quarter of the height, or 16 pixels.
		{Name: "distortion", Source: sprite(`tex "right.png" size 32 distort 0.25`, ""), Want: Pixels{{45, 32}: white, {43, 32}: behind, {45, 10}: behind}},
		{
			Name: "distortion comes first", Source: sprites(`tex "white.png" size 64,8`, "C128,0,0", `tex "right.png" size 32 distort 0.25`, ""),
			Want: Pixels{{45, 32}: red, {45, 20}: white},
		},
		{Name: "distortion fades by shifting less", Source: sprite(`tex "right.png" size 56 distort 0.25`, "V0,-64"), Want: Pixels{{52, 32}: white, {51, 32}: behind}},
		{Name: "a distorting ribbon", Source: ribbon(`tex "right.png" distort 0.25`, ""), Want: Pixels{{45, 32}: white, {43, 32}: behind, {45, 10}: behind}},
		{Name: "a distorting mesh", Source: sprite(ring+`tex "right.png" size 56,10 distort 0.25`, ""), Tilt: 1, Want: Pixels{{55, 32}: white, {46, 32}: behind}},
	}
}

func solids() []Swatch {
	// A face toward the eye takes 0.3 + 0.7 × 0.74² of the solids' own light.
	lit, darkRed := grey(174), [3]uint8{174, 0, 0}
	return []Swatch{
		{Name: "a solid mesh", Source: sprite(cube+"size 32 solid", ""), Want: Pixels{{32, 32}: lit, {14, 32}: behind}},
		{Name: "a solid quad is cut out", Source: sprite(`tex "fade.png" size 64 solid`, ""), Want: Pixels{{31, 32}: behind, {32, 32}: lit}},
		{Name: "a solid ribbon", Source: ribbon(`tex "white.png" solid`, ""), Want: Pixels{{32, 32}: lit, {32, 10}: behind}},
		// At z = 16, the sphere's radius is 12.
		{
			Name: "a quad cuts into a solid", Source: sprites(sphere+"size 40 solid", "", whiteQuad, "M0,0,16 C128,0,0"),
			Want: Pixels{{31, 32}: grey(171), {46, 32}: red}, Slack: 3,
		},
		{
			Name: "a quad cuts into a solid in perspective", Source: sprites(cube+"size 16 solid", "", `tex "white.png" size 60 facing ground`, "M0,-4,0 C128,0,0"),
			Perspective: true, Want: Pixels{{32, 34}: lit, {32, 40}: red, {12, 36}: red},
		},
		// The white cube is turned so that only its near edge, 17 from its middle, stands out of the red one.
		{
			Name: "solids cut into each other", Source: sprites(cube+"size 24,40 solid", "R45", cube+"size 28,20 solid", "C128,0,0"),
			Want: Pixels{{26, 32}: darkRed, {38, 32}: darkRed, {31, 32}: grey(129)},
		},
		{
			Name: "a solid hides a higher layer", Source: sprites(cube+"size 20 solid", "", whiteQuad+"layer 1", "M0,0,-30 C128,0,0"),
			Want: Pixels{{32, 32}: lit, {10, 32}: red},
		},
		{
			Name: "a quad at a solid's own depth shows", Source: sprites(`tex "white.png" size 20`, "C128,0,0", whiteQuad+"solid", ""), Perspective: true,
			Want: Pixels{{32, 32}: red, {10, 32}: lit},
		},
	}
}
