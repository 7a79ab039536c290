package kernel

import (
	"maps"
	"slices"
	"testing"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/dev/emulated"
)

// BenchmarkInstructions is for scripts/count-arm64. It gives each kernel a full block, with a paged operand.
func BenchmarkInstructions(b *testing.B) {
	const rows = ecs.ColumnRows - Group
	counter := emulated.NewCounter(b)
	for _, name := range slices.Sorted(maps.Keys(twins)) {
		b.Run(name, func(b *testing.B) {
			count := counter.Least(func() func() {
				native, _ := twins[name](rows, newInputs(1, rows))
				return native
			})
			b.ReportMetric(float64(count)/rows, "instructions/sprite")
		})
	}
}
