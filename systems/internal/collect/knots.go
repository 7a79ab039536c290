package collect

import (
	"math"

	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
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
	if rows.Traits.Has(program.Aligned) {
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
// in order from first.
func (p *packer) fillKnots(first int, places []uint32) {
	knots, indices := p.out.Knots, p.source.knots[:p.rows.N]
	if places == nil {
		for row, index := range indices {
			knots[index].Instance = uint32(first + row)
		}
		return
	}
	for row, place := range places {
		if place != drawlist.Separator {
			knots[indices[row]].Instance = place
		}
	}
	if !p.rows.Traits.Has(program.Aligned) {
		return
	}
	x, y, _ := p.axes()
	sin, cos := &p.source.operands[0], &p.source.operands[1]
	for row, place := range places {
		if place != drawlist.Separator {
			knots[indices[row]].Side = drawlist.PackSide(scene.VecAt(y, row).Scaled(cos[row]).Along(scene.VecAt(x, row), -sin[row]))
		}
	}
}

func isFilled(k drawlist.Knot) bool { return k.Instance != drawlist.Separator }

// finish completes a strip once its sprites are packed. It closes the gaps, adds the head, and lays the image along it.
func (p *picture) finish(s *shownStrip) {
	strip, room := &p.Strips.Strips[s.number], p.out.Knots[s.first:s.end]
	fresh := 0
	if strip.Tick == p.Effects.Tick || s.ownTime {
		for _, k := range room[len(room)-s.fresh:] {
			if isFilled(k) {
				fresh++
			}
		}
	}
	s.first += p.closeGaps(s.first, room)
	knots := p.out.Knots[s.first:s.end]
	if s.head >= 0 {
		knots = append(knots, p.head(s, knots, fresh))
	}
	p.measure(knots, s.end-s.first-1, strip)
}

// closeGaps slides a strip's older knots up toward its newest, and returns how many are then free at the start. It works that
// way round because it is mostly the old sprites that have died. first is the index of knots[0] in the list.
func (p *picture) closeGaps(first int, knots []drawlist.Knot) (free int) {
	to := len(knots)
	for to > 0 && knots[to-1].Instance != drawlist.Separator {
		to--
	}
	for from := to - 1; from >= 0; from-- {
		if isFilled(knots[from]) {
			to--
			knots[to], knots[from] = knots[from], separator
			p.target.instances[knots[to].Instance].SetIndex(first + to)
		}
	}
	return to
}

// head writes the instance that ends a strip at its parent, as a copy of the newest sprite, and returns its knot. The last
// fresh of the knots were born on the last tick.
func (p *picture) head(s *shownStrip, knots []drawlist.Knot, fresh int) drawlist.Knot {
	to, knot, at := &p.target, knots[len(knots)-1], s.parent
	// A strip that was laid whole on the last tick, as a beam is, isn't rewound.
	if s.lag != 0 && fresh < len(knots) {
		at = at.Along(s.motion, -s.lag)
		// Between ticks the parent is drawn short of where it started the newest sprites, so those are pulled back to it.
		for _, k := range knots[len(knots)-fresh:] {
			if position := affine.At(&to.instances[k.Instance].Position); position.Sub(at).Dot(s.motion) > 0 {
				*position = at
			}
		}
	}
	s.newest = int(knot.Instance)
	to.move(s.head, s.newest)
	*affine.At(&to.instances[s.head].Position) = at
	to.instances[s.head].SetIndex(s.end)
	if int(knot.Instance) < len(p.out.Scales) {
		p.out.Scales[s.head] = p.out.Scales[knot.Instance]
	}
	knot.Instance = uint32(s.head)
	return knot
}

// A strip's instances lie far apart, so each that is read costs a cache miss. A long one whose image
// is stretched is measured only at every few knots, and those between are taken to be evenly spaced.
const longStrip, measuredEvery = 24, 6

// measure works out each knot's place along the image. newest is the index of the last knot that is a sprite's, rather than the
// head.
func (p *picture) measure(knots []drawlist.Knot, newest int, strip *strips.Strip) {
	stride := 1
	if strip.Tile == 0 && newest >= longStrip {
		stride = measuredEvery
	}
	position := func(k int) affine.Vec { return *affine.At(&p.target.instances[knots[k].Instance].Position) }
	// The same sprites are measured from tick to tick, so that the image doesn't shimmer.
	from, to, last, length := 0, stride-int((strip.Next-uint32(newest+1))%uint32(stride)), position(0), float32(0)
	for from < len(knots)-1 {
		if to > newest {
			to = max(newest, from+1)
		}
		next := position(to)
		way := next.Sub(last)
		step := float32(math.Sqrt(float64(min(way.Dot(way), 1e30)))) / float32(to-from)
		for from < to {
			from++
			length += step
			knots[from].Along = length
		}
		last, to = next, to+stride
	}
	// A tiled image is pinned to the newest sprite, so that it lies still on sprites that do.
	start, perUnit := float32(0), 1/max(length, affine.Least)
	if strip.Tile > 0 {
		perUnit = 1 / max(strip.Tile, affine.Least)
		start = strip.Offset - float32(knots[newest].Along*perUnit)
	}
	for k := range knots {
		knots[k].Along = start + float32(knots[k].Along*perUnit)
	}
}
