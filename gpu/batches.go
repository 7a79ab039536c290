package gpu

import (
	"slices"

	"github.com/anime/anime/internal/asset/material"
)

// batches collects entries of the order, in one batch for each drawState. The storage of
// earlier batches stays beyond the slice's length, so that a steady frame allocates nothing.
type batches []struct {
	drawState
	entries []uint32
}

func (b *batches) add(next *drawState, m *material.Material, index uint32, boxes bool) {
	i := 0
	for i < len(*b) && (*b)[i].drawState != *next {
		i++
	}
	if i == len(*b) {
		*b = slices.Grow(*b, 1)[:i+1]
		(*b)[i].drawState = *next
	}
	(*b)[i].entries = appendEntries((*b)[i].entries, m, index, boxes)
}
