package store

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/program"
)

// A Selection is a block that holds copies of a few of another's rows, next to each other, so that
// kernels can draw those alone. It leaves out the columns that only scripts use.
type Selection struct {
	block    Block
	core     *Core
	optional [optionalCount]*ecs.Column4
}

// drawnFrom are the optional columns that drawing reads.
var drawnFrom = [...]Optional{Motion, Floor, AxisX, AxisY, TumbleAxis, Ribbon, Fade, Age, BirthOrigin}

// Of returns a block of some rows of another. It lasts until the next call.
func (s *Selection) Of(b *Block, rows []uint16) *Block {
	if s.core == nil {
		s.core = new(Core)
	}
	s.block.Len, s.block.Columns = len(rows), b.Columns
	to, from := &s.block.Columns, &b.Columns
	to.Core = s.core
	lanes := 3
	if from.Traits.Has(program.Turns) {
		lanes = 4
	}
	gatherAll(to.Position[:lanes], from.Position[:], rows)
	if from.Optional[Motion] == nil {
		gatherAll(to.Speed[:lanes], from.Speed[:], rows)
	}
	gatherAll(to.Color[:], from.Color[:], rows)
	gatherAll(to.Size[:], from.Size[:], rows)
	gather(&to.Image, &from.Image, rows)
	gather(&to.Wait, &from.Wait, rows)
	gather(&to.Effect, &from.Effect, rows)
	gather(&to.Serial, &from.Serial, rows)
	if from.Layer == MixedLayers {
		for i, row := range rows {
			*to.Cursor(i) = *from.Cursor(int(row))
		}
	}
	if !from.UnitScale {
		gather(&to.Scale, &from.Scale, rows)
	}
	if from.KeepsColor() {
		gather(&to.PreviousColor, &from.PreviousColor, rows)
	}
	if from.KeepsSize() {
		gatherAll(to.PreviousSize[:], from.PreviousSize[:], rows)
	}
	for _, which := range drawnFrom {
		if from.Optional[which] == nil {
			continue
		}
		if s.optional[which] == nil {
			s.optional[which] = new(ecs.Column4)
		}
		to.Optional[which] = s.optional[which]
		gatherAll(to.Optional[which][:], from.Optional[which][:], rows)
	}
	return &s.block
}

func gatherAll(to, from []ecs.Column, rows []uint16) {
	for lane := range to {
		gather(&to[lane], &from[lane], rows)
	}
}

func gather[T float32 | uint32](to, from *[ecs.ColumnRows]T, rows []uint16) {
	for i, row := range rows {
		to[i] = from[row]
	}
}
