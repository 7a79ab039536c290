package running

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// This file is the one home of local space.
//
// Sprites are stored in world coordinates for as long as that is possible, because it costs nothing to draw them.
// Once an effect moves or turns, its attached sprites are stored in its frame instead, in blocks whose state is
// store.Local. Such an effect has three frames: that of the last tick, which scripts and colliders work in; that of
// the tick before, which gives motion; and the game's newest matrix, which sprites are drawn in.

// TickFrame returns a Local effect's frame on the last tick.
func (fx *Effect) TickFrame() *affine.Frame { return fx.mover.now() }

// PreviousFrame returns a Local effect's frame on the tick before the last.
func (fx *Effect) PreviousFrame() affine.Frame {
	m := &fx.mover
	frame := m.movers.turns[m.slot].before
	frame.Origin = m.trajectory().before
	return frame
}

// DrawFrame returns the frame that a Local effect is drawn in. It is the game's
// newest matrix, so that an attached sprite never trails its owner.
func (fx *Effect) DrawFrame() *affine.Frame { return fx.mover.drawn() }

// TickFrames has the TickFrame of each Local effect, by slot.
func (ms *Movers) TickFrames() []kernel.Frame { return ms.tick }

// DrawFrames has the DrawFrame of each Local effect, by slot.
func (ms *Movers) DrawFrames() []kernel.Frame { return ms.drawn }

// DrawOrigin returns where any effect's origin is drawn, and its scale there.
func (fx *Effect) DrawOrigin() (origin affine.Vec, scale float32) {
	if fx.Local() {
		frame := fx.DrawFrame()
		return frame.Origin, frame.Scale
	}
	return fx.Origin, fx.Scale
}

// Teleports returns how many times the effect has jumped.
func (fx *Effect) Teleports() uint16 { return fx.mover.teleports }

// A ToLocal converts from world coordinates to those of an effect's frame.
type ToLocal struct {
	inverse affine.Axes
	origin  affine.Vec
}

// ToLocal returns the conversion into a Local effect's frame on the last tick.
func (fx *Effect) ToLocal() ToLocal {
	now := fx.TickFrame()
	return ToLocal{now.Axes.Inverse(), now.Origin}
}

// Exists reports whether the frame can be undone, which one that is squashed flat can't.
func (t *ToLocal) Exists() bool { return t.inverse != affine.Axes{} }

// Point converts a position.
func (t *ToLocal) Point(p affine.Vec) affine.Vec { return t.Vector(p.Sub(t.origin)) }

// Vector converts a direction or a speed.
func (t *ToLocal) Vector(v affine.Vec) affine.Vec { return t.RawVector(v).Tamed() }

// RawVector is Vector for a caller that has its own way with a NaN or a huge number.
func (t *ToLocal) RawVector(v affine.Vec) affine.Vec { return t.inverse.Apply(v) }

// Axes converts three directions.
func (t *ToLocal) Axes(a *affine.Axes) affine.Axes { return t.inverse.Times(a) }

// FromStill converts a point of an attached sprite that is still stored in
// world coordinates, from before its effect began to move, to local ones.
func (fx *Effect) FromStill(p affine.Vec) affine.Vec { return p.Sub(fx.Origin).Scaled(1 / fx.Scale) }

// Local reports whether the effect's attached sprites are stored in its frame's coordinates.
func (fx *Effect) Local() bool { return fx.State&store.Local != 0 }

// Home returns the effect's origin, in the coordinates that its first sprite is stored in.
func (fx *Effect) Home() affine.Vec {
	if fx.Local() {
		return affine.Vec{}
	}
	return fx.Origin
}

// Frame returns the effect's place in the world on the last tick.
func (fx *Effect) Frame() affine.Frame {
	if fx.Local() {
		return *fx.TickFrame()
	}
	return affine.Frame{Axes: affine.Upright(fx.Scale), Origin: fx.Origin, Scale: fx.Scale}
}

// motion returns how far a point moved in the world on the last tick, given that it moved by local within the frame.
func (ms *Movers) motion(slot uint32, point, local affine.Vec) affine.Vec {
	now, before := &ms.tick[slot], &ms.turns[slot].before.Axes
	turning := now.Axes.Apply(point).Sub(before.Apply(point))
	return now.Origin.Sub(ms.trajectories[slot].before).Add(turning).Add(before.Apply(local)).Tamed()
}

// WorldPosition returns where a sprite was on the last tick, given its stored position.
func (s *Set) WorldPosition(c *store.Columns, row int, stored affine.Vec) affine.Vec {
	if c.Is(store.Local) {
		return s.Movers.tick[c.Effect[row]].Point(stored).Tamed()
	}
	return stored
}

// WorldMotion returns how far a sprite moved in the world on the last tick, given its stored motion.
func (s *Set) WorldMotion(c *store.Columns, row int, stored affine.Vec) affine.Vec {
	if c.Is(store.Local) {
		return s.Movers.motion(c.Effect[row], c.Position.Vec(row), stored)
	}
	return stored
}

// LocalMove returns where a sprite that is stored in world coordinates is in a Local effect's, and how far it moved there on the last tick.
func (fx *Effect) LocalMove(position, motion affine.Vec) (_, _ affine.Vec) {
	now, before := fx.ToLocal(), fx.PreviousFrame()
	was := ToLocal{before.Axes.Inverse(), before.Origin}
	local := now.Point(position)
	return local, local.Sub(was.Point(position.Sub(motion))).Tamed()
}

// MakeLocal converts a sprite from world coordinates to those of its effect, which has begun to move.
func (fx *Effect) MakeLocal(c *store.Columns, row int) {
	shrink := 1 / fx.Scale
	for _, points := range []*ecs.Column4{&c.Position, c.Optional[store.Anchor]} {
		if points != nil {
			points.SetVec(row, fx.FromStill(points.Vec(row)))
		}
	}
	for _, vectors := range []*ecs.Column4{&c.Speed, c.Optional[store.Motion], c.Optional[store.Trail]} {
		if vectors != nil {
			vectors.SetVec(row, vectors.Vec(row).Scaled(shrink))
		}
	}
	c.Scale[row] = 1
	if floor := c.Optional[store.Floor]; floor != nil {
		floor[store.FloorBase][row] = 0
		if level := &floor[store.FloorLevel][row]; *level != program.NoFloor {
			*level = (*level - fx.Origin.Y) * shrink
		}
	}
}
