package contact

import (
	"math"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// This file sweeps a block's moves against the collider. A move is made of legs: each runs straight until it meets a surface.

type contactScratch struct {
	// These are as the contact kernels name them.
	from, to, normal, delta, hits ecs.Column4
	skin                          ecs.Column
	// radius and rise are for sprites with a radius.
	radius, rise ecs.Column
	// A local block is swept as this copy, in the world's coordinates. The last lane of start is the skin.
	start, position, speed, motion ecs.Column4
}

// mostLegs is how many surfaces one move can meet, which is enough for the corner of a room. The sprite stops at the last.
const mostLegs = 3

// A worldMoves is the columns of a block's moves, in the world's coordinates.
type worldMoves struct {
	start, position, speed, motion, surface *ecs.Column4
	skin                                    *ecs.Column
}

// collide sweeps the block's moves against the world, and reports whether any hit.
func (w *contactWorker) collide() bool {
	c := w.rows.Columns
	surface := c.Optional[store.Surface]
	w.measureRadii()
	if !c.Is(store.Local) {
		return w.sweep(&worldMoves{surface, &c.Position, &c.Speed, c.Motion(), surface, &w.skin})
	}
	w.leaveFrames()
	if !w.sweep(&worldMoves{&w.start, &w.position, &w.speed, &w.motion, surface, &w.start[3]}) {
		return false
	}
	w.returnToFrames()
	return true
}

// sweep sweeps moves that are in the world's coordinates, and reports whether any hit.
func (w *contactWorker) sweep(f *worldMoves) (anyHit bool) {
	if !w.rows.Traits.Has(program.HasCauses) {
		return w.sweepLegs(f)
	}
	w.noteImpacts(f)
	if anyHit = w.sweepLegs(f); anyHit {
		w.findBounces(f)
	}
	return anyHit
}

func (w *contactWorker) sweepLegs(f *worldMoves) (anyHit bool) {
	if w.tick.pushing {
		return w.sweepPushed(f)
	}
	start, mode := f.start, w.rows.Extra(store.Contact).Lane(program.ContactMode)
	for leg := 1; leg <= mostLegs; leg++ {
		if w.sweepLeg(f, start, mode); !w.legs.AnyHit {
			break
		}
		if leg == 1 {
			w.startLegs(f)
			// From here on, only those that hit have further to go.
			anyHit, start, mode = true, &w.from, kernel.From(&w.hits, 0)
		}
		w.respond(f, leg == mostLegs)
	}
	return anyHit
}

// startLegs makes each row's whole move its first leg.
func (w *contactWorker) startLegs(f *worldMoves) {
	kernel.CopyVec(w.rows.N, kernel.From(&w.from, 0), kernel.From(f.start, 0))
	kernel.CopyVec(w.rows.N, kernel.From(&w.delta, 0), w.columns(f.motion))
}

// sweepLeg sweeps the rows whose mode is not 0 against the solids that stand still.
func (w *contactWorker) sweepLeg(f *worldMoves, start *ecs.Column4, mode kernel.Columns) {
	legs, n := w.legs, w.rows.N
	legs.N, legs.From = n, start
	kernel.OpenLeg(n, kernel.From(&w.to, 0), kernel.From(&w.normal, 0), kernel.From(start, 0), w.columns(f.position), mode, &legs.Open)
	legs.Reset()
	if legs.Open.Count(n) > 0 {
		w.flipY()
		w.tick.solids.sweepStill(&w.moves, w.tick.pushing)
		w.flipY()
	}
}

// respond stops each leg that hit, and turns back its sprite's speed. The rest of the leg becomes the next, unless it is the last.
func (w *contactWorker) respond(f *worldMoves, last bool) {
	n, contact, motion := w.rows.N, w.rows.Extra(store.Contact), w.columns(f.motion)
	from, to, normal, delta, hits := kernel.From(&w.from, 0), kernel.From(&w.to, 0), kernel.From(&w.normal, 0), kernel.From(&w.delta, 0), kernel.From(&w.hits, 0)
	goesOn := float32(1)
	if last {
		goesOn = 0
	}
	sunk := w.holdSunk(f)
	kernel.Touch(n, from, delta, motion, hits, to, normal, kernel.At(&f.skin[0]))
	kernel.Slide(n, w.columns(f.position), motion, delta, from, normal, contact, math.Float32bits(goesOn))
	kernel.Rebound(n, w.columns(f.speed), w.columns(f.surface), normal, hits, contact)
	if !last {
		w.raise(f, sunk)
	}
}

// columns returns one of a worldMoves' columns for a kernel. With the block's own, the kernel prefetches those of the next block.
func (w *contactWorker) columns(q *ecs.Column4) kernel.Columns {
	switch rows := &w.rows; q {
	case &rows.Position:
		return rows.Positions()
	case &rows.Speed:
		return rows.Speeds()
	case rows.Motion():
		return rows.Motions()
	case rows.Optional[store.Surface]:
		return rows.Extra(store.Surface)
	}
	return kernel.From(q, 0)
}

// localSkin is the least skin for an attached sprite. It is thicker, because converting to its effect's frame and back adds
// rounding errors.
func localSkin(frame *affine.Frame, at affine.Vec) float32 {
	return program.Skin + float32(program.SkinShare*(frame.Origin.Length()+at.Length()))
}

// flipY takes the legs from the engine's coordinates to the game's, or back.
func (w *contactWorker) flipY() {
	if legs := w.legs; w.Effects.YDown {
		for _, q := range [...]*ecs.Column4{legs.From, legs.To, legs.Normal} {
			kernel.Negate(legs.N, kernel.From(q, 0).Lane(1))
		}
	}
}

// leaveFrames converts a local block's moves to the world, where the effect's own motion is part of them.
func (w *contactWorker) leaveFrames() {
	c := w.rows.Columns
	for row := range w.rows.N {
		fx := w.EffectOf(c, row)
		began, now := fx.PreviousFrame(), fx.TickFrame()
		if c.Serial[row] >= w.tick.firstNew {
			began = *now
		}
		start, end := began.Point(c.Optional[store.Surface].Vec(row)).Tamed(), now.Point(c.Position.Vec(row)).Tamed()
		w.start.Set(row, start.X, start.Y, start.Z, localSkin(now, end))
		w.position.SetVec(row, end)
		w.motion.SetVec(row, end.Sub(start))
		w.speed.SetVec(row, now.Axes.Apply(c.Speed.Vec(row)).Tamed())
	}
}

// returnToFrames converts the moves that hit something back to their effects' coordinates.
func (w *contactWorker) returnToFrames() {
	c := w.rows.Columns
	for row := range w.rows.N {
		if c.Optional[store.Surface][program.SurfaceAge][row] != program.HitNow {
			continue
		}
		toLocal := w.EffectOf(c, row).ToLocal()
		if !toLocal.Exists() {
			continue
		}
		position := toLocal.Point(w.position.Vec(row))
		c.Motion().AddVec(row, position.Sub(c.Position.Vec(row)))
		c.Position.SetVec(row, position)
		c.Speed.SetVec(row, toLocal.Vector(w.speed.Vec(row)))
	}
}
