package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// Shift moves all that the engine holds: at once, or if the game is calling from inside an update, when that ends.
func (e *Engine) Shift(offset mgl32.Vec3) {
	if affine.Usable(offset[:]...) {
		e.shift = e.shift.Add(e.Effects.FlipY(affine.At(&offset).Tamed()))
	}
	if !e.busy {
		e.applyShift()
	}
}

func (e *Engine) applyShift() {
	offset := e.shift
	if e.shift = (affine.Vec{}); offset == (affine.Vec{}) {
		return
	}
	// Reconciling may convert sprites from the world's coordinates, so it must come before the world moves.
	e.reconcile()
	e.Effects.Shift(offset)
	e.strips.Shift(offset)
	e.signals.Shift(offset)
	e.contact.Solids.Shift(e.Effects.FlipY(offset))
	for b := range e.sprites.Blocks {
		if !b.Columns.Is(store.Local) {
			shiftPlaces(b, offset)
		}
		if b.Columns.Registers >= program.PathRegisters {
			e.shiftPaths(b, offset)
		}
	}
}

func shiftColumn(column []float32, by float32) {
	for row, x := range column {
		column[row] = affine.Tame(x + by)
	}
}

func shiftPlaces(b *store.Block, offset affine.Vec) {
	c := &b.Columns
	for _, points := range [...]*ecs.Column4{&c.Position, c.Optional[store.Anchor], c.Optional[store.BirthOrigin]} {
		for axis, by := range offset.Array() {
			if points != nil {
				shiftColumn(points[axis][:b.Len], by)
			}
		}
	}
	if floor := c.Optional[store.Floor]; floor != nil {
		shiftColumn(floor[store.FloorBase][:b.Len], offset.Y)
		for row, level := range floor[store.FloorLevel][:b.Len] {
			if level != program.NoFloor {
				floor[store.FloorLevel][row] = affine.Tame(level + offset.Y)
			}
		}
	}
}

// shiftPaths moves the points that each @ by distance measures from. Those are in the world's coordinates even in a Local
// block.
func (e *Engine) shiftPaths(b *store.Block, offset affine.Vec) {
	c := &b.Columns
	for row := range b.Len {
		a := e.program.AnimationOf(c, row)
		for _, register := range a.Scripts[a.ScriptAt(c.Cursor(row).PC-1)].Paths {
			for axis, by := range offset.Array() {
				shiftColumn(c.Register(register + uint8(axis))[row:row+1], by)
			}
		}
	}
}
