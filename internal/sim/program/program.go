// Package program holds compiled scripts. A Library never changes once built,
// so any number of worlds may run it.
//
// A script is a list of Ops for a small VM. The VM runs until it meets an op that
// waits, and that op names a Delta: what the vector kernels then do to the sprite on
// each tick of the wait, without the VM.
package program

import (
	"slices"

	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/digest"
)

// Start is a sprite's state before its first command.
type Start struct {
	Position, Speed [3]float32
	Script, Frame   int32
}

// Script is one of an animation's scripts.
type Script struct {
	// Shortest is at most the fewest ticks that one of its sprites can live, unless the game ends it.
	Shortest  uint16
	PC        uint32
	Archetype Archetype
	Shortcuts
	// Paths has the first register of each of the script's ChildByDistance ops.
	Paths []uint8
}

// Animation is what a sprite needs of its definition.
type Animation struct {
	Start         Start
	Scripts       []Script
	Width, Height float32
	V             float32
	Frames        uint32
	// Layer is 0 for one that is not drawn.
	Layer int32

	// Unlisted says that only its parents can start it.
	Unlisted bool
	// Parent says that it may start children.
	Parent                          bool
	Drawn, Wrap, Flat, Tint, Attach bool
	Follow                          bool
	Stretch, Inherit, Tile, Range   float32
	Wind, Radius                    float32

	Material MaterialSpec
	Blend    material.Blend
	// Blends has a bit for each blend mode that its sprites can come to have.
	Blends  uint8
	Texture Texture
	Name    string
	// Number is its index in the library that it was compiled in. Unlike its index in a world, that never changes.
	Number uint32
}

// ScriptAt returns which of the animation's scripts an op belongs to.
func (a *Animation) ScriptAt(pc uint32) (script int) {
	for script+1 < len(a.Scripts) && a.Scripts[script+1].PC <= pc {
		script++
	}
	return script
}

// Library is a set of compiled animations. It has a multiple of PageSize deltas.
type Library struct {
	Animations []Animation
	Ops        []Op
	// Exits has an element for each op.
	Exits    []Exits
	Operands []Operands
	Deltas   Deltas
	// Params has each lane of each parameter, and then the signals.
	Params []Param
	// Seeks says that some script needs its effect's target.
	Seeks bool
	// ReadsNear says that some script has a $near.
	ReadsNear bool
	// Inherits and Follows say that some animation has the field of that name.
	Inherits, Follows bool
	Facts             Facts
}

// Facts answers questions that need a library's source, which the compiled ops no longer hold. Any goroutine may ask.
type Facts interface {
	// Fingerprint is the same for two animations only if they, and all that they start, are defined alike.
	Fingerprint(animation int) Fingerprint
	Life(animation, script int) Life
}

// A Fingerprint is a hash of an animation's definition.
type Fingerprint = digest.Digest

// A Life is what can be proved from an effect's script, children included.
type Life struct {
	// Longest is the longest life in ticks, or the greatest int64 if there is no bound. An Endless effect never ends, and WarmUp
	// is how many ticks it takes to reach its steady state.
	Longest, WarmUp int64
	Endless         bool
	Sprites         int64
	// Expected is what Longest would be if every landing and reach came within Patience ticks.
	Expected int64
	// Trail is the longest that a sprite which it has left behind can last, with all that sprite's descendants.
	Trail int64
}

// Declares reports whether the library has a parameter or a signal with that name and lane.
func (l *Library) Declares(name string, lane ParamLane) bool {
	return slices.ContainsFunc(l.Params, func(p Param) bool { return p.Lane == lane && p.Name == name })
}

// Append adds a copy of other's animations, renumbered to follow what l holds.
func (l *Library) Append(other *Library) {
	animations, ops := uint32(len(l.Animations)), uint32(len(l.Ops))
	operands, deltas := uint32(len(l.Operands)), uint32(l.Deltas.Len())
	for _, animation := range other.Animations {
		animation.Scripts = append([]Script(nil), animation.Scripts...)
		for i := range animation.Scripts {
			animation.Scripts[i].PC += ops
		}
		l.Animations = append(l.Animations, animation)
	}
	for _, op := range other.Ops {
		op.Animation += animations
		op.Delta += deltas
		if op.Code == Play && op.Jump == 0 && op.Ticks <= components.LapTicks {
			op.Wait = op.Ticks*components.OneTick | op.Delta
		}
		if op.Operands != 0 {
			op.Operands += operands
		}
		l.Ops = append(l.Ops, op)
	}
	l.Follows = l.Follows || other.Follows
	l.Exits = append(l.Exits, other.Exits...)
	for _, o := range other.Operands {
		o.Child += animations
		l.Operands = append(l.Operands, o)
	}
	l.Deltas.AppendRange(&other.Deltas, 0, other.Deltas.Len())
}

// SpriteState is one live sprite, in world coordinates, for tests and traces.
type SpriteState struct {
	Name            string
	Position, Speed [3]float32
	// Motion is how far it moved on the last tick.
	Motion      [3]float32
	Color       [4]float32
	Size        [2]float32
	Angle, Spin float32
	Frame, Amb  int
	// RNG is the state of its random draws, which also tells sprites apart.
	RNG uint32
}
