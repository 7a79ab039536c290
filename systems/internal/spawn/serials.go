package spawn

import (
	"math"
	"slices"

	"github.com/anime/anime/internal/sim/store"
)

// reserveSerials makes room for n more births. When the numbers run out, which
// takes billions of births, the live sprites are numbered afresh in the same order.
func (p *Pass) reserveSerials(n int) {
	if uint64(p.serial)+uint64(n) > math.MaxUint32 {
		p.serial = renumber(p.Sprites)
		p.Strips.CloseAll()
	}
}

func renumber(sprites *store.Store) (next uint32) {
	var serials []uint32
	for b := range sprites.Everywhere {
		serials = append(serials, b.Columns.Serial[:b.Len]...)
	}
	slices.Sort(serials)
	for b := range sprites.Everywhere {
		for row, serial := range b.Columns.Serial[:b.Len] {
			rank, _ := slices.BinarySearch(serials, serial)
			b.Columns.Serial[row] = uint32(rank)
		}
	}
	return uint32(len(serials))
}
