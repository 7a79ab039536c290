package collect

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// boundsPass measures an effect's box from its own sprites.
type boundsPass struct {
	scene.Tables
	// searches counts the calls since the store last changed, which is when it took that revision.
	revision uint64
	searches int
	// After mostSearches calls, each effect's rows are chained into a list. first has the head for each slot, and next has the link
	// for each row. Both hold 1 + a row's place, which is its row plus ecs.ColumnRows for each block before its own.
	blocks      []*store.Block
	first, next []uint32
	list        kernel.RowList
}

// mostSearches is about how many searches of the whole store cost as much as making the chains.
const mostSearches = 8

type box struct {
	lo, hi mgl32.Vec3
	filled bool
}

func (b *box) include(centre mgl32.Vec3, radius float32) {
	if !b.filled {
		b.lo, b.hi, b.filled = centre, centre, true
	}
	for axis, x := range centre {
		// These tests seldom pass, so they are faster than min and max.
		if x-radius < b.lo[axis] {
			b.lo[axis] = x - radius
		}
		if x+radius > b.hi[axis] {
			b.hi[axis] = x + radius
		}
	}
}

func (p *boundsPass) of(slot uint32) (lo, hi mgl32.Vec3, ok bool) {
	if fx := p.Effects.At(slot); fx.Purge || fx.Dormant() || p.Effects.Visibility.Flags[slot]&running.Unplaced != 0 {
		return lo, hi, false
	}
	if p.revision != p.Sprites.Revision {
		p.revision, p.searches = p.Sprites.Revision, 0
	}
	var b box
	if p.searches++; p.searches <= mostSearches {
		p.search(&b, slot)
		return b.lo, b.hi, b.filled
	}
	if p.searches == mostSearches+1 {
		p.chain()
	}
	if int(slot) < len(p.first) {
		for link := p.first[slot]; link != 0; link = p.next[link-1] {
			p.include(&b, &p.blocks[(link-1)/ecs.ColumnRows].Columns, int((link-1)%ecs.ColumnRows))
		}
	}
	return b.lo, b.hi, b.filled
}

func (p *boundsPass) search(b *box, slot uint32) {
	for block := range p.Sprites.Everywhere {
		var own kernel.RowSet
		kernel.Differ(block.Len, kernel.At(&block.Columns.Effect[0]), &own, slot)
		for i := range own {
			own[i] = ^own[i]
		}
		for _, row := range own.List(block.Len, &p.list) {
			p.include(b, &block.Columns, int(row))
		}
	}
}

func (p *boundsPass) chain() {
	clear(p.blocks)
	p.blocks = slices.AppendSeq(p.blocks[:0], p.Sprites.Everywhere)
	p.first, p.next = drawlist.Resize(p.first, p.Effects.Slots()), drawlist.Resize(p.next, len(p.blocks)*ecs.ColumnRows)
	clear(p.first)
	for i, block := range p.blocks {
		for row, slot := range block.Columns.Effect[:block.Len] {
			place := uint32(i*ecs.ColumnRows + row)
			p.next[place], p.first[slot] = p.first[slot], place+1
		}
	}
}

// pathOf returns the two ends of the line that a sprite may be drawn on between ticks, in its stored coordinates.
func pathOf(c *store.Columns, row int) (now, before affine.Vec) {
	now = c.Position.Vec(row)
	if before = now.Sub(c.Motion().Vec(row)); c.Is(store.Retimed) {
		before = before.Sub(c.Motion().Vec(row))
	}
	if c.Traits.Has(program.SpreadInAge) {
		now = now.Along(c.Motion().Vec(row), c.Optional[store.Age][0][row]*aheadShare(c))
	}
	if c.Traits.Has(program.Floored) {
		level := c.Optional[store.Floor][store.FloorLevel][row]
		now.Y, before.Y = max(now.Y, level), max(before.Y, level)
	}
	return now, before
}

func (p *boundsPass) include(b *box, c *store.Columns, row int) {
	now, before := pathOf(c, row)
	scale := c.Scale[row]
	if c.Is(store.Attached) {
		if fx := p.EffectOf(c, row); fx.Local() {
			if !c.Is(store.Local) {
				// The effect has begun to move, and its sprites have yet to be converted.
				now, before = fx.FromStill(now), fx.FromStill(before)
			}
			frame := fx.DrawFrame()
			now, before, scale = frame.Point(now), frame.Point(before), frame.Scale
		}
	}
	radius := radiusOf(&p.Tables, c, row, scale)
	b.include(p.Effects.FlipY(now).Array(), radius)
	b.include(p.Effects.FlipY(before).Array(), radius)
}

// radiusOf returns how far from its position a sprite is drawn, given the world units in one of its script's.
func radiusOf(t *scene.Tables, c *store.Columns, row int, scale float32) float32 {
	if !c.Traits.Has(program.Drawn) {
		return 0
	}
	before := c.SizeBefore(row, &t.Program.Deltas)
	size := affine.Vec{X: max(affine.Abs(c.Size[0][row]), affine.Abs(before[0])), Y: max(affine.Abs(c.Size[1][row]), affine.Abs(before[1]))}
	if c.Traits.Has(program.SpreadInAge) {
		ahead := func(side int) float32 {
			return affine.Abs(c.Size[side][row] + float32((c.Size[side][row]-before[side])*c.Optional[store.Age][0][row]))
		}
		size.X, size.Y = max(size.X, ahead(0)), max(size.Y, ahead(1))
	}
	size = size.Scaled(scale)
	if c.Traits.Has(program.FacesVelocity) || c.Pose == program.Streamlined {
		size.Y += affine.Abs(t.Program.AnimationOf(c, row).Stretch * t.DrawnMotion(c, row).Length())
	}
	return t.Program.Materials[c.Material(row)].Reach(size.X, size.Y)
}
