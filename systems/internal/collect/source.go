package collect

import (
	"math"

	"github.com/anime/anime/components"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
)

// A source is the columns that a block is packed from. They start as the block's own. Each adjustment that the block needs,
// such as tinting, writes scratch columns and points the source at those instead.
type source struct {
	position, angle, size, scale, color, motion, image kernel.Columns
	// worldScale is scale as it was before any adjustment multiplied it into the size.
	worldScale kernel.Columns
	// lag and colorLag are how much of a tick is still to be rewound. The packing kernel does that, unless an adjustment has needed
	// it done first.
	lag, colorLag float32
	// aged says that the packing kernel is to rewind each row by less, as its age says. It rewinds the colour too, unless colorLag is 0.
	aged bool
	*sourceScratch
}

type sourceScratch struct {
	// To save memory some columns share a Column4: the angle is the last lane of positions, the scale and the lag are the last two
	// of sizes, and motions also takes the previous size. images must come first, because the packing kernel reads a fixed distance
	// past it for the previous colour, even when it makes no use of that.
	images                                                 ecs.IntColumn
	knots                                                  ecs.IntColumn
	positions, sizes, colors, motions, operands, fractions ecs.Column4
}

const scaleLane, lagLane = 2, 3

// ownTime are the states in which each effect is drawn at a tick fraction of its own.
const ownTime = store.Paused | store.Retimed

// arrange points the source at the columns to draw a block from, making each adjustment that the block needs.
func (p *packer) arrange(j *packJob, planeLimit int) {
	rows, s := &p.rows, &p.source
	traits := rows.Traits
	s.position, s.angle, s.size, s.scale, s.color = rows.Positions(), store.Zeros(), rows.Sizes(), rows.Scales(), rows.Colors()
	s.motion, s.image = rows.Motions(), rows.Ints(&rows.Image)
	if traits.Has(program.Turns) {
		s.angle = s.position.Lane(components.AngleLane)
	}
	s.lag, s.colorLag = p.fraction.Lag, p.fraction.Lag
	timed := p.hasOwnFractions()
	adjusted := rows.Is(store.Local|store.Mirrored) || traits.Has(program.Floored|program.FacesVelocity|program.Oriented|program.Raised) ||
		traits.Has(program.InRibbon) && traits.Has(program.Turns)
	s.aged = timed && !adjusted && !rows.Is(ownTime|store.StandIn) && !traits.Has(program.Collides|program.InRibbon)
	recolored := j.tinted || traits.Has(program.Crossfades|program.ExactColor)
	if timed && (!s.aged || recolored || traits.Has(program.Turns|program.CountsTicks)) {
		p.findFractions()
	}
	switch {
	case s.aged:
		s.colorLag = 1
	case timed || p.fraction.Lag != 0 && adjusted:
		p.rewindSource()
	default:
		s.position = p.aboveFloor()
	}
	p.adjustColor(j.tinted, timed && !s.aged || recolored && (timed || p.fraction.Lag != 0))
	if traits.Has(program.Crossfades) {
		p.crossfade()
	}
	if rows.Is(store.Local) {
		p.leaveFrames()
	}
	if rows.Is(store.Mirrored|store.Local) && !mirrorsItself(rows.Columns) {
		p.mirror()
	}
	s.worldScale = s.scale
	if traits.Has(program.FacesVelocity | program.Raised) {
		p.faceView()
	}
	if traits.Has(program.Oriented) {
		p.orient(j.firstPlane, planeLimit)
	}
	if traits.Has(program.InRibbon) {
		p.findKnots()
	}
}

func (s *source) scratchAngles() kernel.Columns {
	return kernel.From(&s.positions, 0).Lane(components.AngleLane)
}

// The first lane of fractions is the lag. These lanes hold the lag capped at 1, and the lead.
const heldLagLane, leadLane = 1, 2

// hasOwnFractions reports whether the block's rows aren't simply drawn at the world's tick fraction.
func (p *packer) hasOwnFractions() bool {
	return p.rows.Is(ownTime|store.StandIn) || p.rows.Traits.Has(program.SpreadInAge)
}

// findFractions works out the tick fraction of each row.
func (p *packer) findFractions() {
	rows, fractions := &p.rows, &p.source.fractions
	switch {
	case rows.Is(store.StandIn):
		p.fillFractions(running.AtBirth)
	case rows.Is(store.Paused):
		for row := range rows.N {
			fraction := p.EffectOf(rows.Columns, row).FractionAt(p.fraction)
			fractions.Set(row, fraction.Lag, min(fraction.Lag, 1), fraction.Lead, 0)
		}
	case rows.Is(store.Retimed):
		kernel.Lookup(rows.N, kernel.From(fractions, 0), rows.Indices(&rows.Effect), &p.fractions[0], math.MaxUint32)
	default:
		lag, lead := math.Float32bits(p.fraction.Lag), math.Float32bits(p.fraction.Lead)
		kernel.FractionsByAge(rows.N, kernel.From(fractions, 0), rows.Extra(store.Age), math.Float32bits(aheadShare(rows.Columns)), lag, lead)
		return
	}
	if rows.Traits.Has(program.SpreadInAge) {
		kernel.AddAge(rows.N, kernel.From(fractions, 0), rows.Extra(store.Age), math.Float32bits(aheadShare(rows.Columns)))
	}
}

func (p *packer) fillFractions(fraction running.TickFraction) {
	for lane, x := range [...]float32{fraction.Lag, fraction.Lag, fraction.Lead} {
		kernel.Fill(p.rows.N, kernel.At(&p.source.fractions[lane][0]), math.Float32bits(x))
	}
}

// aheadShare returns how much of their age a block's sprites are drawn ahead of their position by. It is
// 0 for those that collide, which have made that move at their birth.
func aheadShare(c *store.Columns) float32 {
	if c.Traits.Has(program.Collides) {
		return 0
	}
	return 1
}

// lags returns how far behind the last tick each row is drawn. For rows that have their own tick fraction, lane picks the lag
// or the capped lag.
func (p *packer) lags(lane uintptr) kernel.Columns {
	if p.hasOwnFractions() {
		return kernel.From(&p.source.fractions, 0).Lane(lane)
	}
	lags := &p.source.sizes[lagLane]
	if lags[0] != p.fraction.Lag {
		kernel.Fill(len(lags), kernel.At(&lags[0]), math.Float32bits(p.fraction.Lag))
	}
	return kernel.At(&lags[0])
}

// crossfade packs into each row's image how far it has blended into its next frame.
func (p *packer) crossfade() {
	rows, s := &p.rows, &p.source
	leads := &s.fractions[leadLane]
	if !p.hasOwnFractions() {
		kernel.Fill(rows.N, kernel.At(&leads[0]), math.Float32bits(p.fraction.Lead))
	}
	one := float32(int(1) << rows.FrameShift)
	kernel.Crossfade(rows.N, kernel.At(&s.images[0]), s.image, rows.Extra(store.Fade), kernel.At(&leads[0]), math.Float32bits(one))
	s.image = kernel.At(&s.images[0])
}

// rewindSource takes the position, angle and size back from the last tick to the moment that is being drawn.
func (p *packer) rewindSource() {
	rows, s := &p.rows, &p.source
	n, lag := rows.N, p.lags(0)
	s.lag = 0
	if rows.Traits.Has(program.Floored) {
		kernel.RewindAbove(n, kernel.From(&s.positions, 0), s.position, s.motion, lag, rows.Extra(store.Floor))
	} else {
		kernel.RewindPosition(n, kernel.From(&s.positions, 0), s.position, s.motion, lag)
	}
	s.position = kernel.From(&s.positions, 0)
	if rows.Traits.Has(program.Turns) {
		p.rewindAngle()
	}
	if rows.Traits.Has(program.Grows | program.SizeChanges) {
		kernel.RewindSize(n, kernel.From(&s.sizes, 0), s.size, p.previousSize(), p.lags(heldLagLane))
		s.size = kernel.From(&s.sizes, 0)
	}
}

func (p *packer) rewindAngle() {
	s := &p.source
	kernel.RewindAngle(p.rows.N, s.scratchAngles(), s.angle, s.motion.Lane(components.AngleLane), p.lags(0))
	s.angle = s.scratchAngles()
}

// aboveFloor returns the rows' positions, lifted onto their floor if they have one and are below it.
func (p *packer) aboveFloor() kernel.Columns {
	rows, s := &p.rows, &p.source
	if !rows.Traits.Has(program.Floored) {
		return rows.Positions()
	}
	kernel.KeepAbove(rows.N, kernel.From(&s.positions, 0), rows.Positions(), rows.Extra(store.Floor))
	return kernel.From(&s.positions, 0)
}

// previousSize returns the size on the tick before the last.
func (p *packer) previousSize() kernel.Columns {
	return p.deltas.PreviousSize(&p.source.motions)
}

// faceView makes the adjustments that depend on the camera: facing the velocity, and raise.
func (p *packer) faceView() {
	rows, s := &p.rows, &p.source
	n, scale, appearance, lens := rows.N, s.scale, p.deltas.FixedField(program.AppearanceField), p.lens.Table()
	if rows.Traits.Has(program.FacesVelocity) {
		kernel.ProjectMotion(n, kernel.From(&s.operands, 0), s.position, s.motion, lens)
		kernel.AlignToMotion(n, s.scratchAngles(), kernel.From(&s.sizes, 0), kernel.From(&s.operands, 0), s.angle, s.size, scale, appearance)
		s.angle, s.size, s.scale = s.scratchAngles(), kernel.From(&s.sizes, 0), store.Ones()
	}
	if rows.Traits.Has(program.Raised) {
		kernel.Raise(n, kernel.From(&s.positions, 0), kernel.From(&s.sizes, 0), s.position, s.size, scale, appearance, lens)
		s.position, s.size = kernel.From(&s.positions, 0), kernel.From(&s.sizes, 0)
	}
}
