package store

import (
	"testing"
	"unsafe"

	"github.com/anime/anime/components"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
)

func TestCoreFitsItsAllocation(t *testing.T) {
	const page = 8 << 10
	if size := unsafe.Sizeof(Core{}); -size%page > size/32 {
		t.Errorf("%d bytes waste much of their last page", size)
	}
}

func TestStartKnowsTheOrderOfTheColumns(t *testing.T) {
	c := new(Core)
	born := kernel.Newborn{Color: kernel.Lanes{1, 2, 3, 4}, Width: 5, Height: 6, Scale: 7, Image: components.PackImage(8, 9), FirstOrdinal: 2, RNG: 10, Effect: 11, FirstSerial: 12}
	born.Origin.X, born.Spacing.Y, born.Offset.Z, born.Speed.Y = 13, 14, 15, 16
	born.Fill(2, kernel.From(&c.Position, 3))
	if c.Position.Lanes(4) != (program.Lanes{13, 42, 15}) || c.Speed.Lanes(4) != (program.Lanes{0, 16}) || c.Color.Lanes(4) != born.Color ||
		c.Size[0][4] != 5 || c.Size[1][4] != 6 || c.Scale[4] != 7 || c.Frame(4) != 8 || c.Material(4) != 9 ||
		c.RNG[4] != program.ChildKey(born.RNG+(born.FirstOrdinal+1)*program.Stride) || c.Effect[4] != 11 || c.Serial[4] != 13 {
		t.Errorf("row 4 starts at %v with colour %v, effect %d and serial %d", c.Position.Lanes(4), c.Color.Lanes(4), c.Effect[4], c.Serial[4])
	}
}

func TestOnlyTheirUsersCarryOptionalColumns(t *testing.T) {
	var s Store
	plain, _ := s.Add(Kind{ArchetypeID: s.ArchetypeID(program.Archetype{})}, 1)
	floored, _ := s.Add(Kind{ArchetypeID: s.ArchetypeID(program.Archetype{Traits: program.TracksMotion | program.Floored})}, 1)
	if has := floored.Columns.Optional; plain.Columns.Optional != [optionalCount]*ecs.Column4{} || has[Motion] == nil || has[Floor] == nil || has[Anchor] != nil {
		t.Errorf("they carry %v and %v", plain.Columns.Optional, has)
	}
	plain.Columns.Speed.Set(0, 1, 2, 3, 4)
	var steps program.Deltas
	steps.Add(new(program.Delta))
	s.Require(program.TracksMotion, &steps)
	if motion := plain.Columns.Optional[Motion]; motion == nil || motion.Lanes(0) != (program.Lanes{1, 2, 3, 4}) {
		t.Error("a sprite that begins to be tracked has lost its motion")
	}
}
