package store

import (
	"unsafe"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
)

// This file gives blocks their columns. A block changes size with its rows in the same order, so nothing else can tell its size.

// makeRoom readies a block that holds some rows to hold more. It gives the block columns if it has none.
func (s *Store) makeRoom(c *Columns, k Kind, held, wanted int) {
	switch {
	case c.Core == nil:
		z := sizeFor(wanted)
		*c = Columns{Core: s.cores.take(z), Kind: k, Archetype: s.archetypes[k.ArchetypeID], size: z}
		if k.Is(LeftByMover) {
			c.Traits |= program.KeepsBirthOrigin
		}
		s.grant(c, s.required)
		for i := range (c.Registers + 3) / 4 {
			c.registers[i] = s.zeroedColumns(z)
		}
	case wanted > c.size.room():
		s.resize(c, sizeFor(wanted), held)
	}
}

// shrink gives a block that has become mostly empty a smaller size.
func (s *Store) shrink(b *Block) {
	if z := sizeFor(2 * b.Len); z < b.Columns.size {
		s.resize(&b.Columns, z, b.Len)
	}
}

func (s *Store) resize(c *Columns, z size, rows int) {
	old := *c
	c.Core, c.size = s.cores.take(z), z
	// A row's cursor lies a little way past the row, so this copies whole groups.
	copyRows(c.Core, old.Core, kernel.RoundUp(rows))
	for _, list := range [...][]*ecs.Column4{c.Optional[:], c.registers[:(c.Registers+3)/4]} {
		for i, from := range list {
			if from != nil {
				list[i] = s.zeroedColumns(z)
				copyRows(list[i], from, rows)
			}
		}
	}
	s.takeColumnsBack(&old)
}

func columnsOf[T Core | ecs.Column4](all *T) []ecs.IntColumn {
	return unsafe.Slice((*ecs.IntColumn)(unsafe.Pointer(all)), unsafe.Sizeof(*all)/unsafe.Sizeof(ecs.IntColumn{}))
}

func copyRows[T Core | ecs.Column4](to, from *T, rows int) {
	for i := range columnsOf(to) {
		copy(columnsOf(to)[i][:rows], columnsOf(from)[i][:rows])
	}
}

func (s *Store) grant(c *Columns, traits program.Traits) {
	c.Traits |= traits
	for which, carriers := range carriedBy {
		if c.Traits.Has(carriers) && c.Optional[which] == nil {
			c.Optional[which] = s.zeroedColumns(c.size)
		}
	}
}

// zeroedColumns returns zeroed columns. Kernels run past the rows in use, and what another kind left there could be subnormal,
// which is very slow.
func (s *Store) zeroedColumns(z size) *ecs.Column4 {
	q := s.optionals.take(z)
	for lane := range q {
		clear(q[lane][:windowRows[z]])
	}
	return q
}

func (s *Store) takeColumnsBack(c *Columns) {
	if c.Core == nil {
		return
	}
	s.cores.give(c.Core, c.size)
	for _, q := range &c.Optional {
		if q != nil {
			s.optionals.give(q, c.size)
		}
	}
	for _, q := range c.registers[:(c.Registers+3)/4] {
		s.optionals.give(q, c.size)
	}
	*c = Columns{}
}
