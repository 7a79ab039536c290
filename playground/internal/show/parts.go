package show

import (
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/compiled"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/systems"
)

// parts returns the names of the effect's animation and of its descendants, each once.
func (c *LoadedScene) parts() (names []string) {
	seen := map[string]bool{}
	for _, a := range c.inputs.Family {
		if !seen[a.Name] {
			seen[a.Name], names = true, append(names, a.Name)
		}
	}
	return names
}

// Solo hides every part but one. The others still run, so that part plays just as it does among them.
func (c *LoadedScene) Solo(part string) {
	if !slices.Contains(c.parts(), part) {
		return
	}
	c.effect = (*anime.Effect)((*compiled.Effect)(c.effect).Variant(func(a *syntax.Animation) {
		if a.Name != part && a.Drawn() {
			// A sprite whose texture isn't bound is left out of the picture, and no script can name this one.
			a.Texture = syntax.Texture{Asset: syntax.Asset{Kind: syntax.NumberedAsset, Number: math.MaxInt32}}
		}
	}))
}

// A census counts the live sprites of each part. That takes as long as several ticks, so during play it is done only now and then.
type census struct {
	counts []int
	due    time.Time
}

// restsPerCount is how many times as long as a count took the census waits before the next.
const restsPerCount = 20

func (c *census) take(world *anime.World, parts []string, paused bool) []int {
	began := time.Now()
	if !paused && began.Before(c.due) {
		return c.counts
	}
	live := map[string]int{}
	// A system of our own could count them, but it would change how the engine runs the sprites, and so how fast.
	engine := (*systems.Engine)(reflect.ValueOf(world).Elem().FieldByName("engine").UnsafePointer())
	engine.Inspect(func(s program.SpriteState) { live[s.Name]++ })
	c.counts = make([]int, len(parts))
	for i, name := range parts {
		c.counts[i] = live[name]
	}
	c.due = began.Add(restsPerCount * time.Since(began))
	return c.counts
}
