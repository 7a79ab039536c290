package anime

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/analysis"
	"github.com/anime/anime/internal/lang/syntax"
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
// will land is not worked out, so (L K0 W1) may last Forever, and (120 K0 W1) lasts 0 to 120 ticks.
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

// Inputs are what a game can steer an effect with, children included.
type Inputs struct {
	// Params are the parameters that it reads, in the order of their declarations.
	Params []ParamInfo
	// Signals are the names that it listens for, in alphabetical order: see [Handle.Signal].
	Signals []string
	// These say whether it goes for its target, meets the world's collider, and drifts with the world's wind.
	Target, Collider, Wind bool
}

// ParamInfo describes a parameter.
type ParamInfo struct {
	Name string
	Kind ParamKind
	// Default starts with a number, a vector's x, y and z, or a colour's r, g, b and a from 0 to 1.
	Default mgl32.Vec4
	// Min and Max are the limits of each of those numbers.
	Min, Max float32
}

// A ParamKind says what a parameter holds, and so which call sets it.
type ParamKind uint8

// The kinds of parameter, for [Handle.SetParam], [Handle.SetVector] and [Handle.SetColor].
const (
	NumberParam = ParamKind(syntax.NumberParam)
	VectorParam = ParamKind(syntax.VectorParam)
	ColorParam  = ParamKind(syntax.ColorParam)
)

// Inputs works out what the effect's default script takes from the game. Each call does the work anew.
func (e *Effect) Inputs() Inputs {
	read := analysis.New(e.inside().Library().Animations()).Inputs(e.inside().FirstScript())
	inputs := Inputs{Signals: read.Signals, Target: read.Target, Collider: read.Collider, Wind: read.Wind}
	for _, p := range read.Read(e.inside().Animation().Declared) {
		info := ParamInfo{p.Name, ParamKind(p.Kind), p.Default, p.Min, p.Max}
		if p.Kind == syntax.ColorParam {
			info.Default, info.Max = info.Default.Mul(1/p.Max), 1
		}
		inputs.Params = append(inputs.Params, info)
	}
	return inputs
}
