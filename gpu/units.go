package gpu

import "github.com/anime/anime/internal/render/shaders"

// The texture units that the shaders read.
const (
	atlasUnit = iota
	instancesUnit
	materialsUnit
	outlinesUnit
	planesUnit
	stylesUnit
	knotsUnit
	scalesUnit
	depthUnit
	sceneUnit
	shadingsUnit
	agesUnit
	lampsUnit
	masksUnit
	rampsUnit
	unitCount

	// The plain shaders read only the units before stylesUnit. Only soft and distorting sprites need the three from scalesUnit on.
	plainUnits, styledUnits, backdropUnits = stylesUnit, scalesUnit, shadingsUnit
)

var samplerNames = [unitCount]string{
	"atlas", "instances", "materials", "outlines", "planes", "styles", "knots", "scales", "depth", "scene", "shadings", "ages", "lamps", "masks", "ramps",
}

// A unitSet has a bit for each texture unit. Saving and restoring a unit takes several calls, so a draw borrows only those that it reads.
type unitSet uint16

// hostUnits are the units of the game's own textures.
const hostUnits unitSet = 1<<depthUnit | 1<<sceneUnit

func firstUnits(count int) unitSet { return 1<<count - 1 }

// shadingUnits returns the units from shadingsUnit on that programs with some features read.
func shadingUnits(features shaders.Features) unitSet {
	return unitSet(boolean(features.ReadsShadings())<<shadingsUnit | boolean(features&(shaders.Tiling|shaders.Custom) != 0)<<agesUnit |
		boolean(features&shaders.Lit != 0)<<lampsUnit | boolean(features&shaders.Mask != 0)<<masksUnit | boolean(features&shaders.Ramp != 0)<<rampsUnit)
}

func (s unitSet) has(unit uint32) bool { return s>>unit&1 != 0 }

func (s unitSet) all(yield func(unit uint32) bool) {
	for unit := range uint32(unitCount) {
		if s.has(unit) && !yield(unit) {
			return
		}
	}
}
