package store

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/program"
)

// An Excerpt is a block that holds a copy of another's last rows, for a pass whose rows must start at 0. It leaves out the
// registers, which only scripts use.
type Excerpt struct {
	block    Block
	core     *Core
	optional [optionalCount]*ecs.Column4
	// own lists the excerpt's columns, and original has the rows that each is a copy of.
	own, original [][]uint32
}

// Of returns a copy of a block's rows from first on. It lasts until the next call.
func (e *Excerpt) Of(b *Block, first int) *Block {
	if e.core == nil {
		e.core = new(Core)
	}
	e.block = Block{Len: b.Len - first, Columns: b.Columns}
	c := &e.block.Columns
	c.Registers = 0
	e.original = c.appendColumns(e.original[:0], first, b.Len)
	c.Core = e.core
	for which, q := range &c.Optional {
		if q == nil {
			continue
		}
		if e.optional[which] == nil {
			e.optional[which] = new(ecs.Column4)
		}
		c.Optional[which] = e.optional[which]
	}
	e.own = c.appendColumns(e.own[:0], 0, e.block.Len)
	for i, column := range e.own {
		copy(column, e.original[i])
	}
	for row := range e.block.Len {
		*c.Cursor(row) = *b.Columns.Cursor(first + row)
	}
	return &e.block
}

// WriteBack copies the rows back to the block that they came from.
func (e *Excerpt) WriteBack(b *Block) {
	for i, column := range e.own {
		copy(e.original[i], column)
	}
	clear(e.original)
	for row := range e.block.Len {
		*b.Columns.Cursor(b.Len - e.block.Len + row) = *e.block.Columns.Cursor(row)
	}
}

// appendColumns lists some rows of each column that a pass may read. Unlike numbersInUse it includes the angle, the spin and
// the scale even if they are the same in every row.
func (c *Columns) appendColumns(list [][]uint32, first, end int) [][]uint32 {
	all := *c
	all.Traits, all.UnitScale = all.Traits|program.Turns, false
	all.numbersInUse(end, func(column []uint32) { list = append(list, column[first:]) })
	return list
}
