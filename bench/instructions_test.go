package bench

import (
	"testing"

	"github.com/anime/anime/internal/dev/emulated"
)

// BenchmarkInstructions counts the instructions per sprite in a tick, under the emulator that
// scripts/count-arm64 starts. A tick is a Step and a Collect.
func BenchmarkInstructions(b *testing.B) {
	counter := emulated.NewCounter(b)
	tick := func(name string, start func(testing.TB) scene) {
		b.Run(name, func(b *testing.B) {
			s, instructions, sprites := start(b), uint64(0), 0
			for range 60 {
				instructions += counter.Count(func() { s.step(); s.collect() })
				sprites += s.live()
			}
			b.ReportMetric(float64(instructions)/float64(sprites), "instructions/sprite")
		})
	}
	tick("fountain", fountain(b).alone)
	tick("gallery", func(tb testing.TB) scene { return gallery(tb, 10).at(stepped).play() })
}
