package collect

import (
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
)

// This file leaves out the layers that a view doesn't ask for.

func (p *picture) choosesLayers() bool { return p.view.Layers != host.LayerRange{} }

func (p *picture) showsLayer(layer int) bool {
	return layer >= p.view.Layers.From && layer < p.view.Layers.To
}

// layersByRow reports whether a block's rows must be tested one at a time.
func (p *picture) layersByRow(c *store.Columns) bool {
	return p.choosesLayers() && (c.Layer == store.MixedLayers || p.Effects.Visibility.Any()&running.Layered != 0)
}

// leavesOutLayer reports whether a whole block is on one layer that the view leaves out.
func (p *picture) leavesOutLayer(c *store.Columns) bool {
	return p.choosesLayers() && !p.layersByRow(c) && !p.showsLayer(int(c.Layer))
}

func (p *packer) hideOtherLayers(hidden *kernel.RowSet) {
	rows, added := &p.rows, p.Effects.Visibility.Layers
	for row, slot := range rows.Effect[:rows.N] {
		own := rows.Layer
		if own == store.MixedLayers {
			own = p.Program.AnimationOf(rows.Columns, row).Layer
		}
		if !p.showsLayer(int(own) + int(added[slot])) {
			hidden.Add(row)
		}
	}
}
