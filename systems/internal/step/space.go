package step

import (
	"math"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
	"github.com/anime/anime/systems/internal/scene"
)

// This file converts between the world's coordinates and those that a sprite is stored in: its effect's, or during an opening its
// parent's.

// framed reports whether the subject's coordinates are not the world's.
func (s *subject) framed() bool { return s.opening != nil || s.c.Is(store.Local) }

// frameOf returns the frame that the i-th sprite's coordinates are relative to. The subject must be framed.
func (a *applier) frameOf(i int) affine.Frame {
	row := int(a.rows[i])
	if a.opening == nil {
		return a.Effects.Movers.TickFrames()[a.c.Effect[row]].Frame
	}
	b := a.opening.birthOf(row)
	frame := affine.Frame{Axes: b.Axes, Origin: a.opening.birthplace(row), Scale: b.Scale, Mirrored: a.c.Is(store.Mirrored)}
	if a.c.Is(store.Local) {
		outer := a.EffectOf(a.c, row).TickFrame()
		return affine.Frame{Axes: outer.Axes.Times(&frame.Axes), Origin: outer.Point(frame.Origin), Scale: outer.Scale, Mirrored: outer.Mirrored}
	}
	return frame
}

// placesInWorld writes where each sprite of a framed subject is in the world, and in the fourth lane its frame's scale.
func (a *applier) placesInWorld(out *ecs.Column4) {
	if a.opening == nil {
		kernel.LeaveFramesTamed(len(a.rows), kernel.From(out, 0), a.position, a.slots, a.TickFrames(), math.MaxUint32)
		return
	}
	for i := range a.rows {
		frame := a.frameOf(i)
		out.SetVec(i, frame.Point(scene.VecAt(a.position, i)).Tamed())
		out[3][i] = frame.Scale
	}
}

// unframe multiplies vectors of the world by their fourth lane, and converts them to the coordinates of a framed subject's sprites.
func (a *applier) unframe(vectors *ecs.Column4) {
	local := a.c.Is(store.Local)
	if local {
		kernel.TurnToFrames(len(a.rows), kernel.From(vectors, 0), a.slots, a.TickFrames(), math.MaxUint32)
	}
	if a.opening == nil {
		return
	}
	for i, row := range a.rows {
		v, inverse := vectors.Vec(i), a.opening.birthOf(int(row)).Axes.Inverse()
		if !local {
			v = v.Scaled(vectors[3][i])
		}
		vectors.SetVec(i, inverse.Apply(v).Tamed())
	}
}

// storedPosition returns where a sprite is, in the coordinates it is stored in.
func (v *vm) storedPosition(row int) affine.Vec {
	if v.onParentAxes {
		return v.birthOf(row).Axes.Apply(v.c.Position.Vec(row)).Add(v.birthplace(row)).Tamed()
	}
	return v.c.Position.Vec(row)
}

// worldScale returns how many of the world's units one unit of a sprite's script is.
func (v *vm) worldScale(row int) float32 {
	switch {
	case v.c.Is(store.Local):
		return v.EffectOf(v.c, row).TickFrame().Scale
	case v.onParentAxes:
		return v.birthOf(row).Scale
	}
	return v.c.Scale[row]
}

// locate sets where and on what axes the children start, and puts the birth's world vectors in their coordinates.
func (v *vm) locate(row int, b *outbox.Birth, fx *running.Effect) {
	b.Origin, b.Floor, b.Scale = v.storedPosition(row), fx.Origin.Y, fx.Scale
	tilted := v.c.Traits.Has(program.Tilts)
	// A sprite that the game has emitted may have a scale of its own.
	if !v.onParentAxes && !fx.Local() && !tilted && !fx.HasEmitted() {
		b.OnParentAxes = false
		return
	}
	b.Axes = affine.Upright(v.c.Scale[row])
	if v.onParentAxes {
		b.Axes = v.birthOf(row).Axes
	}
	switch parentLocal := v.c.Is(store.Local); {
	case !fx.Local():
	case b.Kind.Is(store.Local):
		b.Floor, b.Scale = 0, 1
		if parentLocal && b.Spacing == (affine.Vec{}) && b.Inherited == (affine.Vec{}) {
			break
		}
		toLocal := fx.ToLocal()
		b.Spacing, b.Inherited = toLocal.Vector(b.Spacing), toLocal.Vector(b.Inherited)
		if !parentLocal {
			b.Origin, b.Axes = toLocal.Point(b.Origin), toLocal.Axes(&b.Axes)
		}
	default:
		frame := &v.Effects.Movers.TickFrames()[b.Effect]
		b.Floor, b.Scale = frame.Origin.Y, frame.Scale
		if parentLocal {
			b.Origin = frame.Point(b.Origin).Tamed()
			if v.onParentAxes {
				b.Axes = frame.Axes.Times(&b.Axes)
			} else {
				// A Local sprite's own axes are its frame's.
				b.Axes = frame.Axes
			}
		}
		if frame.Mirrored {
			b.Kind.State |= store.Mirrored
		}
		if parentLocal {
			b.LeaveAt(frame.Origin, fx)
		} else if v.c.Is(store.LeftByMover) {
			b.LeaveAt(v.c.Optional[store.BirthOrigin].Vec(row), fx)
		}
	}
	if tilted {
		tilt := affine.Turn(v.c.Optional[store.Tilt].Lanes(row)).Axes()
		b.Axes = b.Axes.Times(&tilt)
	}
	b.OnParentAxes = !b.Axes.IsUpright(b.Scale)
}
