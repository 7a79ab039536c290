package collect

import (
	"sync/atomic"

	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
)

// An earlyTarget takes the few sprites that a block shows as soon as they are found, while culling has their columns in the cache.
// Their place in the list isn't known until later, and they are copied there then.
type earlyTarget struct {
	target
	// asked is how much room the packers have asked for. A block that doesn't get it is packed later, with the same result.
	asked atomic.Int64
}

// reset readies the target for a picture like the last.
func (t *earlyTarget) reset() {
	if n := int(t.asked.Swap(0)); n > len(t.instances) {
		t.instances = drawlist.Resize(t.instances, n)
		t.instances = t.instances[:cap(t.instances)]
		t.depths, t.serials = make([]float32, len(t.instances)), make([]uint32, len(t.instances))
	}
}

// packEarly packs a block now if it shows few of its rows, and nothing about them depends on their place in the list.
func (p *packer) packEarly(j *packJob) {
	if !p.view.Cull || j.shown == 0 || !j.showsFew() || p.rows.Traits.Has(revisited|program.Oriented) || p.layering.active || p.snapped() {
		return
	}
	room := kernel.RoundUp(j.shown)
	end := int(p.early.asked.Add(int64(room)))
	if end > len(p.early.instances) {
		return
	}
	p.selectShown(j)
	p.arrange(j, 0)
	p.write(j, &p.early.target, end-room)
	j.early = 1 + end - room
}
