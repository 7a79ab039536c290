package anime

import (
	"math"

	"github.com/anime/anime/internal/lang/analysis"
)

// The values in an [Info] that stand for no limit. They are above any real one, so comparisons need no special case.
const (
	// Forever is the life of an effect that need never end.
	Forever int64 = math.MaxInt64
	// Unbounded is the sprite count, or the work, of an effect that may grow without limit.
	Unbounded int64 = math.MaxInt64
)

// Info is what an effect costs, children included.
//
// The figures are bounds that no seed, parameter, signal, target or collider can break. They leave out what
// [Handle.Emit] and a system's Break and Kill do. For an effect without ranges, rates, blocks or landings they are exact,
// unless it is so intricate that the count falls back on a looser bound. Where a sprite
// will land is not worked out, so "forever { floor 0 }" may last Forever, and "over 120 { floor 0 }" lasts 0 to 120 ticks.
// Each block is taken to run as often as it could.
type Info struct {
	// MinLife and MaxLife bound the number of ticks after which any of its sprites is alive,
	// if it is not stopped and none is dropped.
	MinLife, MaxLife int64
	// MaxSprites bounds its share of [World.Len] if it is left to run.
	MaxSprites int64
	// MaxSpritesStopped is the bound if it may be stopped at any time.
	// That is higher only if a script starts children after a forever-loop, or in a block that follows one.
	MaxSpritesStopped int64
	// MaxWork bounds the commands that it runs in one tick, stopped or not. A world whose Config.MaxWork
	// is set to at least this never ends it. It is not exact, since most loops of one tick cost no commands at all.
	MaxWork int64
}

// Info works out the cost of the effect's default script, without running it. Each call does the work anew.
func (e *Effect) Info() Info {
	return Info(analysis.New(e.inside().Library().Animations()).Cost(e.inside().FirstScript()))
}
