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
	r := ruler{instances: p.target.instances}
	// A stretched image is measured down its middle, since a pivot may stand still while a blade turns about it.
	if strip.Tile == 0 && knots[0].Aligned() {
		r.toMiddle = p.out.Materials[r.instances[knots[0].Instance].Material].Pivot[0] / (-2 * math.MaxInt16)
	}
	var length float32
	if evenFrom, evenTo := ends.slid, ends.newest-ends.pulled; strip.Tile == 0 && ends.newest >= longStrip && evenFrom < evenTo {
		// The same sprites are measured from tick to tick, so that the image doesn't shimmer. The knots that have been moved
		// aren't evenly spaced, so each of those is measured.
		firstStride := measuredEvery - int((strip.Next-uint32(ends.newest+1-evenFrom))%measuredEvery)
		length = r.everyKnot(knots[:evenFrom+1], 0)
		length = r.everyFew(knots[evenFrom:evenTo+1], firstStride, length)
		length = r.everyKnot(knots[evenTo:], length)
	} else {
		length = r.everyKnot(knots, 0)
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

// A ruler sets the Along of some knots to their distance along a strip. Its methods take that distance for the first of the knots,
// and return it for the last.
type ruler struct {
	instances []drawlist.Instance
	// toMiddle, times a knot's width and its Side, leads from its position to the line that is measured.
	toMiddle float32
}

func (r ruler) positionOf(k *drawlist.Knot) affine.Vec {
	return *affine.At(&r.instances[k.Instance].Position)
}

// acrossTo returns the way from a knot's position to the line that is measured.
func (r ruler) acrossTo(k *drawlist.Knot) affine.Vec {
	far := r.instances[k.Instance].Size[0] * r.toMiddle
	return affine.Vec{X: float32(float32(k.Side[0]) * far), Y: float32(float32(k.Side[1]) * far), Z: float32(float32(k.Side[2]) * far)}
}

func distance(a, b affine.Vec) float32 {
	way := b.Sub(a)
	squared := way.Dot(way)
	if !(squared < 1e30) {
		squared = 1e30
	}
	return float32(math.Sqrt(float64(squared)))
}

func (r ruler) everyKnot(knots []drawlist.Knot, length float32) float32 {
	if r.toMiddle != 0 {
		last := r.positionOf(&knots[0]).Add(r.acrossTo(&knots[0]))
		for k := 1; k < len(knots); k++ {
			next := r.positionOf(&knots[k]).Add(r.acrossTo(&knots[k]))
			length += distance(last, next)
			knots[k].Along, last = length, next
		}
		return length
	}
	last := r.positionOf(&knots[0])
	for k := 1; k < len(knots); k++ {
		next := r.positionOf(&knots[k])
		length += distance(last, next)
		knots[k].Along, last = length, next
	}
	return length
}

func (r ruler) everyFew(knots []drawlist.Knot, stride int, length float32) float32 {
	last := r.positionOf(&knots[0]).Add(r.acrossTo(&knots[0]))
	for rest := knots[1:]; len(rest) > 0; stride = measuredEvery {
		some := rest[:min(stride, len(rest))]
		next := r.positionOf(&some[len(some)-1])
		if r.toMiddle != 0 {
			next = next.Add(r.acrossTo(&some[len(some)-1]))
		}
		step := distance(last, next) / float32(len(some))
		for k := range some {
			length += step
			some[k].Along = length
		}
		rest, last = rest[len(some):], next
	}
	return length
}
