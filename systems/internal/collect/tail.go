package collect

import (
	"encoding/binary"

	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
)

// slideTail keeps a strip's tail from jumping when its oldest sprites end. It slides them along the strip as their end comes
// near, so that they reach the first sprite that outlives them just as they go. It returns how many of the knots it has moved.
// growing says that the strip's parent may still add to it.
//
// The slide takes as many ticks as there were between their birth and the one before, so it begins when the last one finishes.
func (p *picture) slideTail(knots []drawlist.Knot, strip *strips.Strip, growing bool) (slid int) {
	if len(knots) < 2 {
		return 0
	}
	c, row := p.ribbons.spriteOf(knots[0].Instance)
	ticks := c.RibbonLane(store.RibbonInterval)[row]
	horizon := ticks
	if ticks == 0 {
		horizon = max(uint32(strip.LongestInterval), 1)
	}
	left := p.ticksLeft(c, row, horizon)
	if left > horizon {
		return 0
	}
	goal, nextInterval := p.firstSurvivor(knots, left)
	switch {
	case goal == len(knots):
		// The whole strip ends at once. It drains only if it is the last of a trail, whose sprites outlived the next birth.
		if growing || ticks == 0 || !p.outlives(c, row, ticks) {
			return 0
		}
		goal--
	case goal > 1 && p.startsOver(knots, goal):
		return 0
	case ticks == 0:
		// These were the strip's first sprites, so there is no slide before theirs.
		ticks = max(nextInterval, 1)
	case ticks > 2*nextInterval:
		// So long an interval may have held a pause, and the slide before may then have finished only a tick ago.
		ticks = 1
	}
	if left > ticks {
		return 0
	}
	fraction := p.fraction
	if c.Is(ownTime) {
		fraction = p.EffectOf(c, row).FractionAt(fraction)
	}
	// An effect that has its own speed may be drawn more than a tick behind. The tail then reaches back toward a sprite that has ended.
	lead := fraction.Lead
	if fraction.Lag > 1 && c.RibbonLane(store.RibbonOrdinal)[row] > 0 {
		lead = 1 - fraction.Lag
	}
	return p.moveTail(knots, float32((float32(ticks-left)+lead)/float32(ticks)*float32(goal)), goal)
}

// ticksLeft returns in how many ticks a sprite ends, or any number over horizon if that is later or can't be foreseen.
func (p *picture) ticksLeft(c *store.Columns, row int, horizon uint32) uint32 {
	waiting := c.Ticks(row)
	if waiting > horizon {
		return waiting
	}
	// Most waits that end soon are the script's last.
	if cursor := c.Cursor(row); cursor.Laps == 0 && p.Program.Ops[cursor.PC].Code == program.End {
		return waiting
	}
	stopped := p.Effects.Stopped > 0 && p.EffectOf(c, row).Stopped
	return waiting + p.Program.TicksToEnd(*c.Cursor(row), stopped, horizon-waiting)
}

// outlives reports whether the whole life of a sprite's script is longer than so many ticks.
func (p *picture) outlives(c *store.Columns, row int, ticks uint32) bool {
	start := components.ScriptVM{PC: p.Program.ScriptOf(c, row).PC}
	return p.Program.TicksToEnd(start, false, ticks) > ticks
}

// firstSurvivor returns the first knot after the oldest whose sprite has more than so many ticks left, and the interval before that
// sprite's birth. If there is none it returns len(knots).
func (p *picture) firstSurvivor(knots []drawlist.Knot, ticks uint32) (knot int, interval uint32) {
	for knot = 1; knot < len(knots); knot++ {
		if c, row := p.ribbons.spriteOf(knots[knot].Instance); p.ticksLeft(c, row, ticks) > ticks {
			return knot, c.RibbonLane(store.RibbonInterval)[row]
		}
		// If the newest ends too, then those between are taken to, which spares reading every sprite of a beam.
		if knot == 1 {
			if c, row := p.ribbons.spriteOf(knots[len(knots)-1].Instance); p.ticksLeft(c, row, ticks) <= ticks {
				break
			}
		}
	}
	return len(knots), 0
}

// startsOver reports whether a strip goes back toward its start at a knot, as a beam does that is laid again before it has ended.
func (p *picture) startsOver(knots []drawlist.Knot, knot int) bool {
	at := p.positionOf(knots[knot])
	toStart, toLast := p.positionOf(knots[0]).Sub(at), p.positionOf(knots[knot-1]).Sub(at)
	return toStart.Dot(toStart) < toLast.Dot(toLast)
}

func (p *picture) positionOf(k drawlist.Knot) affine.Vec {
	return *affine.At(&p.target.instances[k.Instance].Position)
}

// moveTail gives a strip's first knots the position, width, colour and side that it has at a place, which is counted in knots and
// is at most goal. It returns how many they are.
func (p *picture) moveTail(knots []drawlist.Knot, place float32, goal int) (moved int) {
	if place == 0 {
		return 0
	}
	last := min(max(int(place), 0), goal-1)
	share := place - float32(last)
	tail, next := &p.target.instances[knots[last].Instance], &p.target.instances[knots[last+1].Instance]
	position := affine.At(&tail.Position)
	*position = position.Along(affine.At(&next.Position).Sub(*position), share)
	if share > 0 {
		tail.Size[0] += float32((next.Size[0] - tail.Size[0]) * share)
		nextColor := next.Color
		if tail.Material != next.Material {
			nextColor = p.matchUnits(tail, next)
		}
		tail.Color = mixColors(&tail.Color, &nextColor, share)
		if k := &knots[last]; k.Aligned() {
			if side := k.Across().Scaled(1-share).Along(knots[last+1].Across(), share).Unit(); side != (affine.Vec{}) {
				k.SetSide(side)
			}
		}
	}
	for k := range knots[:last] {
		in := &p.target.instances[knots[k].Instance]
		in.Position, in.Size[0], in.Color, knots[k].Side = tail.Position, tail.Size[0], tail.Color, knots[last].Side
		if in.Material != tail.Material {
			in.Color = p.matchUnits(in, tail)
		}
	}
	return last + 1
}

// matchUnits returns other's colour in the same units as in's. If only one of the two has exact colour, it is the one that is
// converted, since the other's material may have no exact twin.
func (p *picture) matchUnits(in, other *drawlist.Instance) [4]uint8 {
	switch exact, otherExact := p.out.Materials[in.Material].ExactColor, p.out.Materials[other.Material].ExactColor; {
	case exact && !otherExact:
		in.Color, in.Material = drawlist.Coarse(in.Color), in.Material-1
	case otherExact && !exact:
		return drawlist.Coarse(other.Color)
	}
	return other.Color
}

// mixColors returns the colour that is a share of the way from a to b. It mixes two channels with each multiplication.
func mixColors(a, b *[4]uint8, share float32) (mixed [4]uint8) {
	const evens, halves = 0x00ff00ff, 0x00800080
	from, to, weight := binary.LittleEndian.Uint32(a[:]), binary.LittleEndian.Uint32(b[:]), uint32(share*256)
	even := (from&evens*(256-weight) + to&evens*weight + halves) >> 8 & evens
	odd := (from>>8&evens*(256-weight) + to>>8&evens*weight + halves) &^ evens
	binary.LittleEndian.PutUint32(mixed[:], even|odd)
	return mixed
}
