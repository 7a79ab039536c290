package ebitenanime

import (
	_ "embed" // for the shaders
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/internal/asset/material"
)

var (
	//go:embed kage/sprite.kage
	spriteSource string
	//go:embed kage/plain.kage
	plainSource string
	//go:embed kage/scene.kage
	sceneSource string
	//go:embed kage/records.kage
	recordsSource string
	//go:embed kage/shade.kage
	shadeSource string
	//go:embed kage/bloom.kage
	bloomSource []byte
	//go:embed kage/copy.kage
	copySource []byte
)

// These stand in for the functions that a program leaves out.
const (
	noRecordsSource = "func shadedColor(sprite int, uv, span vec2, first, second vec3, pixel vec2, place vec4) (vec4, bool) { return vec4(0), false }\n"
	noShaderSource  = "func shade(color vec4, uv vec2, age float, position vec3) vec4 { return color }\n"
)

// A variant says what a sprite program holds. Each is compiled when it is first needed.
type variant struct {
	inPerspective bool
	// inScene adds fog and exposure, and hasRecords adds shaded sprites and the depth of solids as well.
	inScene, hasRecords bool
	// inUse is the features that those sprites may have.
	inUse features
	// lends says that plain sprites among them may show a lent image.
	lends bool
}

// tableImage returns which of a program's images is the table. Ebitengine converts every vertex into the coordinates of
// image 0, twice, if there is one. So the table is there only if the lent image's place is taken.
func (v variant) tableImage() int {
	if v.lends {
		return 0
	}
	return 2
}

// sharedConstants are the numbers that Go and Kage must agree on, by their names in Kage.
var sharedConstants = []struct {
	name  string
	value int
}{
	{"lentMark", lentMark}, {"nearestMark", nearestMark}, {"glowMark", glowMark},
	{"colorPass", colorPass}, {"coarseDepthPass", coarseDepthPass},
	{"tableWidth", tableWidth}, {"recordUnit", recordUnit}, {"recordMark", recordMark}, {"rampSize", material.RampSize}, {"brightestLamps", brightestLamps},

	{"materialWord", materialWord}, {"frameWord", frameWord}, {"nextWord", nextWord}, {"fadeAndTurnWord", fadeAndTurnWord},
	{"offsetWord", offsetWord}, {"maskOffsetWord", maskOffsetWord}, {"colorWord", colorWord}, {"ageWord", ageWord},
	{"axesWord", axesWord}, {"lampsWord", lampsWord}, {"newerLampsWord", newerLampsWord},

	{"featuresWord", featuresWord}, {"sizeWord", sizeWord}, {"lastLevelsWord", lastLevelsWord}, {"strengthsWord", strengthsWord},
	{"litAndFoggedWord", litAndFoggedWord}, {"glowWord", glowWord}, {"colorUnitWord", colorUnitWord}, {"timesWord", timesWord},
	{"maskWord", maskWord}, {"maskSizeWord", maskSizeWord}, {"maskTimesWord", maskTimesWord}, {"warpWord", warpWord}, {"rampWord", rampWord},
	{"bandWord", bandWord}, {"edgeWord", edgeWord}, {"rimWord", rimWord}, {"distortWord", distortWord},

	{"mesh", int(isMesh)}, {"ribbon", int(isRibbon)}, {"tiledRibbon", int(isTiledRibbon)}, {"solid", int(isSolid)}, {"distorts", int(distorts)},
	{"lit", int(isLit)}, {"hasAxes", int(hasAxes)}, {"crossfades", int(crossfades)}, {"tiles", int(tiles)}, {"masked", int(masked)}, {"warps", int(warps)},
	{"fills", int(fills)}, {"ramped", int(ramped)}, {"erodes", int(erodes)}, {"hasRim", int(hasRim)}, {"hasShader", int(hasShader)},
	{"hasGlow", int(hasGlow)}, {"blooms", int(blooms)},
	{"wrapsAcross", int(wrapsAcross)}, {"wrapsDown", int(wrapsDown)}, {"nearestTexel", int(nearestTexel)},
	{"maskWrapsAcross", int(maskWrapsAcross)}, {"maskWrapsDown", int(maskWrapsDown)}, {"maskNearest", int(maskNearest)},
}

// source returns the variant's Kage, all but the function shade.
func (v variant) source() string {
	var s strings.Builder
	s.WriteString("//kage:unit pixels\n\npackage main\n\n")
	fmt.Fprintf(&s, "const inPerspective = %t\nconst inScene = %t\nconst hasRecords = %t\nconst inUse = %d\n", v.inPerspective, v.inScene, v.hasRecords, v.inUse)
	for _, c := range sharedConstants {
		fmt.Fprintf(&s, "const %s = %d\n", c.name, c.value)
	}
	s.WriteString(spriteSource + plainSource + sceneSource)
	if v.hasRecords {
		fmt.Fprintf(&s, "func tableAt(at vec2) vec4 { return imageSrc%dUnsafeAt(at) }\n", v.tableImage())
		s.WriteString(recordsSource + shadeSource)
	} else {
		s.WriteString(noRecordsSource)
	}
	return s.String()
}

// programs compiles shaders, and keeps them.
type programs struct {
	// own stands for the game's shader in the programs that have none.
	own         gameShader
	bound       map[int]*gameShader
	bloom, copy *ebiten.Shader
}

func (p *programs) init() (err error) {
	p.own.source = noShaderSource
	if _, err = p.own.compile(variant{}); err != nil {
		return err
	}
	if p.bloom, err = ebiten.NewShader(bloomSource); err != nil {
		return err
	}
	p.copy, err = ebiten.NewShader(copySource)
	return err
}

// get returns a variant's program, with a shader of the game's unless that is nil.
func (p *programs) get(v variant, shader *gameShader) *ebiten.Shader {
	if shader == nil {
		shader = &p.own
	}
	program, compiled := shader.programs[v]
	if !compiled {
		// Variants differ only in what they leave out, and BindShader has compiled the fullest.
		program, _ = shader.compile(v)
	}
	return program
}
