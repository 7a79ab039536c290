package collect

import (
	"math"

	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

var separator = drawlist.Knot{Instance: drawlist.Separator}

// clearKnots fills knots with separators. Writing them in order also brings them into the cache, which the packers' scattered
// writes would be slow to do.
func clearKnots(knots []drawlist.Knot) {
	filled := copy(knots, []drawlist.Knot{separator})
	for filled < len(knots) {
		filled += copy(knots[filled:], knots[:min(filled, 256)])
	}
}

// findKnots works out the index of each row's knot. It goes into the source's knots, and into the instance in place of the
// angle. A hidden row's may be any number.
func (p *packer) findKnots() {
	rows, s := &p.rows, &p.source
	if rows.Traits.Has(program.Aligned) && rows.Traits.Has(program.Turns) {
		kernel.SinCos(rows.N, kernel.From(&s.operands, 0), s.angle)
	}
	s.angle = s.scratchAngles()
	rows.Indices(rows.RibbonLane(store.RibbonStrip))
	kernel.FindKnots(rows.N, s.angle, kernel.At(&s.knots[0]), rows.Extra(store.Ribbon), &p.ribbons.bases[0], math.MaxUint32, drawlist.IndexBits(0))
	if p.ribbons.anySparse {
		p.findSparseKnots()
	}
}

// findSparseKnots corrects the knots of the rows whose strip has a knot only for each live sprite.
func (p *packer) findSparseKnots() {
	r, ordinals := &p.ribbons, p.rows.RibbonLane(store.RibbonOrdinal)
	for row, number := range p.rows.RibbonLane(store.RibbonStrip)[:p.rows.N] {
		if place := r.places[number]; place != 0 && r.shown[place-1].sparse {
			knot := r.sparseKnot(&r.shown[place-1], ordinals[row])
			p.source.knots[row], p.source.positions[components.AngleLane][row] = uint32(knot), math.Float32frombits(drawlist.IndexBits(knot))
		}
	}
}

// fillKnots points each knot of a block's rows at that row's instance. places has each row's instance, or is nil if they run on
// in order from the job's first.
func (p *packer) fillKnots(j *packJob, places []uint32) {
	knots, indices := p.out.Knots, p.source.knots[:p.rows.N]
	if j.shown < j.block.Len {
		p.noteRows(j, places)
	}
	if places == nil {
		fillInOrder(knots, indices, uint32(j.first))
		return
	}
	if !p.rows.Traits.Has(program.Aligned) {
		for row, place := range places {
			if place != drawlist.Separator {
				knots[indices[row]].Instance = place
			}
		}
		return
	}
	x, y, _ := p.axes()
	sin, cos, turns := &p.source.operands[0], &p.source.operands[1], p.rows.Traits.Has(program.Turns)
	for row, place := range places {
		if place != drawlist.Separator {
			knot, side := &knots[indices[row]], scene.VecAt(y, row)
			if turns {
				side = side.Scaled(cos[row]).Along(scene.VecAt(x, row), -sin[row])
			}
			knot.Instance = place
			knot.SetSide(side)
		}
	}
}

// fillInOrder is fillKnots for instances that run on in order. Inlined, its loop would run short of registers.
//
//go:noinline
func fillInOrder(knots []drawlist.Knot, indices []uint32, instance uint32) {
	for _, index := range indices {
		knots[index].Instance = instance
		instance++
	}
}

// noteRows records which row each instance has come from, for a job that hides some of its rows.
func (p *packer) noteRows(j *packJob, places []uint32) {
	if p.rows.N < j.block.Len {
		for i, row := range p.list[:j.shown] {
			p.ribbons.rows[j.first+i] = uint32(row)
		}
		return
	}
	for row, place := range places {
		if place != drawlist.Separator {
			p.ribbons.rows[place] = uint32(row)
		}
	}
}

// spriteOf returns the block and the row that a ribbon's instance was packed from.
func (r *ribbons) spriteOf(instance uint32) (c *store.Columns, row int) {
	j := &r.index.jobs[r.index.find(instance)]
	if j.shown < j.block.Len {
		return &j.block.Columns, int(r.rows[instance])
	}
	return &j.block.Columns, int(instance) - j.first
}

func isFilled(k *drawlist.Knot) bool { return k.Instance != drawlist.Separator }

// finishAll finishes some strips. It first reads the ends of a few, in a loop that is short enough for its cache misses to overlap.
func (p *picture) finishAll(shown []shownStrip) {
	const few = 16
	for len(shown) > 0 {
		some := shown[:min(few, len(shown))]
		p.touchEnds(some)
		for i := range some {
			p.finish(&some[i])
		}
		shown = shown[len(some):]
	}
}

// touchEnds brings into the cache what finish reads of some strips' oldest and newest sprites.
// The result and the directive keep the compiler from dropping the loads.
//
//go:noinline
func (p *picture) touchEnds(shown []shownStrip) (sum uint32) {
	knots, instances := p.out.Knots, p.target.instances
	for i := range shown {
		s := &shown[i]
		oldest, newest := knots[s.first].Instance, knots[s.end-1].Instance
		if sum += p.Strips.Strips[s.number].Tick; newest != drawlist.Separator {
			sum += uint32(instances[newest].Frame)
		}
		if sum += uint32(instances[oldest].Frame); p.fraction.Lead != 0 {
			c, row := p.ribbons.spriteOf(oldest)
			sum += c.Wait[row] + c.Cursor(row).PC + c.RibbonLane(store.RibbonInterval)[row]
		}
	}
	return sum
}

// finish completes a strip once its sprites are packed. It closes the gaps, places the two ends, and lays the image along it.
func (p *picture) finish(s *shownStrip) {
	strip, room := &p.Strips.Strips[s.number], p.out.Knots[s.first:s.end]
	fresh := 0
	if strip.Tick == p.Effects.Tick || s.ownTime {
		for k := len(room) - s.fresh; k < len(room); k++ {
			if isFilled(&room[k]) {
				fresh++
			}
		}
	}
	if p.ribbons.anyGaps {
		s.first += p.closeGaps(s.first, room)
	}
	sprites := p.out.Knots[s.first:s.end]
	knots, ends := sprites, stripEnds{newest: len(sprites) - 1}
	if s.head >= 0 {
		p.head(s, sprites, fresh, &ends)
		knots = knots[:len(knots)+1]
	}
	// Under Step, the tail of a strip that grows on every tick is always at its oldest sprite.
	if fresh < len(sprites) && (p.fraction.Lead != 0 || p.ribbons.anyOwnTime || strip.LongestInterval > 1) {
		ends.slid = p.slideTail(sprites, strip, s.head >= 0)
	}
	p.measure(knots, &ends, strip)
	if len(p.out.Ages) > 0 {
		p.ageStrip(knots)
	}
	if p.snapped() {
		for _, k := range knots {
			p.grid.Shift(&p.target.instances[k.Instance])
		}
	}
}

// stripEnds says which of a strip's knots have been moved from where their sprites are.
type stripEnds struct {
	// The first slid of them are at the tail.
	slid int
	// newest is the last knot that is a sprite's, rather than the head. The last pulled of those that end with it may have been
	// pulled back to the head, and it has been pulled back by shortfall.
	newest, pulled int
	shortfall      float32
}

// closeGaps slides a strip's older knots up toward its newest, and returns how many are then free at the start. It works that
// way round because it is mostly the old sprites that have died. first is the index of knots[0] in the list.
func (p *picture) closeGaps(first int, knots []drawlist.Knot) (free int) {
	to := len(knots)
	for to > 0 && knots[to-1].Instance != drawlist.Separator {
		to--
	}
	for from := to - 1; from >= 0; from-- {
		if isFilled(&knots[from]) {
			to--
			knots[to], knots[from] = knots[from], separator
			p.target.instances[knots[to].Instance].SetIndex(first + to)
		}
	}
	return to
}
