package swatches

func materials() []Swatch {
	// This is white over the backdrop at the pixel 40 of slope.png or fade.png, where the value is 160.
	veiled := [3]uint8{194, 205, 216}
	const (
		half  = "V0,-64"
		slope = `mask { tex "slope.png" } `
		// After these ticks, an image that scrolls at this speed has slid a quarter of the way.
		ticks, speed = 4, "0.0625"
		inAtlas      = `tex "atlas.png" rect 16,8,16,16 size 64 `
		warm         = `gradient warm { 0:"#ff0000" 1:"#0000ff" }` + "\n"
	)
	return []Swatch{
		{Name: "fill", Source: sprite(quarters+"size 64 fill", "C128,64,0"), Want: Pixels{{10, 10}: {255, 128, 0}, {10, 50}: {255, 128, 0}}},
		{Name: "fill keeps the alpha", Source: sprite(`tex "fade.png" size 64 fill`, ""), Want: Pixels{{40, 32}: veiled}},
		{Name: "ramp", Source: warm + sprite(`tex "slope.png" size 64 ramp warm`, ""), Want: Pixels{{40, 32}: {95, 0, 160}, {0, 32}: red}},
		{Name: "ramp comes before the colour", Source: warm + sprite(`tex "slope.png" size 64 ramp warm`, "C128,128,64"), Want: Pixels{{40, 32}: {95, 0, 80}}},

		{Name: "erode", Source: sprite(`tex "fade.png" size 64 erode 0`, half), Want: Pixels{{31, 32}: behind, {40, 32}: veiled}},
		// Pixel 40 is 0.51 of the way across the band.
		{Name: "erode by a mask", Source: sprite(whiteQuad+slope+"erode 0.25", half), Want: Pixels{{31, 32}: behind, {40, 32}: {174, 189, 204}, {50, 32}: white}},
		{Name: "erode with an edge", Source: sprite(whiteQuad+slope+`erode 0.25 edge "#ff0000"`, half), Want: Pixels{{31, 32}: behind, {40, 32}: red, {50, 32}: white}},
		{Name: "erode leaves a new sprite whole", Source: sprite(whiteQuad+slope+`erode 0.25 edge "#ff0000"`, ""), Perspective: true, Want: Pixels{{0, 32}: white}},

		{Name: "times", Source: sprite(quarters+"size 64 times 2,1", ""), Want: Pixels{{8, 8}: red, {24, 8}: green, {40, 8}: red, {40, 56}: blue}},
		{Name: "scroll right", Source: sprite(quarters+"size 64 scroll "+speed+",0", ""), Ticks: ticks, Want: Pixels{{15, 8}: green, {16, 8}: red, {48, 8}: green}},
		{Name: "scroll up", Source: sprite(quarters+"size 64 scroll 0,"+speed, ""), Ticks: ticks, Want: Pixels{{8, 15}: red, {8, 16}: blue, {8, 48}: red}},
		// Pixel 16 is an eighth of a texel past the seam, so it has 5/8 of the first column and 3/8 of the last.
		{Name: "scroll keeps to its frame", Source: sprite(inAtlas+"scroll "+speed+",0", ""), Ticks: ticks, Want: Pixels{{16, 0}: {159, 96, 0}, {32, 63}: blue}},
		{
			Name: "a far image shows its mean and no seam", Source: sprite(inAtlas+"times 77,77 scroll 0.013,0.007", ""), Ticks: ticks,
			Want: Pixels{{5, 9}: grey(128), {32, 32}: grey(128), {41, 17}: grey(128)}, Slack: 2,
		},
		{Name: "scroll on a ribbon", Source: ribbon(quarters+"scroll 0,"+speed, ""), Ticks: ticks, Want: Pixels{{50, 20}: red, {38, 20}: blue, {26, 20}: blue, {14, 20}: red}},
		{Name: "a tiled ribbon with a material", Source: ribbon(`tex "quarters.png" tile 24 times 2,1`, ""), Want: Pixels{{26, 20}: red, {26, 28}: green, {38, 36}: blue}},
		{Name: "scroll on a mesh", Source: sprite(cube+quarters+"size 64 scroll "+speed+",0", ""), Ticks: ticks, Want: Pixels{{15, 8}: green, {16, 8}: red}},

		{Name: "mask", Source: sprite(whiteQuad+slope, ""), Want: Pixels{{40, 32}: veiled, {0, 32}: behind}},
		{Name: "a mask with alpha", Source: sprite(whiteQuad+`mask { tex "fade.png" }`, ""), Want: Pixels{{40, 32}: veiled}},
		{Name: "a mask scrolls", Source: sprite(whiteQuad+`mask { tex "slope.png" scroll `+speed+",0 }", ""), Ticks: ticks, Want: Pixels{{56, 32}: veiled, {16, 32}: behind}},
		// Both pixels lie between the values 160 and 164.
		{Name: "a mask repeats", Source: sprite(whiteQuad+`mask { tex "slope.png" times 2,1 }`, ""), Want: Pixels{{20, 32}: {195, 206, 217}, {52, 32}: {195, 206, 217}}},
		{Name: "warp right", Source: sprite(inAtlas+`mask { tex "right.png" warp 0.25 }`, ""), Want: Pixels{{12, 8}: red, {20, 8}: green, {63, 8}: green}},
		{Name: "warp up", Source: sprite(inAtlas+`mask { tex "up.png" warp 0.25 }`, ""), Want: Pixels{{8, 44}: red, {8, 52}: blue, {8, 0}: red}},
		{
			Name: "a mask weakens distortion", Source: sprite(`tex "right.png" size 64 distort 0.25 `+slope, ""),
			Want: Pixels{{49, 32}: white, {46, 32}: behind},
		},

		// At pixel 47 the sphere faces the eye by 0.875, and both of its faces add their light.
		{Name: "rim", Source: sprite(sphere+"size 64 amb add rim 1", "C64"), Want: Pixels{{47, 32}: {122, 152, 182}, {32, 32}: behind}, Slack: 2},
		{Name: "a negative rim", Source: sprite(sphere+"size 64 amb add rim -2", "C32"), Want: Pixels{{47, 32}: {188, 218, 248}}, Slack: 2},

		{Name: "an unbound shader", Source: sprite(quarters+"size 64 shader 1", ""), Want: Pixels{{8, 8}: red}},
		// The pixel's u is 0.25, the age is 4, and its y in the game's world is 8.5.
		{
			Name: "a game's shader", Source: sprite(quarters+"size 62 shader 1", "C64"), Ticks: ticks,
			GLSL: "vec4 shade(vec4 color, vec2 uv, float age, vec3 position) { return vec4(color.r + uv.x, age / 10.0, position.y / 17.0, color.a); }",
			Kage: "func shade(color vec4, uv vec2, age float, position vec3) vec4 { return vec4(color.r+uv.x, age/10, position.y/17, color.a) }",
			Want: Pixels{{16, 8}: {191, 102, 128}},
		},
	}
}
