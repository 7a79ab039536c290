// Package scene holds what several passes need in order to read sprites: the tables that a sprite's columns refer to, and readers
// for its delta, its target and its effect's parameters.
package scene

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
)

// Tables are what a sprite's columns refer to by index.
type Tables struct {
	Program *link.Program
	Effects *running.Set
	Strips  *strips.Table
	Sprites *store.Store
}

// EffectOf returns the effect that a sprite belongs to.
func (t Tables) EffectOf(c *store.Columns, row int) *running.Effect {
	return t.Effects.At(c.Effect[row])
}

// TickFrames returns, for a kernel, the frame of each Local effect on the last tick. There must be such an effect.
func (t Tables) TickFrames() *kernel.Lanes { return kernel.Records(&t.Effects.Movers.TickFrames()[0]) }

// DrawFrames is like TickFrames, for the frames that the effects are drawn in.
func (t Tables) DrawFrames() *kernel.Lanes { return kernel.Records(&t.Effects.Movers.DrawFrames()[0]) }

// TeleportsOf returns how many times a sprite has been teleported.
func (t Tables) TeleportsOf(c *store.Columns, row int) uint16 {
	if c.Is(store.Attached) {
		return t.EffectOf(c, row).Teleports()
	}
	return 0
}

// VecAt returns the first three lanes of a row as a vector.
func VecAt(c kernel.Columns, i int) affine.Vec {
	return affine.Vec{X: c.Get(i, 0), Y: c.Get(i, 1), Z: c.Get(i, 2)}
}

// EveryRow lists the rows of a block in order: 0, 1, 2 and so on.
var EveryRow = func() (rows kernel.RowList) {
	for row := range rows {
		rows[row] = uint16(row)
	}
	return rows
}()

// PackColor packs a colour into one byte for each channel.
func PackColor(c program.Lanes) uint32 { return kernel.PackColor(c[0], c[1], c[2], c[3]) }

// DrawnMotion returns the motion that a sprite is turned and stretched along, in the world. For an attached
// sprite that is only its motion within its effect, so that a jet keeps to its nozzle while the owner strafes.
func (t Tables) DrawnMotion(c *store.Columns, row int) affine.Vec {
	if c.Is(store.Local) {
		return t.EffectOf(c, row).DrawFrame().Axes.Apply(c.Motion().Vec(row)).Tamed()
	}
	return c.Motion().Vec(row)
}
