package collect

import (
	"math"
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// extents keeps a sphere round each effect's sprites. Now and then each shrinks a little.
// A kernel then finds the few sprites that stick out, and only those make it grow.
type extents struct {
	scene.Tables
	// stale says that some sprite may have changed since they were measured.
	stale bool
	// spheres and of are by slot. listed has the effects that they hold anything for.
	spheres []sphere
	of      []extent
	listed  []listedEffect
	// localized is the effects' count of that name when they were measured.
	localized uint32
	measures  uint32
	// reaches has kernel.Extent's table for each archetype, as of the program's revision.
	reaches  []kernel.Lanes
	revision uint64
	scratch  *extentScratch
}

type extentScratch struct {
	extents             ecs.Column
	positions, previous ecs.Column4
	list                kernel.RowList
	rows                store.Span
	deltas              scene.DeltaReader
}

// listedEffect is all that a view reads of most effects.
type listedEffect struct {
	entity ecs.Entity
	// still holds all that is drawn of it, unless it is local.
	still            sphere
	local, outOfView bool
	// seen is the last view that saw it.
	seen uint32
}

// An extent is what an effect has besides its sphere in the world.
type extent struct {
	listed bool
	// local holds the centres of the sprites that are stored in its frame. They reach margin further, at that frame's scale.
	local         sphere
	margin, scale float32
	// ribbon is how far from its middle a ribbon of it is drawn.
	ribbon float32
}

// A sphere is a centre and a radius, which is negative if it holds nothing.
type sphere kernel.Lanes

var emptySphere = sphere{3: -affine.Most}

func (s *sphere) centre() affine.Vec { return *affine.At(s) }

func (s *sphere) radius() float32 { return s[3] }

// include grows a sphere, by as little as will hold another and then by a factor.
func (s *sphere) include(centre affine.Vec, radius, slack float32) {
	way := centre.Sub(s.centre())
	switch distance := way.Length(); {
	case s[3] < 0 || distance+s[3] <= radius:
		*affine.At(s), s[3] = centre, radius*slack
	case distance+radius > s[3]:
		grown := (s[3] + distance + radius) / 2
		*affine.At(s), s[3] = s.centre().Along(way, (grown-s[3])/distance), grown*slack
	}
}

const (
	shrinkEvery, shrinkage = 8, 0.85
	// growthSlack spares growing again on the next tick.
	growthSlack = 1.02
)

func (x *extents) measure() {
	x.stale, x.measures, x.localized = false, x.measures+1, x.Effects.Localized
	if x.scratch == nil {
		x.scratch = new(extentScratch)
		x.scratch.deltas = scene.NewDeltaReader(&x.Program.Deltas, &x.scratch.rows)
	}
	last := uint32(max(x.Effects.Slots(), 1) - 1)
	x.spheres, x.of = reuse.Cover(x.spheres, last, emptySphere), reuse.Cover(x.of, last, extent{local: emptySphere})
	if x.revision != x.Program.Revision {
		x.findReaches()
	}
	x.listed = slices.DeleteFunc(x.listed, x.renew)
	var current *store.Block
	for next := range x.Sprites.Everywhere {
		if current != nil {
			x.measureBlock(current, next)
		}
		current = next
	}
	if current != nil {
		x.measureBlock(current, current)
	}
	for i := range x.listed {
		w := &x.listed[i]
		fx := x.Effects.At(w.entity.Index())
		w.still, w.local, w.outOfView = x.whole(w.entity.Index()), fx.Local(), fx.State&store.OutOfView != 0
	}
}

// whole returns a sphere that holds all that may be drawn of an effect, in the frame that it has now.
func (x *extents) whole(slot uint32) sphere {
	e, s := &x.of[slot], x.spheres[slot]
	if e.local.radius() >= 0 {
		frame := x.Effects.At(slot).DrawFrame()
		a := &frame.Axes
		// No direction is stretched by more.
		square := max(a[0].Dot(a[0]), a[1].Dot(a[1]), a[2].Dot(a[2])) + affine.Abs(a[0].Dot(a[1])) + affine.Abs(a[0].Dot(a[2])) + affine.Abs(a[1].Dot(a[2]))
		growth := max(frame.Scale/max(e.scale, affine.Least), 1)
		s.include(frame.Point(e.local.centre()), e.local.radius()*float32(math.Sqrt(float64(square)))+e.margin*growth, 1)
	}
	if e.ribbon > 0 {
		// A ribbon swings wide of its sprites, and is as wide at its parent as at any of them.
		s[3] = s[3]*1.5 + e.ribbon
	}
	// A renderer rounds in proportion to the coordinates.
	s[3] = s[3]*1.001 + 1e-6*(affine.Abs(s[0])+affine.Abs(s[1])+affine.Abs(s[2]))
	return s
}

// renew readies an effect's extent to be measured, or clears it if it has no sprites.
func (x *extents) renew(w listedEffect) (gone bool) {
	slot, fx := w.entity.Index(), x.Effects.Alive(w.entity)
	e := &x.of[slot]
	if fx == nil || fx.Asleep {
		x.spheres[slot], *e = emptySphere, extent{local: emptySphere}
		return true
	}
	if (x.measures+slot)%shrinkEvery == 0 {
		x.spheres[slot][3] = max(x.spheres[slot][3]*shrinkage, min(x.spheres[slot][3], affine.Least))
		if fx.Local() && x.measures/shrinkEvery%4 == 0 {
			// What it left behind may all have ended, far away.
			x.spheres[slot] = emptySphere
		}
	}
	e.local, e.margin, e.ribbon, e.scale = emptySphere, 0, 0, fx.DrawFrame().Scale
	return false
}

// list returns the extent of an effect that has a sprite.
func (x *extents) list(slot uint32) *extent {
	e := &x.of[slot]
	if !e.listed {
		e.listed, e.scale, x.listed = true, x.Effects.At(slot).DrawFrame().Scale, append(x.listed, listedEffect{entity: x.Effects.Entity(slot)})
	}
	return e
}

func (x *extents) measureBlock(b, next *store.Block) {
	s, c := x.scratch, &b.Columns
	if c.Is(store.Local) {
		x.measureLocal(b)
		return
	}
	s.rows = store.NewSpan(b, next)
	rows, reach := &s.rows, x.reaches[c.ArchetypeID]
	// It is drawn up to a tick's motion back, or two if it has its own speed.
	if reach[1]++; c.Is(store.Retimed) {
		reach[1]++
	}
	position, extents := rows.Positions(), kernel.At(&s.extents[0])
	kernel.Extent(rows.N, extents, rows.Sizes(), s.deltas.PreviousSize(&s.previous), rows.Scales(), rows.Motions(), &reach)
	if c.Traits.Has(program.Floored) {
		kernel.KeepAbove(rows.N, kernel.From(&s.positions, 0), position, rows.Extra(store.Floor))
		position = kernel.From(&s.positions, 0)
	}
	var outside kernel.RowSet
	kernel.Outside(rows.N, position, extents, rows.Indices(&c.Effect), kernel.Records(&x.spheres[0]), math.MaxUint32, &outside)
	for _, row := range outside.List(rows.N, &s.list) {
		x.list(c.Effect[row])
		x.spheres[c.Effect[row]].include(scene.VecAt(position, int(row)), s.extents[row], growthSlack)
	}
	if c.Traits.Has(program.InRibbon) {
		for row, slot := range c.Effect[:b.Len] {
			if s.extents[row] > x.of[slot].ribbon {
				x.of[slot].ribbon = s.extents[row]
			}
		}
	}
}

func (x *extents) measureLocal(b *store.Block) {
	c := &b.Columns
	for row, slot := range c.Effect[:b.Len] {
		e := x.list(slot)
		now, before := pathOf(c, row)
		e.local.include(now, 0, 1)
		e.local.include(before, 0, 1)
		radius := radiusOf(&x.Tables, c, row, e.scale)
		if e.margin = max(e.margin, radius); c.Traits.Has(program.InRibbon) {
			e.ribbon = max(e.ribbon, radius)
		}
	}
}

// findReaches takes, for each archetype, the most of any animation that has it.
func (x *extents) findReaches() {
	x.revision = x.Program.Revision
	clear(x.reaches)
	for i, binding := range x.Program.Bindings {
		a := &x.Program.Animations[i]
		var perSize float32
		if a.Drawn {
			perSize = x.Program.Materials[binding.Materials[a.Blend]].ReachPerDiagonal()
		}
		for _, id := range binding.Archetypes {
			x.reaches = reuse.Cover(x.reaches, id, kernel.Lanes{})
			r := &x.reaches[id]
			r[0], r[1] = max(r[0], perSize), max(r[1], affine.Abs(a.Stretch)*perSize)
		}
	}
}

func (x *extents) shift(offset affine.Vec) {
	x.stale = true
	for _, w := range x.listed {
		centre := affine.At(&x.spheres[w.entity.Index()])
		*centre = centre.Add(offset)
	}
}
