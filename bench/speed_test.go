package bench

import (
	"slices"
	"testing"
	"time"

	"github.com/anime/anime"
	"github.com/anime/anime/systems"
)

// alone runs the workload in the engine, with one worker.
func (w workload) alone(tb testing.TB) scene { return w.inEngine(tb, newWorld(1)) }

func againstPlain(b *testing.B, w workload, others ...contender) {
	race(b, perSprite, append(others, w.alone(b).whole("engine"), w.inPlain(b).whole("plain"), copy64(100_000))...)
}

func BenchmarkFountain(b *testing.B) { againstPlain(b, fountain(b)) }
func BenchmarkJitter(b *testing.B)   { againstPlain(b, jitter(b)) }
func BenchmarkCrowd(b *testing.B) {
	againstPlain(b, crowd(b), crowd(b).varied(500).alone(b).whole("varied"))
}

func BenchmarkSorted(b *testing.B) {
	w := fountain(b).with(b, "amb add", "amb alpha")
	race(b, perSprite, w.alone(b).collecting("engine"), w.inPlain(b).collecting("plain"), copy64(100_000))
}

func million(tb testing.TB) workload { return fountain(tb).with(tb, "@drop,1666", "@drop,16666") }

func againstTwoWorkers(b *testing.B, w workload, others ...contender) {
	race(b, perSprite, append(others, w.alone(b).whole("one"), w.inEngine(b, newWorld(2)).whole("two"), copy64(100_000))...)
}

func BenchmarkMillion(b *testing.B) {
	againstTwoWorkers(b, million(b), fountain(b).alone(b).whole("tenth"), sharedCopy("copy64M", 1_000_000, 1), sharedCopy("copy64Mtwo", 1_000_000, 2))
}

func BenchmarkHundredThousand(b *testing.B) { againstTwoWorkers(b, fountain(b)) }

func BenchmarkThousand(b *testing.B) {
	againstTwoWorkers(b, fountain(b).with(b, "@drop,1666", "@drop,17"))
}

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
	idle := func(name string, world *anime.World) contender {
		var frame anime.Frame
		return contender{name, func() (time.Duration, int) {
			const ticks = 100
			start := time.Now()
			for range ticks {
				world.Step()
				world.Collect(&frame, view)
			}
			return time.Since(start), ticks
		}}
	}
	race(b, "ns/tick", idle("new", newWorld(1)), idle("drained", drained(b)))
}

// BenchmarkEvenness looks for hitches. It reports a steady fountain's slowest tick and its 99th percentile,
// as multiples of its median tick. It also reports the slowest tick while a world grows to a million
// sprites, as a multiple of the median tick once it has grown.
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
		s := fountain(b).alone(b)
		steady := timeTicks(1000, func() { s.step(); s.collect() })
		b.ReportMetric(float64(steady[999])/float64(steady[500]), "worst/median")
		b.ReportMetric(float64(steady[989])/float64(steady[500]), "p99/median")

		world := newWorld(1)
		world.Spawn(million(b).effects(b)[0], anime.SpawnOptions{})
		growing, grown := timeTicks(61, world.Step), timeTicks(61, world.Step)
		b.ReportMetric(float64(growing[60])/float64(grown[30]), "growing/median")
	}
}

// BenchmarkFeatures measures features that take a sprite off the fastest path, by adding each to the fountain.
func BenchmarkFeatures(b *testing.B) {
	windy := newWorld(1)
	windy.AddSystem(func(batch systems.Batch) {
		for i := range batch.Transforms {
			batch.Transforms[i].Speed[0] += 0.1
		}
	})
	w := fountain(b)
	race(b, perSprite, w.alone(b).whole("fountain"), w.inEngine(b, windy).whole("system"),
		w.with(b, "An W1", "An M1,0,0 W1").alone(b).whole("move"),
		w.with(b, "An W1", "An K0.5 W1").alone(b).whole("floor"),
		w.with(b, "An W1", "An Y2 W1").alone(b).whole("orbit"),
		w.with(b, "amb add", "amb add facing velocity stretch 1").alone(b).whole("velocity"),
		w.with(b, "amb add", "amb add raise 10").alone(b).whole("raise"), copy64(100_000))
}
