package systems

import (
	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/program"
)

// birth is one run of an @ command. Its vectors are in the coordinates
// that the children will be stored in: the world's, or the effect's if framed.
type birth struct {
	animation, pc, effect uint32
	// chance is the parent's, from which the children's keys follow.
	chance uint32
	count  int
	kind   kind
	// turned says that the opening commands use axes, which are not the children's own.
	turned bool
	axes   affine.Axes
	scale  float32
	// anchor is the first child's. Each next one's origin is further by spacing.
	anchor             anchor
	spacing, inherited affine.Vec
	color              components.Color
}

// turned reports whether the sprite is running its opening on its parent's axes. Meanwhile
// its position and speed are on those axes too, measured from its birthplace.
func (v *vm) turned() bool { return v.opening && v.birth != nil && v.birth.turned }

func (v *vm) begin() {
	if v.newborn, v.opening = true, true; v.turned() {
		v.scale = 1
	}
}

// leave ends the opening. What it moved counts as part of the birth, not as motion.
func (v *vm) leave() {
	if !v.opening {
		return
	}
	if v.turned() {
		*v.position, *v.speed = v.storedPosition(), v.birth.axes.Apply(*v.speed).Tamed()
		v.direction, v.scale = v.birth.axes.Apply(v.direction).Unit(), v.birth.scale
	}
	if v.birth != nil {
		*v.speed = v.speed.Add(v.birth.inherited)
	}
	v.opening, v.shift, v.turn = false, affine.Vec{}, 0
}

// storedPosition returns where the sprite is, in the coordinates it is stored in.
func (v *vm) storedPosition() affine.Vec {
	if v.turned() {
		return v.birth.axes.Apply(*v.position).Add(v.birthplace.origin).Tamed()
	}
	return *v.position
}

func (v *vm) worldPosition() affine.Vec {
	if v.c.kind&framed != 0 {
		return v.effect().mover.now.Point(v.storedPosition()).Tamed()
	}
	return v.storedPosition()
}

// worldMotion returns how far the sprite moved on the last tick.
func (v *vm) worldMotion() affine.Vec {
	if v.newborn {
		return affine.Vec{}
	}
	motion := v.lastSpeed
	if v.c.shifted {
		motion = motion.Add(*v.c.shift(v.row))
	}
	if v.c.kind&framed != 0 {
		return v.effect().mover.motion(*v.position, motion)
	}
	return motion
}

func (v *vm) queueChildren(op *program.Op, count, script int) {
	chance := v.c.chance[v.row]
	v.c.chance[v.row] += uint32(count) * program.Stride
	queued := min(count, v.engine.maxSprites-v.queued)
	v.queued += queued
	v.dropped += uint64(count - queued)
	if queued == 0 {
		return
	}

	parent, child, fx := v.animation(op), &v.engine.program.Animations[op.A], v.effect()
	if !op.Both {
		script = int(child.Start.Script)
	}
	v.births = append(v.births, birth{
		animation: op.A, pc: child.Scripts[script].PC, effect: v.c.effects[v.row], chance: chance, count: queued,
		kind:  fx.kindOf(v.engine.looks[op.A].kind, child.Attach, child.Scripts[script].Anchored),
		color: components.Color{R: child.V, G: child.V, B: child.V},
	})
	b := &v.births[len(v.births)-1]
	if child.Tint {
		b.color = settled(v.c.colors[v.row], parent.Wrap)
	}
	b.color.A = 128

	var motion affine.Vec
	if parent.Trail || child.Inherit != 0 {
		motion = v.worldMotion()
	}
	motion = v.locate(b, fx, motion)
	b.inherited = motion.Scaled(child.Inherit).Tamed()
	if parent.Trail {
		b.spacing = motion.Scaled(1 / float32(count))
		b.anchor.origin = b.anchor.origin.Along(b.spacing, float32(1-count))
	}
}

// locate sets where and on what axes the children start, and returns a world vector in their coordinates.
func (v *vm) locate(b *birth, fx *effect, vector affine.Vec) affine.Vec {
	b.anchor, b.scale = anchor{v.storedPosition(), fx.origin.Y}, fx.scale
	b.axes = affine.Upright(v.scale)
	if v.turned() {
		b.axes = v.birth.axes
	}
	if fx.kind&framed != 0 {
		frame, parentFramed := &fx.mover.now, v.c.kind&framed != 0
		if b.kind&framed != 0 {
			b.anchor.floor, b.scale = 0, 1
			if !parentFramed || vector != (affine.Vec{}) {
				inverse := frame.Axes.Inverse()
				if vector = inverse.Apply(vector).Tamed(); !parentFramed {
					b.anchor.origin = inverse.Apply(b.anchor.origin.Sub(frame.Origin)).Tamed()
					b.axes = inverse.Times(&b.axes)
				}
			}
		} else {
			b.anchor, b.scale = anchor{v.worldPosition(), frame.Origin.Y}, frame.Scale
			if parentFramed {
				b.axes = frame.Axes.Times(&b.axes)
			}
			if frame.Mirrored {
				b.kind |= mirrored
			}
		}
	}
	b.turned = b.axes != affine.Upright(b.scale)
	return vector
}
