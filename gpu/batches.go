package gpu

import (
	"slices"

	"github.com/anime/anime/internal/asset/material"
)

// batches gathers entries by their pass. Past its length it keeps the storage of earlier ones.
type batches []struct {
	pass
	entries []uint32
}

func (b *batches) add(next pass, m *material.Material, index uint32) {
	i := 0
	for i < len(*b) && (*b)[i].pass != next {
		i++
	}
	if i == len(*b) {
		*b = slices.Grow(*b, 1)[:i+1]
		(*b)[i].pass = next
	}
	(*b)[i].entries = appendEntries((*b)[i].entries, m, index)
}
