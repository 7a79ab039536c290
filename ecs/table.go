package ecs

import "slices"

// A Block is a run of rows. Its first Len are in use.
type Block[C any] struct {
	Len     int
	Columns C
}

// A Table is a set of rows in no order. C is a struct of arrays of one length: the columns.
// Rows are removed within their block, by its user, so blocks can be worked on in parallel.
type Table[C any] struct {
	Blocks []*Block[C]

	blockRows int
	spare     []*Block[C]
	// filling is 1 + the place of the block that takes new rows until it is full, or 0. The search for the next starts at cursor.
	filling, cursor int
	// reserved is the number of rows for which blocks were last set aside.
	reserved int
}

// NewTable returns an empty table whose columns are blockRows long.
func NewTable[C any](blockRows int) *Table[C] { return &Table[C]{blockRows: blockRows} }

// Add adds up to n rows, and at least one, to the end of a block. It returns the block and
// the first of them. The rows hold whatever was there before.
func (t *Table[C]) Add(n int) (block *Block[C], first int) {
	if t.filling == 0 || t.Blocks[t.filling-1].Len == t.blockRows {
		t.filling = t.roomyBlock() + 1
	}
	block = t.Blocks[t.filling-1]
	first = block.Len
	block.Len = min(first+n, t.blockRows)
	return block, first
}

// roomyBlock passes over blocks that are nearly full, so that new rows come in long runs.
func (t *Table[C]) roomyBlock() (place int) {
	for ; t.cursor < len(t.Blocks); t.cursor++ {
		if t.Blocks[t.cursor].Len <= t.blockRows-t.blockRows/16 {
			return t.cursor
		}
	}
	t.AddBlock()
	return len(t.Blocks) - 1
}

// Filling is where a table will put its next rows. The order of rows depends on it, so a copy of the table needs it too.
type Filling struct{ block, cursor int }

// Filling returns where the table will put its next rows.
func (t *Table[C]) Filling() Filling { return Filling{t.filling, t.cursor} }

// SetFilling takes a table that has the same blocks as it once had back to where it was filling then.
func (t *Table[C]) SetFilling(f Filling) { t.filling, t.cursor = f.block, f.cursor }

// AddBlock adds an empty block.
func (t *Table[C]) AddBlock() *Block[C] {
	var block *Block[C]
	if last := len(t.spare) - 1; last >= 0 {
		block, t.spare[last], t.spare = t.spare[last], nil, t.spare[:last]
	} else {
		block = new(Block[C])
	}
	t.Blocks = append(t.Blocks, block)
	return block
}

// Cut empties all but the first few blocks, and sets them aside.
func (t *Table[C]) Cut(blocks int) {
	for _, block := range t.Blocks[blocks:] {
		block.Len, t.spare = 0, append(t.spare, block)
	}
	t.Blocks, t.filling, t.cursor = slices.Delete(t.Blocks, blocks, len(t.Blocks)), 0, 0
}

// minSpare is how many empty blocks a table may always keep, so that bursts don't allocate.
const minSpare = 32

// Tidy follows the removal of rows. It sets empty blocks aside, gives up the memory of all but
// a few, and, if the table is mostly gaps, empties some blocks into others by calling move.
func (t *Table[C]) Tidy(move func(to *C, toRow int, from *C, fromRow int)) {
	rows := 0
	t.Blocks = slices.DeleteFunc(t.Blocks, func(block *Block[C]) bool {
		rows += block.Len
		if block.Len == 0 {
			t.spare = append(t.spare, block)
		}
		return block.Len == 0
	})
	t.filling, t.cursor = 0, 0
	for budget := 1 + len(t.Blocks)/32; budget > 0 && 4*rows < 3*(len(t.Blocks)-1)*t.blockRows; budget-- {
		last := len(t.Blocks) - 1
		from := t.Blocks[last]
		t.Blocks[last], t.Blocks = nil, t.Blocks[:last]
		t.filling = 0
		for row := range from.Len {
			to, toRow := t.Add(1)
			move(&to.Columns, toRow, &from.Columns, row)
		}
		from.Len = 0
		t.spare = append(t.spare, from)
	}
	if keep := max(minSpare, len(t.Blocks)/8); len(t.spare) > keep {
		clear(t.spare[keep:])
		t.spare = t.spare[:keep]
	}
	t.reserve(rows)
}

// reserve sets blocks aside while the table grows, for the gaps that it will have
// once it is steady. Otherwise each chance peak in those would allocate.
func (t *Table[C]) reserve(rows int) {
	t.reserved = min(t.reserved, 2*rows)
	if rows <= t.reserved+t.reserved/64 {
		return
	}
	t.reserved = rows
	for len(t.Blocks)+len(t.spare) < (rows+rows/12)/t.blockRows {
		t.spare = append(t.spare, new(Block[C]))
	}
	t.Blocks, t.spare = slices.Grow(t.Blocks, len(t.spare)), slices.Grow(t.spare, len(t.Blocks))
}
