package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/anime/anime"
)

// secondTick returns a function that starts copies of some effects in an empty world, and times the second tick.
func secondTick(world *anime.World, effects []*anime.Effect, copies int) func() time.Duration {
	return func() time.Duration {
		world.Clear()
		for range copies {
			for _, effect := range effects {
				world.Spawn(effect, anime.SpawnOptions{})
			}
		}
		world.Step()
		start := time.Now()
		world.Step()
		return time.Since(start)
	}
}

// BenchmarkRunaways compares effects that run too many commands, or only just few enough, with starting 100,000 sprites.
func BenchmarkRunaways(b *testing.B) {
	runaways := func(name, loop string, animations, copies int) contender {
		var source strings.Builder
		for i := range animations {
			fmt.Fprintf(&source, "anime a%d { script { W1 (L %s W1) } }\n", i, loop)
		}
		return once(name, secondTick(newWorld(1), workload{source: source.String()}.effects(b), copies))
	}
	// These sprites do nothing, and take the memory that the last tick's have left, so they are as cheap to start as any can be.
	starting := newWorld(1)
	starting.Spawn(workload{source: `
anime burst { script { (L (2 @spark,50000) W1) } }
anime spark { tex "builtin:glow" size 9 script { W1 } }`}.effects(b)[0], anime.SpawnOptions{})
	start := once("start", func() time.Duration {
		began := time.Now()
		starting.Step()
		return time.Since(began)
	})
	const hog = "(500 (1000 Y1..2))"
	race(b, perTick, start,
		runaways("one", hog, 1, 1), runaways("hundred", hog, 1, 100), runaways("hundredThousand", hog, 1, 100_000),
		runaways("hundredKinds", hog, 100, 1),
		runaways("tunedFew", "(5200 Y1..2)", 1, 100), runaways("tunedMany", "(19 Y1..2)", 1, 100_000))
}

// BenchmarkEnding compares ending one effect among 150,000 sprites with a tick of each alone.
func BenchmarkEnding(b *testing.B) {
	effects := workload{source: `
anime crowd { script { @dot,1000 } }
anime hog { script { W1 (500 (1000 Y1..2)) W1 } }
anime dot { tex "builtin:glow" size 9 script { B1 (99 G0,-1,0 W1) } }`}.effects(b)
	crowds, hog := slices.Repeat(effects[:1], 150), effects[1:2]
	tick := func(effects []*anime.Effect, survivors int) func() time.Duration {
		world := anime.NewWorld(anime.Config{Workers: 1, MaxWork: 50_000})
		run := secondTick(world, effects, 1)
		if run(); world.Len() != survivors {
			b.Fatalf("%d sprites are left, want %d", world.Len(), survivors)
		}
		return run
	}
	crowdAlone, hogAlone := tick(crowds, 150_000), tick(hog, 0)
	race(b, perTick, once("together", tick(slices.Concat(crowds, hog), 150_000)),
		once("apart", func() time.Duration { return crowdAlone() + hogAlone() }))
}
