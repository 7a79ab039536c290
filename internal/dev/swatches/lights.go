package swatches

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

func lights() []Swatch {
	sunFrom := func(x, y, z float32) *anime.Lighting {
		return &anime.Lighting{Ambient: mgl32.Vec3{0.25, 0.25, 0.25}, Sun: mgl32.Vec3{0.5, 0.5, 0.5}, SunDirection: mgl32.Vec3{x, y, z}}
	}
	// 15.5 pixels from the middle, a ball that fills the picture leans 0.484 toward the sun, and takes 0.742 of it. Opposite, it takes 0.258.
	sunny, shady := grey(158), grey(97)
	sideways := Pixels{{47, 32}: sunny, {16, 32}: shady}
	// The lamp is half its radius away, so 0.5625 of its light arrives.
	lamp := anime.Light{Position: mgl32.Vec3{64, 32, 0}, Radius: 64, Color: mgl32.Vec3{1, 0.5, 0}}
	dim := anime.Light{Position: lamp.Position, Radius: 64, Color: mgl32.Vec3{0.1, 0.1, 0.1}}
	far := anime.Light{Position: mgl32.Vec3{32, 32, 4000}, Radius: 8000, Color: lamp.Color}
	lamps := func(list ...anime.Light) *anime.Lighting { return &anime.Lighting{Lights: list} }
	// This takes half of a sprite at z = -10.
	fog, inFog := &anime.Lighting{FogColor: mgl32.Vec3{1, 0, 0}, FogStart: 5, FogEnd: 15}, "M0,0,-10 "
	pink, nan := [3]uint8{255, 128, 128}, float32(math.NaN())
	return []Swatch{
		{Name: "lit", Source: sprite(whiteQuad+"lit 1", ""), Lighting: sunFrom(1, 0, 0), Want: sideways},
		{Name: "lit from above", Source: sprite(whiteQuad+"lit 1", ""), Lighting: sunFrom(0, -1, 0), Want: Pixels{{32, 16}: sunny, {32, 47}: shady}},
		{Name: "lit in part", Source: sprite(whiteQuad+"lit 0.5", ""), Lighting: sunFrom(1, 0, 0), Want: Pixels{{47, 32}: grey(207)}},
		{Name: "lit with no light", Source: sprite(whiteQuad+"lit 1", ""), Want: middle(white)},
		{Name: "unlit", Source: sprite(whiteQuad, ""), Lighting: sunFrom(1, 0, 0), Want: middle(white)},
		{Name: "lit, turned and mirrored", Source: sprite(whiteQuad+"lit 1", "R-125 Z-128,0"), Lighting: sunFrom(1, 0, 0), Want: sideways},
		{Name: "lit and upside down", Source: sprite(whiteQuad+"lit 1", "R70 Z0,-128"), Lighting: sunFrom(1, 0, 0), Perspective: true, Want: sideways},
		{Name: "lit on the ground", Source: sprite(whiteQuad+"lit 1 facing ground", "R40"), Tilt: 1, Lighting: sunFrom(1, 0, 0), Want: sideways},
		// 7.5 pixels from its centre line, the ribbon leans by 0.469.
		{Name: "a lit ribbon", Source: ribbon(`tex "white.png" lit 1`, ""), Lighting: sunFrom(0, -1, 0), Want: Pixels{{32, 24}: grey(157), {32, 39}: grey(98)}},
		{Name: "a lit mesh", Source: sprite(sphere+"size 64 lit 1", ""), Lighting: sunFrom(1, 0, 0), Want: sideways, Slack: 2},
		// A face that is side-on takes a half, squared.
		{Name: "a solid in the scene's light", Source: sprite(cube+"size 32 solid", ""), Lighting: sunFrom(1, 0, 0), Want: middle(grey(96))},

		{Name: "a lamp", Source: sprite(whiteQuad+"lit 1", ""), Lighting: lamps(lamp), Want: Pixels{{47, 32}: {106, 53, 0}, {16, 32}: {37, 18, 0}}},
		{Name: "eight lamps of nine", Source: sprite(whiteQuad+"lit 1", ""), Lighting: lamps(slices.Repeat([]anime.Light{dim}, 9)...), Want: Pixels{{47, 32}: grey(85)}},
		// The ribbon is side-on to the lamp. At x = 50 the lamp is 14 away, and 0.907 of its light arrives.
		{Name: "a lamp on a ribbon", Source: ribbon(`tex "white.png" lit 1`, ""), Lighting: lamps(lamp), Want: Pixels{{32, 32}: {73, 37, 0}, {50, 32}: {116, 58, 0}}},
		{Name: "a lamp on a mesh", Source: sprite(cube+"size 32 solid", ""), Lighting: lamps(far), Want: middle([3]uint8{144, 72, 0})},

		{Name: "fog", Source: sprite(whiteQuad, inFog), Lighting: fog, Want: middle(pink)},
		{Name: "fog on a material", Source: sprite(whiteQuad+"fill", inFog), Lighting: fog, Want: middle(pink)},
		{Name: "fog in part", Source: sprite(whiteQuad+"fog 0.5", inFog), Lighting: fog, Want: middle([3]uint8{255, 191, 191})},
		{Name: "fog fades what adds", Source: sprite(whiteQuad+"amb add", inFog+"C64"), Lighting: fog, Want: middle([3]uint8{154, 184, 214})},
		{Name: "fog fades what subtracts", Source: sprite(whiteQuad+"amb sub", inFog+"C64"), Lighting: fog, Want: middle([3]uint8{26, 56, 86})},
		{Name: "fog fades what multiplies", Source: sprite(whiteQuad+"amb multiply", inFog+"C0"), Lighting: fog, Want: middle([3]uint8{45, 60, 75})},
		{Name: "fog on a solid", Source: sprite(cube+"size 20 solid", "M0,0,-20"), Lighting: fog, Want: middle([3]uint8{215, 87, 87})},
		// Row 41 is 9.5 nearer than the middle, which is 19.5 away.
		{Name: "fog along the ground", Source: sprite(whiteQuad+"facing ground", "M0,-19.5,-19.5"), Tilt: 1, Lighting: fog, Want: Pixels{{32, 41}: pink, {32, 20}: red, {32, 50}: white}},
		// 1 − 1/e is 0.632.
		{Name: "dense fog", Source: sprite(whiteQuad, inFog), Lighting: &anime.Lighting{FogColor: fog.FogColor, FogDensity: 0.1}, Want: middle([3]uint8{255, 94, 94})},
		// Pixel 56 is 40.3 from the eye.
		{
			Name: "fog in perspective", Source: sprite(whiteQuad, ""), Perspective: true, Lighting: &anime.Lighting{FogColor: fog.FogColor, FogEnd: 64},
			Want: Pixels{{32, 32}: pink, {56, 32}: {255, 94, 94}},
		},
		{
			Name: "NaN in the lighting", Source: sprite(whiteQuad+"lit 1", ""), Want: middle([3]uint8{128, 0, 128}),
			Lighting: &anime.Lighting{
				Ambient: mgl32.Vec3{0.5, nan, 0.5}, SunDirection: mgl32.Vec3{nan}, FogStart: nan, FogDensity: nan,
				Lights: []anime.Light{{Position: mgl32.Vec3{nan}, Radius: nan, Color: lamp.Color}},
			},
		},
	}
}

// crowds returns swatches that mix features at odd angles. They are only for comparing.
func crowds() []Swatch {
	scene := &anime.Lighting{
		Ambient: mgl32.Vec3{0.2, 0.25, 0.35}, Sun: mgl32.Vec3{0.7, 0.6, 0.4}, SunDirection: mgl32.Vec3{1, -2, 1},
		Lights:   []anime.Light{{Position: mgl32.Vec3{20, 50, 20}, Radius: 60, Color: mgl32.Vec3{0.9, 0.3, 0.1}}},
		FogColor: mgl32.Vec3{0.6, 0.7, 0.7}, FogDensity: 0.01,
	}
	several := func(fields, opening string) string {
		return "anime all { script { @a,9 W99 } }\n" + sprite(fields, "O8..18 R0..360 "+opening)
	}
	list := []Swatch{
		{Name: "lit smoke", Source: several(`tex "builtin:smoke" texdev 8,4 size 24 lit 1`, "Ar")},
		{Name: "eroding smoke", Source: several(`tex "builtin:smoke" texdev 8,4 size 24 erode 0.3 edge "#ff8020" facing tumble`, "Ar V0,-70..-20")},
		{Name: "rubble", Source: several(`mesh "builtin:rock" size 14 solid facing tumble`, "C90..128,80..128,60..128")},
		{Name: "a shield", Source: sprite(sphere+`tex "builtin:glow" size 40 facing tumble rim 1.5 times 3,2 scroll 0.01,0.02 amb screen`, "R50")},
		{Name: "funnels", Source: several(`mesh "builtin:cone" tex "builtin:band" size 14,22 lit 0.7 facing tumble mask { tex "slope.png" scroll 0.03,0 }`, "")},
		{
			Name: "a curling ribbon",
			Source: "anime path { script { P18,-12,0 (12 @a Y25 M0,2,0 W1) W99 } }\n" +
				`anime a { tex "builtin:band" facing ribbon size 12 lit 1 tile 20 scroll 0,0.05 script { (99 Z-0.5 V0,-4 W1) } }`,
		},
	}
	for i := range list {
		list[i].Ticks, list[i].Perspective, list[i].Lighting = 12, true, scene
	}
	return list
}
