package bench

import (
	"slices"
	"testing"
	"time"

	"github.com/anime/anime"
	"github.com/anime/anime/systems"
)

// measure times whole ticks: starting effects, Step and Collect.
func measure(b *testing.B, s scene) {
	b.ReportAllocs()
	sprites := 0
	for b.Loop() {
		s.step()
		s.collect()
		sprites += s.live()
	}
	perSprite(b, b.Elapsed(), sprites)
}

func perSprite(b *testing.B, elapsed time.Duration, sprites int) {
	b.ReportMetric(float64(elapsed)/float64(sprites), "ns/sprite")
}

func compare(b *testing.B, w workload, measure func(*testing.B, scene)) {
	b.Run("engine", func(b *testing.B) { measure(b, w.inEngine(b, newWorld(1))) })
	b.Run("plain", func(b *testing.B) { measure(b, w.inPlain(b)) })
}

// BenchmarkCopy64 is the floor: copying 64 bytes for each of 100,000 sprites.
func BenchmarkCopy64(b *testing.B) {
	from, to := make([][8]uint64, 100_000), make([][8]uint64, 100_000)
	for i := range from {
		from[i][0], to[i][0] = 1, 1
	}
	for b.Loop() {
		copy(to, from)
	}
	perSprite(b, b.Elapsed(), b.N*len(from))
}

func BenchmarkFountain(b *testing.B) { compare(b, fountain(b), measure) }
func BenchmarkJitter(b *testing.B)   { compare(b, jitter(b), measure) }

func BenchmarkCrowd(b *testing.B) {
	compare(b, crowd(b), measure)
	b.Run("varied", func(b *testing.B) { measure(b, crowd(b).varied(500).inEngine(b, newWorld(1))) })
}

// BenchmarkSorted times Collect alone, on a fountain that keeps running.
func BenchmarkSorted(b *testing.B) {
	compare(b, fountain(b).with(b, "amb add", "amb alpha"), func(b *testing.B, s scene) {
		var elapsed time.Duration
		sprites := 0
		for b.Loop() {
			s.step()
			start := time.Now()
			s.collect()
			elapsed += time.Since(start)
			sprites += s.drawn()
		}
		perSprite(b, elapsed, sprites)
	})
}

func million(tb testing.TB) workload { return fountain(tb).with(tb, "@drop,1666", "@drop,16666") }

func compareWorkers(b *testing.B, w workload) {
	b.Run("one", func(b *testing.B) { measure(b, w.inEngine(b, newWorld(1))) })
	b.Run("two", func(b *testing.B) { measure(b, w.inEngine(b, newWorld(2))) })
}

func BenchmarkMillion(b *testing.B)  { compareWorkers(b, million(b)) }
func BenchmarkThousand(b *testing.B) { compareWorkers(b, fountain(b).with(b, "@drop,1666", "@drop,17")) }

// drained returns a world in which a million sprites have lived and died.
func drained(tb testing.TB) *anime.World {
	world := newWorld(1)
	handle := world.Spawn(million(tb).effects(tb)[0], anime.SpawnOptions{})
	for range 60 {
		world.Step()
	}
	for handle.Stop(); handle.Alive(); {
		world.Step()
	}
	return world
}

func BenchmarkEmpty(b *testing.B) {
	idle := func(b *testing.B, world *anime.World) {
		var frame anime.Frame
		for b.Loop() {
			world.Step()
			world.Collect(&frame, view)
		}
	}
	b.Run("new", func(b *testing.B) { idle(b, newWorld(1)) })
	b.Run("drained", func(b *testing.B) { idle(b, drained(b)) })
}

// BenchmarkEvenness reports the slowest tick of a steady fountain against the median,
// and the slowest while a world grows to a million against its steady median.
func BenchmarkEvenness(b *testing.B) {
	timeTicks := func(ticks int, tick func()) []time.Duration {
		times := make([]time.Duration, ticks)
		for i := range times {
			start := time.Now()
			tick()
			times[i] = time.Since(start)
		}
		slices.Sort(times)
		return times
	}
	for b.Loop() {
		s := fountain(b).inEngine(b, newWorld(1))
		steady := timeTicks(1000, func() { s.step(); s.collect() })
		b.ReportMetric(float64(steady[999])/float64(steady[500]), "worst/median")
		b.ReportMetric(float64(steady[989])/float64(steady[500]), "p99/median")

		world := newWorld(1)
		world.Spawn(million(b).effects(b)[0], anime.SpawnOptions{})
		growing, grown := timeTicks(61, world.Step), timeTicks(61, world.Step)
		b.ReportMetric(float64(growing[60])/float64(grown[30]), "growing/median")
	}
}

// BenchmarkDear prices the features that take a sprite off the fastest path, each added to the fountain.
func BenchmarkDear(b *testing.B) {
	for _, c := range []struct{ name, old, replacement string }{
		{"move", "An W1", "An M1,0,0 W1"},
		{"floor", "An W1", "An K0.5 W1"},
		{"orbit", "An W1", "An Y2 W1"},
		{"velocity", "amb add", "amb add facing velocity stretch 1"},
		{"raise", "amb add", "amb add raise 10"},
	} {
		b.Run(c.name, func(b *testing.B) { measure(b, fountain(b).with(b, c.old, c.replacement).inEngine(b, newWorld(1))) })
	}
	b.Run("system", func(b *testing.B) {
		world := newWorld(1)
		world.AddSystem(func(batch systems.Batch) {
			for i := range batch.Transforms {
				batch.Transforms[i].Speed[0] += 0.1
			}
		})
		measure(b, fountain(b).inEngine(b, world))
	})
}
