package contact

import (
	"math"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// This file sweeps a block's moves against the collider. A move is made of legs: each runs straight until it meets a surface.

type contactScratch struct {
	// These are as the contact kernels name them.
	from, to, normal, delta, hits ecs.Column4
	skin                          ecs.Column
	// A local block is swept as this copy, in the world's coordinates. The last lane of start is the skin.
	start, position, speed, motion ecs.Column4
}

// mostLegs is how many surfaces one move can meet, which is enough for the corner of a room. The sprite stops at the last.
const mostLegs = 3

// A worldMoves is the columns of a block's moves, in the world's coordinates.
type worldMoves struct {
	start                         *ecs.Column4
	position, speed, motion, skin kernel.Columns
}

// collide sweeps the block's moves against the world, and reports whether any hit.
func (w *contactWorker) collide() bool {
	rows := &w.rows
	if !rows.Is(store.Local) {
		start := rows.Optional[store.Surface]
		if rows.First > 0 {
			// A collider reads its columns from row 0.
			start = &w.start
			kernel.CopyVec(rows.N, kernel.From(start, 0), rows.Extra(store.Surface))
		}
		return w.sweep(worldMoves{start, rows.Positions(), rows.Speeds(), rows.Motions(), kernel.At(&w.skin[0])})
	}
	w.leaveFrames()
	if !w.sweep(worldMoves{&w.start, kernel.From(&w.position, 0), kernel.From(&w.speed, 0), kernel.From(&w.motion, 0), kernel.From(&w.start, 0).Lane(3)}) {
		return false
	}
	w.returnToFrames()
	return true
}

func (w *contactWorker) sweep(f worldMoves) (anyHit bool) {
	rows, legs := &w.rows, w.legs
	n, contact, surface := rows.N, rows.Extra(store.Contact), rows.Extra(store.Surface)
	from, to, normal, delta, hits := kernel.From(&w.from, 0), kernel.From(&w.to, 0), kernel.From(&w.normal, 0), kernel.From(&w.delta, 0), kernel.From(&w.hits, 0)
	legs.N, legs.From = n, f.start
	start, mode := kernel.From(f.start, 0), contact.Lane(program.ContactMode)
	for leg := 1; leg <= mostLegs; leg++ {
		kernel.OpenLeg(n, to, normal, start, f.position, mode, &legs.Open)
		legs.Reset()
		if legs.Open.Count(n) > 0 {
			w.flipY()
			w.tick.collider.Sweep(&w.moves)
			w.flipY()
		}
		if !legs.AnyHit {
			break
		}
		if leg == 1 {
			kernel.CopyVec(n, from, start)
			kernel.CopyVec(n, delta, f.motion)
			// From here on, only those that hit have further to go.
			anyHit, legs.From, start, mode = true, &w.from, from, hits
		}
		goesOn := float32(1)
		if leg == mostLegs {
			goesOn = 0
		}
		kernel.Touch(n, from, delta, f.motion, hits, to, normal, f.skin)
		kernel.Slide(n, f.position, f.motion, delta, from, normal, contact, math.Float32bits(goesOn))
		kernel.Rebound(n, f.speed, surface, normal, hits, contact)
	}
	return anyHit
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
	for i := range w.rows.N {
		row := w.rows.First + i
		fx := w.EffectOf(c, row)
		began, now := fx.PreviousFrame(), fx.TickFrame()
		if c.Serial[row] >= w.tick.firstNew {
			began = now
		}
		start, end := began.Point(c.Optional[store.Surface].Vec(row)).Tamed(), now.Point(c.Position.Vec(row)).Tamed()
		// The skin is thicker here, because converting to the effect's frame and back adds rounding errors.
		skin := program.Skin + float32(program.SkinShare*(now.Origin.Length()+end.Length()))
		w.start.Set(i, start.X, start.Y, start.Z, skin)
		w.position.SetVec(i, end)
		w.motion.SetVec(i, end.Sub(start))
		w.speed.SetVec(i, now.Axes.Apply(c.Speed.Vec(row)).Tamed())
	}
}

// returnToFrames converts the moves that hit something back to their effects' coordinates.
func (w *contactWorker) returnToFrames() {
	c := w.rows.Columns
	for i := range w.rows.N {
		row := w.rows.First + i
		if c.Optional[store.Surface][program.SurfaceAge][row] != program.HitNow {
			continue
		}
		toLocal := w.EffectOf(c, row).ToLocal()
		if !toLocal.Exists() {
			continue
		}
		position := toLocal.Point(w.position.Vec(i))
		c.Motion().AddVec(row, position.Sub(c.Position.Vec(row)))
		c.Position.SetVec(row, position)
		c.Speed.SetVec(row, toLocal.Vector(w.speed.Vec(i)))
	}
}
