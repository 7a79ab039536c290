package store

import (
	"unsafe"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/program"
)

// A Selection is a block that holds copies of a few of another's rows, next to each other, so that
// kernels can draw those alone. It leaves out the columns that only scripts use.
type Selection struct {
	block    Block
	core     *Core
	optional [optionalCount]*ecs.Column4
	// copies lists the columns that are still to be copied.
	copies []columnCopy
}

type columnCopy struct{ to, from *ecs.IntColumn }

// Extras name the columns that only some pictures are drawn from. Each one that is left out spares cache misses.
type Extras struct{ Waits, Effects, Serials bool }

// drawnFrom are the optional columns that drawing reads.
var drawnFrom = [...]Optional{Motion, Floor, AxisX, AxisY, TumbleAxis, Ribbon, Fade, Age, BirthOrigin, Tilt, TiltBefore}

// Of returns a block of some rows of another. It lasts until the next call.
func (s *Selection) Of(b *Block, rows []uint16, extras Extras) *Block {
	if s.core == nil {
		s.core, s.copies = new(Core), make([]columnCopy, 0, 4*(6+len(drawnFrom)))
	}
	s.block.Len, s.block.Columns = len(rows), b.Columns
	to, from := &s.block.Columns, &b.Columns
	to.Core = s.core
	lanes := 3
	if from.Traits.Has(program.Turns) {
		lanes = 4
	}
	s.addAll(to.Position[:lanes], from.Position[:])
	if from.Optional[Motion] == nil {
		s.addAll(to.Speed[:lanes], from.Speed[:])
	}
	s.addAll(to.Color[:], from.Color[:])
	s.addAll(to.Size[:], from.Size[:])
	s.add(&to.Image, &from.Image)
	if extras.Waits {
		s.add(&to.Wait, &from.Wait)
	}
	if extras.Effects {
		s.add(&to.Effect, &from.Effect)
	}
	if extras.Serials {
		s.add(&to.Serial, &from.Serial)
	}
	if from.Layer == MixedLayers {
		for i, row := range rows {
			*to.Cursor(i) = *from.Cursor(int(row))
		}
	}
	if !from.UnitScale {
		s.add(asInts(&to.Scale), asInts(&from.Scale))
	}
	if from.KeepsColor() {
		s.add(&to.PreviousColor, &from.PreviousColor)
	}
	if from.KeepsSize() {
		s.addAll(to.PreviousSize[:], from.PreviousSize[:])
	}
	for _, which := range drawnFrom {
		if from.Optional[which] == nil {
			continue
		}
		if s.optional[which] == nil {
			s.optional[which] = new(ecs.Column4)
		}
		to.Optional[which] = s.optional[which]
		s.addAll(to.Optional[which][:], from.Optional[which][:])
	}
	s.gather(rows)
	return &s.block
}

func asInts(column *ecs.Column) *ecs.IntColumn { return (*ecs.IntColumn)(unsafe.Pointer(column)) }

func (s *Selection) add(to, from *ecs.IntColumn) { s.copies = append(s.copies, columnCopy{to, from}) }

func (s *Selection) addAll(to, from []ecs.Column) {
	for lane := range to {
		s.add(asInts(&to[lane]), asInts(&from[lane]))
	}
}

// gather makes the copies. It takes four columns at a time, so that more of their cache misses overlap.
func (s *Selection) gather(rows []uint16) {
	for len(s.copies)%4 != 0 {
		s.copies = append(s.copies, s.copies[len(s.copies)-1])
	}
	for rest := s.copies; len(rest) > 0; rest = rest[4:] {
		gatherFour((*[4]columnCopy)(rest), rows)
	}
	clear(s.copies)
	s.copies = s.copies[:0]
}

func gatherFour(four *[4]columnCopy, rows []uint16) {
	a, b, c, d := four[0].to[:len(rows)], four[1].to[:len(rows)], four[2].to[:len(rows)], four[3].to[:len(rows)]
	fromA, fromB, fromC, fromD := four[0].from[:], four[1].from[:], four[2].from[:], four[3].from[:]
	for i, row := range rows {
		a[i], b[i], c[i], d[i] = fromA[row], fromB[row], fromC[row], fromD[row]
	}
}
