package compile

import (
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// CheckMaterials refuses a library that has more materials than any world can play. A non-nil error is a syntax.Errors.
func CheckMaterials(animations []*syntax.Animation) error {
	var report syntax.Report
	shared := ramps{}
	materials, count, exact := map[program.MaterialKey]bool{}, 0, exactColors(animations)
	for index, a := range animations {
		drawing := program.Animation{Drawn: a.Drawn(), Material: shared.wholeMaterialOf(a), Texture: textureOf(a), Blends: reachableBlends(a)}
		drawing.Material.Twinned = exact[index]
		for _, key := range drawing.Materials {
			if !materials[key] {
				materials[key], count = true, count+key.Count()
			}
		}
		if count > material.MaxCount {
			report.Add(a.File, a.Pos, "with %s the library draws in over %d different ways: each image, rect, blend mode and look is one",
				syntax.Quote(a.Name), material.MaxCount)
			break
		}
	}
	return report.Err()
}
