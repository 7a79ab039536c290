package contact

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/sweep"
)

// nearEnd is the share of a solid's travel within which a new sprite clearly belongs to the pose at that end.
const nearEnd = 0.2

// bornEarly finds the new sprites that the game has put just off a solid in a pose that the ticks have yet to reach. They are on
// the wrong side of the surface as it was. It sets the scratch stride to the one that takes them to the right side.
func (w *contactWorker) bornEarly(p *part, rows []uint16) (early kernel.RowSet) {
	s := w.pushes
	var newborn, list kernel.RowList
	count := 0
	for _, row := range rows {
		if w.rows.Serial[row] >= w.tick.solids.firstUnswept {
			newborn[count] = row
			count++
		}
	}
	if count == 0 {
		return early
	}
	s.stride = sweep.Stride{From: p.stride.From, To: p.target, Old: p.stride.Old}
	var doubtful kernel.RowSet
	probes := w.probe(p, newborn[:count], false)
	for _, r := range probes.Rows() {
		row := int(r)
		origin, normal := probes.From.Vec(row), w.Effects.FlipY(probes.Normal.Vec(row))
		if normal == (affine.Vec{}) {
			continue
		}
		// Either side of a thin solid is outside it. A sprite that is about where the surface was, as the child of a hit is, keeps
		// the side that it was on then. One that is near neither pose is taken to be on top.
		early.Add(row)
		if share := shareOf(origin, probes.To.Vec(row), p.solid.Carry(&s.stride, origin)); share > 1-nearEnd || share > nearEnd && normal.Y < 0 {
			doubtful.Add(row)
		}
	}
	// The way back meets the solid only if it is thin.
	probes = w.probe(p, doubtful.List(w.rows.N, &list), true)
	for _, row := range probes.Rows() {
		if probes.Normal.Vec(int(row)) != (affine.Vec{}) {
			early.Remove(int(row))
		}
	}
	s.stride = sweep.Stride{From: p.target, To: p.stride.To}
	return early
}

// probe sweeps a solid, in its latest pose, with the way from each row's start to where the scratch stride carries that, or with
// the way back.
func (w *contactWorker) probe(p *part, rows []uint16, back bool) *sweep.Legs {
	sealed := w.legs.Inner()
	for _, row := range rows {
		from := w.Effects.FlipY(w.pushes.origin.Vec(int(row)))
		to := p.solid.Carry(&w.pushes.stride, from)
		if back {
			from, to = to, from
		}
		sealed.Legs().Add(int(row), from, to)
	}
	p.solid.SweepAt(&p.target, sealed)
	return sealed.Legs()
}
