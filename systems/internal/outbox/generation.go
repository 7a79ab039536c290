package outbox

import (
	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
)

// A Generation is the rows that were given to the children who are born together.
type Generation struct {
	Runs []Run
	Jobs []NewRows
	// These say that some birth has AfterHit, and that some is Adjusted.
	AnyAfterHit, AnyAdjusted bool
}

// A Run is some consecutive children of one birth, in consecutive rows of a block.
type Run struct {
	Birth               *Birth
	Ordinal, Row, Count int
	Serial              uint32
	// Next is the index of the block's next run.
	Next int
}

// A NewRows is a block's new rows: those from First on, which a linked list of runs covers.
type NewRows struct {
	Block                    *store.Block
	First, FirstRun, LastRun int
}

// Fill gives a run's rows their state before the first command.
func (r *Run) Fill(block *store.Span, p *link.Program, start *program.Start) {
	b := r.Birth
	a := &p.Animations[b.Animation]
	block.Admit(r.Row, store.Uniform{Shortcuts: b.Script.Shortcuts, Layer: a.Layer, UnitScale: b.Scale == 1})
	origin, spacing, scale := b.Origin, b.Spacing, b.Scale
	if b.OnParentAxes {
		origin, spacing, scale = affine.Vec{}, affine.Vec{}, 1
	}
	offset, speed := affine.At(&start.Position).Scaled(scale), affine.Vec{}.Along(*affine.At(&start.Speed), scale)
	image := components.PackImage(uint32(start.Frame), p.Bindings[b.Animation].Materials[a.Blend])
	if c, row := block.Core, r.Row; r.Count == 1 {
		// This does what the kernel does, and for one row it is much the quicker.
		at := origin.Along(spacing, float32(r.Ordinal)).Add(offset)
		c.Position.Set(row, at.X, at.Y, at.Z, 0)
		c.Speed.Set(row, speed.X, speed.Y, speed.Z, 0)
		c.Color.Set(row, b.Color.X, b.Color.Y, b.Color.Z, 128)
		c.Size[0][row], c.Size[1][row], c.Scale[row], c.Image[row] = a.Width, a.Height, scale, image
		c.RNG[row], c.Effect[row], c.Serial[row] = program.ChildKey(b.RNG+uint32(1+r.Ordinal)*program.Stride), b.Effect, r.Serial
	} else {
		var n kernel.Newborn
		n.Origin.Vec, n.Spacing.Vec, n.Offset.Vec, n.Speed.Vec = origin, spacing, offset, speed
		*affine.At(&n.Color), n.Color[3], n.Width, n.Height, n.Scale, n.Image = b.Color, 128, a.Width, a.Height, scale, image
		n.FirstOrdinal, n.RNG, n.Effect, n.FirstSerial = uint32(r.Ordinal), b.RNG+program.Stride, b.Effect, r.Serial
		n.Fill(r.Count, block.From(row))
	}
	if block.Traits.Has(program.TracksMotion) {
		r.fillOptional(block.Columns)
	}
	if block.Traits.Has(program.HasRareColumns) {
		r.fillRareColumns(block.Columns, a)
	}
	if block.Traits.Has(program.HasDrawingColumns) {
		r.fillDrawingColumns(block.Columns)
	}
	for number := range block.Registers {
		if register := block.Register(number); r.Count == 1 {
			register[r.Row] = 0
		} else {
			clear(register[r.Row:][:r.Count])
		}
	}
}

// fillOptional starts the optional columns of a sprite that has the trait TracksMotion.
func (r *Run) fillOptional(c *store.Columns) {
	b := r.Birth
	for i := range r.Count {
		row := r.Row + i
		c.Optional[store.Motion].Set(row, 0, 0, 0, 0)
		if anchors := c.Optional[store.Anchor]; anchors != nil {
			anchors.SetVec(row, b.Place(r.Ordinal+i))
		}
		if floors := c.Optional[store.Floor]; floors != nil {
			floors.Set(row, b.Floor, program.NoFloor, 0, 0)
		}
		if trails := c.Optional[store.Trail]; trails != nil {
			trails.Set(row, 0, 0, 0, 0)
		}
		if contacts := c.Optional[store.Contact]; contacts != nil {
			contacts.Set(row, 0, 0, 0, program.NoReach)
		}
		if surfaces := c.Optional[store.Surface]; surfaces != nil {
			surfaces[program.SurfaceAge][row] = 0
		}
	}
}

// fillRareColumns starts the optional columns that few scripts need, but for a leader's own place, which the spawn pass gives it.
func (r *Run) fillRareColumns(c *store.Columns, a *program.Animation) {
	for row := r.Row; row < r.Row+r.Count; row++ {
		if travellers := c.Optional[store.Traveller]; travellers != nil {
			travellers.Set(row, 1, a.Wind, a.Radius, 0)
		}
		if causes := c.Optional[store.Causes]; causes != nil {
			causes.Set(row, 0, 0, 0, 0)
		}
		if c.Traits.Has(program.Follows) {
			c.Wholes(store.Family, store.LeaderPlace)[row] = r.Birth.Leader
		}
		if c.Traits.Has(program.Tilts) {
			c.Optional[store.Tilt].Set(row, 0, 0, 0, 1)
			c.Optional[store.TiltBefore].Set(row, 0, 0, 0, 1)
		}
	}
}

// Adjust gives an emitted child, which Fill has started, its birth's Look.
func (r *Run) Adjust(c *store.Columns) {
	look := &r.Birth.Look
	c.Color[3][r.Row] = look.Alpha
	c.Size[0][r.Row] *= look.SizeFactor
	c.Size[1][r.Row] *= look.SizeFactor
	c.SetImage(r.Row, look.Frame, c.Material(r.Row))
}

// fillDrawingColumns starts the optional columns that only drawing reads.
func (r *Run) fillDrawingColumns(c *store.Columns) {
	b, rows := r.Birth, r.Count
	if c.Optional[store.Ribbon] != nil {
		numbers, ordinals, led := c.RibbonLane(store.RibbonStrip)[r.Row:], c.RibbonLane(store.RibbonOrdinal)[r.Row:], c.RibbonLane(store.RibbonStarted)[r.Row:]
		for i := range rows {
			numbers[i], ordinals[i], led[i] = b.Ribbon.Strip, b.Ribbon.First+uint32(r.Ordinal+i), strips.None
			c.RibbonLane(store.RibbonInterval)[r.Row+i] = b.Ribbon.Interval
		}
	}
	if c.Traits.Has(program.Aligned) {
		axes := affine.Upright(1)
		if b.OnParentAxes {
			axes = b.Axes
		}
		x, y, handed := axes.Square()
		for row := r.Row; row < r.Row+rows; row++ {
			c.Optional[store.AxisX].Set(row, x.X, x.Y, x.Z, handed)
			c.Optional[store.AxisY].SetVec(row, y)
		}
	}
	if c.Traits.Has(program.Tumbles) {
		for row := r.Row; row < r.Row+rows; row++ {
			c.Optional[store.TumbleAxis].SetVec(row, program.TumbleAxis(c.RNG[row]))
		}
	}
	if c.Traits.Has(program.SpreadInAge) {
		for i := range rows {
			c.Optional[store.Age][0][r.Row+i] = b.AgeOf(r.Ordinal + i)
		}
	}
	if c.Traits.Has(program.CountsTicks) {
		lived := c.TicksLived()[r.Row:][:rows]
		if clear(lived); c.Traits.Has(program.InRibbon) {
			for i := range lived {
				lived[i] = b.Ribbon.Lived
			}
		}
	}
	if c.Traits.Has(program.KeepsBirthOrigin) {
		for row := r.Row; row < r.Row+rows; row++ {
			c.Optional[store.BirthOrigin].SetVec(row, b.EffectOrigin)
		}
	}
	if c.Traits.Has(program.Crossfades) {
		for row := r.Row; row < r.Row+rows; row++ {
			c.Optional[store.Fade].Set(row, program.NoFrame, 0, 0, 0)
		}
	}
}
