package collect

import (
	"math"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/strips"
)

// A strip's instances lie far apart, so each that is read costs a cache miss. A long one whose image
// is stretched is measured only at every few knots, and those between are taken to be evenly spaced.
const longStrip, measuredEvery = 24, 6

// measure works out each knot's place along the image.
func (p *picture) measure(knots []drawlist.Knot, ends *stripEnds, strip *strips.Strip) {
	// A stretched image is measured down its middle, since a pivot may stand still while a blade turns about it.
	var pivot float32
	if strip.Tile == 0 && knots[0].Aligned() {
		pivot = p.out.Materials[p.target.instances[knots[0].Instance].Material].Pivot[0]
	}
	// The knots that have been moved aren't evenly spaced, so each knot up to evenFrom and from evenTo on is measured.
	evenFrom, evenTo, stride := len(knots), len(knots), 0
	if strip.Tile == 0 && ends.newest >= longStrip {
		evenFrom, evenTo = ends.slid, ends.newest-ends.pulled
		// The same sprites are measured from tick to tick, so that the image doesn't shimmer.
		stride = measuredEvery - int((strip.Next-uint32(ends.newest+1-evenFrom))%measuredEvery)
	}
	last, length := p.positionOf(knots[0]), float32(0)
	if pivot != 0 {
		last = p.middleOf(knots[0], pivot)
	}
	for from := 0; from < len(knots)-1; {
		to := from + 1
		if from >= evenFrom && from < evenTo {
			to, stride = min(from+stride, evenTo), measuredEvery
		}
		next := p.positionOf(knots[to])
		if pivot != 0 {
			next = p.middleOf(knots[to], pivot)
		}
		way := next.Sub(last)
		step := float32(math.Sqrt(float64(min(way.Dot(way), 1e30)))) / float32(to-from)
		for between := knots[from+1 : to+1]; len(between) > 0; between = between[1:] {
			length += step
			between[0].Along = length
		}
		from, last = to, next
	}
	// A tiled image is pinned to the newest sprite, so that it lies still on sprites that do.
	start, perUnit := float32(0), 1/max(length, affine.Least)
	if strip.Tile > 0 {
		perUnit = 1 / max(strip.Tile, affine.Least)
		start = strip.Offset - float32((knots[ends.newest].Along+ends.shortfall)*perUnit)
	}
	for k := range knots {
		knots[k].Along = start + float32(knots[k].Along*perUnit)
	}
}

// middleOf returns the point halfway across an aligned strip at a knot.
func (p *picture) middleOf(k drawlist.Knot, pivot float32) affine.Vec {
	width := p.target.instances[k.Instance].Size[0]
	return p.positionOf(k).Along(drawlist.UnpackSide(k.Side), float32(width*pivot)/(-2*math.MaxInt16))
}
