package compile

import (
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// CheckMaterials refuses a library that has more materials than any world can play. A non-nil error is a syntax.Errors.
func CheckMaterials(animations []*syntax.Animation) error {
	var report syntax.Report
	materials := map[program.MaterialKey]bool{}
	for _, a := range animations {
		drawing := program.Animation{Drawn: a.Drawn(), Material: materialOf(a), Texture: textureOf(a), Blends: reachableBlends(a)}
		for _, key := range drawing.Materials {
			materials[key] = true
		}
		if len(materials) > material.MaxCount {
			report.Add(a.File, a.Pos, "with %s the library draws in over %d different ways: each image, rect, blend mode and look is one",
				syntax.Quote(a.Name), material.MaxCount)
			break
		}
	}
	return report.Err()
}
