package collect

import (
	"math"
	"slices"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
	"github.com/anime/anime/systems/internal/scene"
)

// ribbons puts the sprites of each strip in order without sorting them. It gives a strip one knot for each ordinal from its
// oldest live sprite's on, the packers put each sprite at its own knot, and then the gaps that the dead have left are closed.
type ribbons struct {
	*scene.Preview
	shown []shownStrip
	index *jobIndex
	// anyOwnTime says that some block of ribbons' sprites is paused or has a speed of its own.
	anyOwnTime bool
	// rows has the row of each instance, but only for the jobs that hide some of their rows.
	rows []uint32
	// heads is how many of the shown strips reach their parent. Those end points are the list's first instances.
	heads int

	// These are by strip. oldest has the least ordinal of its shown sprites, and places has 1 + its place among shown, or 0.
	oldest, places []uint32
	// bases has the bits of what to add to a sprite's ordinal to get its knot.
	bases []kernel.Lanes

	// anyGaps says that some strip lacks a sprite that is younger than its oldest.
	anyGaps bool
	// anySparse says that some strip has a knot only for each live sprite. ordinals then has the ordinal that each such knot is for.
	anySparse        bool
	counts, ordinals []uint32
	list             kernel.RowList
}

// A shownStrip is a strip that has sprites in the picture.
type shownStrip struct {
	number uint32
	// Its knots are those from first up to end, and the one at end is for its head.
	// The last fresh of them are for sprites that were born on the strip's latest tick.
	first, end, fresh int
	// head is the instance that is drawn at the parent, or -1, and newest is the instance that it is a copy of.
	head, newest int
	// The parent is at parent, having moved by motion on the last tick, and is drawn lag of a tick behind that.
	parent, motion affine.Vec
	lag            float32
	// effect is the parent's, and parentIsLocal says that the parent moves with that effect's matrix.
	effect        *running.Effect
	parentIsLocal bool
	// ownTime says that its effect is paused or has a speed of its own.
	ownTime bool
	// sparse says that its ordinals are mostly gaps, as they are when its first sprite outlives the rest.
	sparse bool
}

// mostlyGaps reports whether so many knots are mostly gaps, for so many sprites.
func mostlyGaps(knots, sprites uint64) bool { return knots > 4*sprites }

// spareKnots is how many gaps a whole picture may have on top of that, before it is worth closing them.
// Allowing as many to each strip would give a crowd of short strips dozens of knots for each sprite.
const spareKnots = 64

const noOrdinal = math.MaxUint32

// plan lays out the strips whose sprites some jobs show, and returns how many knots they need.
func (r *ribbons) plan(jobs []packJob, fraction running.TickFraction) (knots int) {
	r.shown, r.heads, r.anySparse = r.shown[:0], 0, false
	if len(jobs) == 0 {
		return 0
	}
	all := r.Strips.Strips
	sprites, spans := r.findOldest(jobs)
	if r.anyGaps = spans != sprites; spans > spareKnots && mostlyGaps(spans-spareKnots, sprites) {
		r.anySparse, r.counts = true, drawlist.Resize(r.counts, len(all))
		clear(r.counts)
		r.eachShown(jobs, func(number, _ uint32) { r.counts[number]++ })
	}
	r.bases, r.places = slices.Grow(r.bases[:0], len(all))[:len(all)], drawlist.Resize(r.places, len(all))
	knots = 1
	for number, oldest := range r.oldest {
		if r.places[number] = 0; oldest == noOrdinal {
			continue
		}
		strip, s := &all[number], reuse.Grow(&r.shown)
		span := strip.Next - oldest
		*s = shownStrip{number: uint32(number), first: knots, fresh: int(min(strip.Next-strip.Fresh, span)), head: -1}
		if r.anySparse && mostlyGaps(uint64(span), uint64(r.counts[number])) {
			s.sparse, span = true, r.counts[number]
		}
		r.places[number], r.bases[number][0] = uint32(len(r.shown)), math.Float32frombits(uint32(knots)-oldest)
		s.end = knots + int(span)
		knots = s.end + 2
	}
	if r.anySparse {
		r.orderSparse(jobs, knots)
	}
	r.eachHead(func(number uint32, c *store.Columns, row int) {
		if r.places[number] != 0 {
			s := &r.shown[r.places[number]-1]
			s.parent, s.motion = r.parentOf(c, row)
			s.effect, s.parentIsLocal = r.EffectOf(c, row), c.Is(store.Local)
			s.head, s.lag, s.ownTime = r.heads, s.effect.FractionAt(fraction).Lag, c.Is(ownTime)
			r.heads++
		}
	})
	r.anyOwnTime = slices.ContainsFunc(jobs, func(j packJob) bool { return j.block.Columns.Is(ownTime) })
	if slices.ContainsFunc(jobs, func(j packJob) bool { return j.shown < j.block.Len }) {
		r.rows = drawlist.Resize(r.rows, knots)
	}
	return knots
}

// eachShown calls visit with the strip and the ordinal of each sprite that some jobs show.
func (r *ribbons) eachShown(jobs []packJob, visit func(number, ordinal uint32)) {
	for i := range jobs {
		c := &jobs[i].block.Columns
		numbers, ordinals := c.RibbonLane(store.RibbonStrip), c.RibbonLane(store.RibbonOrdinal)
		for _, row := range jobs[i].shownRows(&r.list) {
			visit(numbers[row], ordinals[row])
		}
	}
}

// findOldest fills in oldest. It returns how many sprites are shown, and how many ordinals their strips span.
func (r *ribbons) findOldest(jobs []packJob) (sprites, spans uint64) {
	oldest := drawlist.Resize(r.oldest, len(r.Strips.Strips))
	for number := range oldest {
		oldest[number] = noOrdinal
	}
	// This is eachShown written out, since it runs for every ribbon's sprite on every Collect.
	for i := range jobs {
		c := &jobs[i].block.Columns
		numbers, ordinals := c.RibbonLane(store.RibbonStrip), c.RibbonLane(store.RibbonOrdinal)
		if sprites += uint64(jobs[i].shown); jobs[i].shown == jobs[i].block.Len {
			lowerOldest(oldest, numbers[:jobs[i].shown], ordinals[:jobs[i].shown])
			continue
		}
		for _, row := range jobs[i].shownRows(&r.list) {
			if least := &oldest[numbers[row]]; ordinals[row] < *least {
				*least = ordinals[row]
			}
		}
	}
	for number, ordinal := range oldest {
		if ordinal != noOrdinal {
			spans += uint64(r.Strips.Strips[number].Next - ordinal)
		}
	}
	r.oldest = oldest
	return sprites, spans
}

// lowerOldest is findOldest's work for a block that is wholly shown. Inlined, its loop would run short of registers.
//
//go:noinline
func lowerOldest(oldest, numbers, ordinals []uint32) {
	for row, ordinal := range ordinals[:len(numbers)] {
		// This seldom passes, so it is faster than storing the lesser each time.
		if least := &oldest[numbers[row]]; ordinal < *least {
			*least = ordinal
		}
	}
}

// orderSparse lists the ordinals of each sparse strip in order, at the places of that strip's knots.
func (r *ribbons) orderSparse(jobs []packJob, knots int) {
	r.ordinals = drawlist.Resize(r.ordinals, knots)
	r.eachShown(jobs, func(number, ordinal uint32) {
		if s := &r.shown[r.places[number]-1]; s.sparse {
			r.ordinals[s.end-int(r.counts[number])] = ordinal
			r.counts[number]--
		}
	})
	for i := range r.shown {
		if s := &r.shown[i]; s.sparse {
			slices.Sort(r.ordinals[s.first:s.end])
			s.fresh = s.end - r.sparseKnot(s, r.Strips.Strips[s.number].Fresh)
		}
	}
}

// sparseKnot returns the first of a sparse strip's knots that is for an ordinal, or for a later one.
func (r *ribbons) sparseKnot(s *shownStrip, ordinal uint32) int {
	place, _ := slices.BinarySearch(r.ordinals[s.first:s.end], ordinal)
	return s.first + place
}

// eachHead calls visit for each strip that a sprite is still adding to, with that sprite.
func (r *ribbons) eachHead(visit func(number uint32, c *store.Columns, row int)) {
	for b := range r.Blocks {
		c := &b.Columns
		if !c.Traits.Has(program.StartsRibbons) || c.Is(store.Waking|store.StandIn) {
			continue
		}
		for row := range b.Len {
			if r.Outdated(c, row) {
				continue
			}
			// The guess only spares a search, so correcting it changes no result.
			guess := &c.RibbonLane(store.RibbonStarted)[row]
			*guess = r.Strips.Of(strips.Parent(c.Serial[row]), *guess)
			for number := *guess; number != strips.None; number = r.Strips.Strips[number].Sibling {
				if r.addsTo(c, row, &r.Strips.Strips[number]) {
					visit(number, c, row)
				}
			}
		}
	}
}

// addsTo reports whether a sprite may yet add to one of its strips.
func (r *ribbons) addsTo(c *store.Columns, row int, strip *strips.Strip) bool {
	stopped := strip.Stoppable && r.Effects.Stopped > 0 && r.EffectOf(c, row).Stopped
	leftBehind := !strip.Attached && strip.Teleports != r.TeleportsOf(c, row)
	return !stopped && !leftBehind && c.Cursor(row).PC-r.Program.AnimationOf(c, row).Scripts[0].PC <= strip.Until
}

// parentOf returns where a ribbon's parent is in the world, and how far it moved on the last tick.
func (r *ribbons) parentOf(c *store.Columns, row int) (place, motion affine.Vec) {
	place, motion = c.Position.Vec(row), c.Motion().Vec(row)
	if c.Traits.Has(program.Floored) {
		place.Y = max(place.Y, c.Optional[store.Floor][store.FloorLevel][row])
	}
	if c.Is(store.Local) {
		frame := r.EffectOf(c, row).DrawFrame()
		return frame.Point(place).Tamed(), frame.Axes.Apply(motion).Tamed()
	}
	return place, motion
}
