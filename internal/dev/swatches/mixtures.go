package swatches

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

// everyFeature is never played. It gives all mixtures the same shader programs, which a software driver is slow to compile.
const everyFeature = `gradient heat { 0:"#200000" 0.4:"#d03000" 1:"#ffffc0" }
anime unusedRibbon { tex "white.png" texdev 2,1 crossfade size 1 facing ribbon tile 1 glow 2 amb screen script { W1 } }
anime unusedMesh { mesh "builtin:cube" size 1 rim 1 lit 1 fill ramp heat erode 0.1 mask { tex "white.png" scroll 1,0 warp 0.1 } script { W1 } }
anime unusedSolid { tex "white.png" size 1 solid script { W1 } }
anime unusedDistortion { tex "white.png" size 1 distort 0.1 script { W1 } }
`

// Mixtures returns so many scenes, in which images, shapes, materials, matrices and views are combined at random. They are the same on every call.
func Mixtures(count int) []Swatch {
	list := make([]Swatch, count)
	for i := range list {
		list[i] = mixture(i)
	}
	return list
}

func mixture(number int) Swatch {
	random := rand.New(rand.NewPCG(uint64(number), 1))
	oneOf := func(choices ...string) string { return choices[random.IntN(len(choices))] + " " }
	maybe := func(choices ...string) string {
		if random.IntN(3) > 0 {
			return ""
		}
		return oneOf(choices...)
	}
	animation := func(name string) string {
		shape := oneOf("", "facing velocity stretch 1", "facing tumble", "facing upright", "align", "facing ribbon", "facing ribbon tile 14",
			`mesh "builtin:sphere" facing tumble`, `mesh "builtin:cone" facing tumble`, `mesh "builtin:ring" facing tumble`)
		image := oneOf(`tex "atlas.png" rect 16,8,16,16`, `tex "atlas.png" rect 16,8,16,16 texdev 2,1`, `tex "atlas.png" rect 16,8,16,16 texdev 1,2 crossfade`,
			`tex "atlas.png" sheet "sheet.json"`, `tex "atlas.png" sheet "sheet.json" crossfade`)
		fields := maybe("amb add", "amb sub", "amb half", "amb screen", "amb multiply", "amb quarter") + maybe("lit 1", "lit 0.5") + maybe("fog 0", "fog 0.5") +
			maybe("scroll 0.03,0", "scroll -0.01,0.07") + maybe("times 2,1", "times 1,2", "times -1,0.5") + maybe("erode 0.3", `erode 0.4 edge "#ff8020"`) +
			maybe(`mask { tex "slope.png" }`, `mask { tex "fade.png" scroll 0.02,0 }`, `mask { tex "quarters.png" warp 0.1 scroll 0,0.02 }`) +
			maybe("ramp heat", "fill", "fill ramp heat") + maybe("glow 2", "glow 0.5") + maybe("pivot 0.5,0") + maybe("attach") + maybe("raise 3") + maybe("layer 1")
		if strings.Contains(shape, "mesh") {
			fields += maybe("rim 1", "rim -1")
		}
		if random.IntN(8) == 0 {
			fields += "solid "
		}
		opening := maybe(`color "#1f81c9"`, `color "#e08040c0"`, "C200,100,60")
		return fmt.Sprintf("anime %s { %s%s%ssize 26,20 script { %s scatter 0..6 R0..90 repeat 9 { frame next  over 4 { V0,-4  move 1,-1,0.5 } } } }\n",
			name, shape, image, fields, opening)
	}
	return Swatch{
		Name:   fmt.Sprint("mixture ", number),
		Source: "anime path { script { move -14,-4,0  repeat 3 { emit a  move 12,5,1  wait 2 }  move -20,-14,0  emit b  move -9,20,3  emit b  wait 99 } }\n" + animation("a") + animation("b") + everyFeature,
		// A GPU may round corners to a sixteenth of a pixel, which shows where a turned image goes from one pure colour to another.
		Tolerance: 10,
		Ticks:     14, Perspective: random.IntN(2) == 0, Rewind: float32(1+random.IntN(3)) / 8,
		Matrix: [...]mgl32.Mat4{mgl32.Ident4(), mgl32.Scale3D(-1, 1, 1), mgl32.HomogRotate3DZ(2).Mul4(mgl32.Scale3D(0.8, 0.8, 0.8))}[random.IntN(3)],
		Lighting: &anime.Lighting{
			Ambient: mgl32.Vec3{0.2, 0.25, 0.35}, Sun: mgl32.Vec3{0.7, 0.6, 0.4}, SunDirection: mgl32.Vec3{1, -2, 1},
			Lights:   []anime.Light{{Position: mgl32.Vec3{20, 50, 40}, Radius: 120, Color: mgl32.Vec3{0.6, 0.3, 0.1}}},
			FogColor: mgl32.Vec3{0.6, 0.7, 0.7}, FogStart: -30, FogEnd: 120,
		},
	}
}
