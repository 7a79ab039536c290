package store

import (
	"unsafe"

	"github.com/anime/anime/components"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/program"
)

// A Copy is a store's sprites, with only the rows and columns that are in use.
type Copy struct {
	blocks   []blockCopy
	words    []uint32
	required program.Traits
}

type blockCopy struct {
	archetype program.Archetype
	state     State
	rows      int
	uniform   Uniform
	// lastOfTable says that the next block belongs to another table.
	lastOfTable bool
	// filling is where the block's table will put new rows.
	filling ecs.Filling
}

// inUse yields the first n rows of each column that differs from row to row.
func (c *Columns) inUse(n int, yield func([]uint32)) {
	c.numbersInUse(n, yield)
	for turn := range c.VM {
		yield((*ecs.IntColumn)(unsafe.Pointer(&c.VM[turn]))[:(n+3-turn)/4*4])
	}
}

// numbersInUse is inUse for the columns that have one number for each row, which are all but VM.
func (c *Columns) numbersInUse(n int, yield func([]uint32)) {
	columns := func(first unsafe.Pointer, count int) {
		for i := range count {
			yield((*ecs.IntColumn)(unsafe.Add(first, uintptr(i)*unsafe.Sizeof(ecs.Column{})))[:n])
		}
	}
	lanes := 3
	if c.Traits.Has(program.Turns) {
		lanes = 4
	}
	columns(unsafe.Pointer(&c.Position), lanes)
	columns(unsafe.Pointer(&c.Speed), lanes)
	columns(unsafe.Pointer(&c.Color), 4)
	columns(unsafe.Pointer(&c.Size), 2)
	if !c.UnitScale {
		columns(unsafe.Pointer(&c.Scale), 1)
	}
	for _, column := range [...]*ecs.IntColumn{&c.Image, &c.Wait, &c.RNG, &c.Effect, &c.Serial} {
		yield(column[:n])
	}
	if c.KeepsColor() {
		yield(c.PreviousColor[:n])
	}
	if c.KeepsSize() {
		columns(unsafe.Pointer(&c.PreviousSize), 2)
	}
	for _, q := range &c.Optional {
		if q != nil {
			columns(unsafe.Pointer(q), 4)
		}
	}
	for number := range c.Registers {
		columns(unsafe.Pointer(c.Register(number)), 1)
	}
}

// Save copies the sprites. It must not be called during a tick.
func (s *Store) Save(to *Copy) {
	to.blocks, to.words, to.required = to.blocks[:0], to.words[:0], s.required
	var last Kind
	for b := range s.Blocks {
		c := &b.Columns
		if n := len(to.blocks); n > 0 && c.Kind == last {
			to.blocks[n-1].lastOfTable = false
		}
		last = c.Kind
		to.blocks = append(to.blocks, blockCopy{s.archetypes[c.ArchetypeID], c.State, b.Len, c.Uniform, true, s.tableOf(c.Kind).Filling()})
		c.inUse(b.Len, func(column []uint32) { to.words = append(to.words, column...) })
	}
}

// Restore replaces the sprites by a copy's, in the same order. The deltas must be those that they were saved with.
func (s *Store) Restore(from *Copy, deltas *program.Deltas) {
	// A game's systems outlast a restore, so the traits that they need stay. Interpolated goes back to what it was.
	required := s.required &^ program.Interpolated
	if s.required != from.required {
		s.Clear()
		s.required = from.required
	}
	s.unlisted, s.active = s.active, s.unlisted[:0]
	for _, t := range s.unlisted {
		t.listed = false
	}
	words, place := from.words, 0
	for i := range from.blocks {
		saved := &from.blocks[i]
		kind := Kind{s.ArchetypeID(saved.archetype), saved.state}
		t := s.tableOf(kind)
		if place == len(t.Blocks) {
			t.AddBlock()
		}
		b := t.Blocks[place]
		s.makeRoom(&b.Columns, kind, b.Len, saved.rows)
		saved.prepare(b)
		b.Columns.inUse(b.Len, func(column []uint32) { words = words[copy(column, words):] })
		if place++; saved.lastOfTable {
			s.cut(t, place)
			t.SetFilling(saved.filling)
			place = 0
		}
	}
	for _, t := range s.unlisted {
		if !t.listed {
			s.cut(t, 0)
		}
	}
	s.Require(required, deltas)
	s.Revision++
}

// prepare gives a block the saved one's length. It also fills the columns that weren't saved because they are the same in every
// row, except where the block is known to hold those values already.
func (saved *blockCopy) prepare(b *Block) {
	c, first := &b.Columns, min(b.Len, saved.rows)
	if !c.Traits.Has(program.Turns) {
		clear(c.Position[components.AngleLane][first:saved.rows])
		clear(c.Speed[components.AngleLane][first:saved.rows])
	}
	if !c.UnitScale {
		first = 0
	}
	if saved.uniform.UnitScale {
		copy(c.Scale[first:saved.rows], ones[:])
	}
	b.Len, c.Uniform = saved.rows, saved.uniform
}

// cut leaves a table with its first blocks only.
func (s *Store) cut(t *table, blocks int) {
	for _, b := range t.Blocks[blocks:] {
		s.takeColumnsBack(&b.Columns)
	}
	t.Cut(blocks)
}

// Clear removes every sprite.
func (s *Store) Clear() {
	for _, t := range s.active {
		s.cut(t, 0)
		t.listed = false
	}
	s.active = s.active[:0]
}
