package ecs

import "github.com/anime/anime/internal/affine"

// ColumnRows is the length of every column. The vector kernels are generated for it.
const ColumnRows = 1200

// A Column holds one number for each row of a block.
type Column = [ColumnRows]float32

// An IntColumn holds one whole number for each row of a block.
type IntColumn = [ColumnRows]uint32

// A Column4 is four adjacent columns, which are called its lanes. They are usually x, y, z and an angle, or r, g, b and a.
type Column4 [4]Column

// Vec returns a row's first three numbers.
func (c *Column4) Vec(row int) affine.Vec {
	return affine.Vec{X: c[0][row], Y: c[1][row], Z: c[2][row]}
}

// SetVec sets a row's first three numbers.
func (c *Column4) SetVec(row int, v affine.Vec) { c[0][row], c[1][row], c[2][row] = v.X, v.Y, v.Z }

// AddVec adds to a row's first three numbers.
func (c *Column4) AddVec(row int, v affine.Vec) { c.SetVec(row, c.Vec(row).Add(v)) }

// Lanes returns a row's four numbers.
func (c *Column4) Lanes(row int) [4]float32 {
	return [4]float32{c[0][row], c[1][row], c[2][row], c[3][row]}
}

// Set sets a row's four numbers.
func (c *Column4) Set(row int, x, y, z, w float32) {
	c[0][row], c[1][row], c[2][row], c[3][row] = x, y, z, w
}

// CopyRow sets a row's four numbers from a row of another.
func (c *Column4) CopyRow(to int, other *Column4, from int) {
	c.Set(to, other[0][from], other[1][from], other[2][from], other[3][from])
}
