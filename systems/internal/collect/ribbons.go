package collect

import (
	"cmp"
	"math"
	"slices"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
	"github.com/anime/anime/systems/internal/scene"
)

// ribbons puts the sprites of each strip in order, with no sort. It gives each strip a knot for each ordinal that may be
// alive, the packers put each sprite at its own, and then the gaps that the dead have left are closed.
type ribbons struct {
	scene.Tables
	shown []shownStrip
	// heads is how many of those reach their parent. Those points are the list's first instances.
	heads int
	// spare is a ribbon's material, for the head of a strip that turns out to have no sprites.
	spare uint16

	// These are by strip. bases has the bits of what to add to an ordinal to get that sprite's knot, and places 1 + its place among shown, or 0.
	bases  []kernel.Lanes
	places []uint32

	// These are recount's scratch space.
	tallies []tally
	sparse  []sparseSprite
}

type shownStrip struct {
	number uint32
	// Its knots are those from first up to end, and the one at end is for its head.
	first, end int
	// head is the instance at the parent, or -1. The parent is at parent, having moved by motion on the last tick.
	head int
	// newest is the instance that the head is a copy of, or -1.
	newest         int
	parent, motion affine.Vec
	lag            float32
	// ownTime says that its effect is paused or retimed.
	ownTime bool
}

// mostlyGaps reports whether so many knots are mostly gaps, for so many sprites.
func mostlyGaps(knots, sprites uint64) bool { return knots > 4*sprites }

// spareKnots is how many gaps a whole picture may have on top of that, before it is worth closing them.
// Allowing as many to each strip would give a crowd of short strips dozens of knots for each sprite.
const spareKnots = 64

// plan returns how many knots the ribbons of some jobs need. With partial, those in blocks with an absent state aren't among them.
func (r *ribbons) plan(jobs []packJob, phase running.TickFraction, absent store.State, partial bool) (knots int) {
	r.shown, r.heads = r.shown[:0], 0
	if len(jobs) == 0 {
		return 0
	}
	all, anyHidden := r.Strips.Strips, false
	var rows, spans uint64
	for i := range jobs {
		rows, anyHidden = rows+uint64(jobs[i].shown), anyHidden || jobs[i].shown < jobs[i].block.Len
	}
	for i := range all {
		spans += uint64(all[i].Span())
	}
	// What the last Collect found is usually near enough, and saves a pass over the sprites.
	recounted := partial || anyHidden || spans > spareKnots && mostlyGaps(spans-spareKnots, rows)
	if recounted {
		r.recount(jobs, partial)
	}
	r.spare = jobs[0].block.Columns.Material(0)
	r.bases, r.places = slices.Grow(r.bases[:0], len(all))[:len(all)], slices.Grow(r.places[:0], len(all))[:len(all)]
	knots = 1
	for number := range all {
		strip := &all[number]
		if r.places[number] = 0; strip.Span() == 0 || recounted && !r.tallies[number].shown {
			continue
		}
		end := knots + int(strip.Span())
		r.shown = append(r.shown, shownStrip{number: uint32(number), first: knots, end: end, head: -1, newest: -1})
		r.places[number], r.bases[number][0] = uint32(len(r.shown)), math.Float32frombits(uint32(knots)-strip.Oldest)
		knots = end + 2
	}
	for b := range r.Sprites.Everywhere {
		if b.Columns.Traits.Has(program.StartsRibbons) && !b.Columns.Is(absent) {
			for row := range b.Len {
				r.findHeads(&b.Columns, row, phase)
			}
		}
	}
	return knots
}

// A tally counts a strip's sprites. Ages count back from its Next, so that ordinals may wrap round.
type tally struct {
	count, oldest uint32
	shown         bool
}

func (t *tally) isSparse() bool { return mostlyGaps(uint64(t.oldest), uint64(t.count)) }

type sparseSprite struct {
	// order is the strip's number, and then the sprite's age.
	order   uint64
	ordinal *uint32
}

// recount finds each strip's oldest sprite, and whether it is in view.
func (r *ribbons) recount(jobs []packJob, partial bool) {
	all := r.Strips.Strips
	r.tallies = slices.Grow(r.tallies[:0], len(all))[:len(all)]
	clear(r.tallies)
	for i := range jobs {
		j, c := &jobs[i], &jobs[i].block.Columns
		ordinals := c.RibbonLane(store.RibbonOrdinal)
		for row, number := range c.RibbonLane(store.RibbonStrip)[:j.block.Len] {
			t := &r.tallies[number]
			t.count, t.oldest, t.shown = t.count+1, max(t.oldest, all[number].Next-ordinals[row]), !j.hidden.Has(row)
		}
	}
	if slices.ContainsFunc(r.tallies, func(t tally) bool { return t.isSparse() }) {
		r.renumber(jobs)
	}
	for number := range all {
		if t := &r.tallies[number]; t.count > 0 || !partial {
			all[number].Oldest = all[number].Next - t.oldest
		}
	}
}

// renumber closes the gaps in the ordinals of the strips that are mostly gaps, as one is whose first sprite outlives the rest.
func (r *ribbons) renumber(jobs []packJob) {
	all := r.Strips.Strips
	for i := range jobs {
		c := &jobs[i].block.Columns
		for row, number := range c.RibbonLane(store.RibbonStrip)[:jobs[i].block.Len] {
			if ordinal := &c.RibbonLane(store.RibbonOrdinal)[row]; r.tallies[number].isSparse() {
				r.sparse = append(r.sparse, sparseSprite{uint64(number)<<32 | uint64(all[number].Next-*ordinal), ordinal})
			}
		}
	}
	slices.SortFunc(r.sparse, func(a, b sparseSprite) int { return cmp.Compare(a.order, b.order) })
	var freshAge uint32
	for i, joint := range r.sparse {
		number := joint.order >> 32
		t, strip := &r.tallies[number], &all[number]
		if i == 0 || r.sparse[i-1].order>>32 != number {
			t.oldest, freshAge, strip.Fresh = 0, strip.Next-strip.Fresh, strip.Next
		}
		t.oldest++
		*joint.ordinal = strip.Next - t.oldest
		// Fresh must go on marking just the sprites that were born on the strip's last tick.
		if uint32(joint.order) <= freshAge {
			strip.Fresh = *joint.ordinal
		}
	}
	clear(r.sparse)
	r.sparse = r.sparse[:0]
}

// findHeads gives a head to each strip in view that a sprite is still adding to.
func (r *ribbons) findHeads(c *store.Columns, row int, phase running.TickFraction) {
	led := &c.RibbonLane(store.RibbonStarted)[row]
	*led = r.Strips.Of(strips.Parent(c.Serial[row]), *led)
	for number := *led; number != strips.None; number = r.Strips.Strips[number].Sibling {
		strip, fx := &r.Strips.Strips[number], r.EffectOf(c, row)
		if r.places[number] == 0 || strip.Stoppable && fx.Stopped || !strip.Attached && strip.Teleports != r.TeleportsOf(c, row) ||
			c.Cursor(row).PC-r.Program.AnimationOf(c, row).Scripts[0].PC > strip.Until {
			continue
		}
		s := &r.shown[r.places[number]-1]
		s.head, s.parent, s.motion, s.lag = r.heads, c.Position.Vec(row), c.Motion().Vec(row), fx.FractionAt(phase).Lag
		r.heads, s.ownTime = r.heads+1, c.Is(ownTime)
		if c.Traits.Has(program.Floored) {
			s.parent.Y = max(s.parent.Y, c.Optional[store.Floor][store.FloorLevel][row])
		}
		if c.Is(store.Local) {
			s.parent, s.motion = fx.DrawFrame().Point(s.parent).Tamed(), fx.DrawFrame().Axes.Apply(s.motion).Tamed()
		}
	}
}
