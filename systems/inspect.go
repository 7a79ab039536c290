package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/components"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/program"
)

// worldTransform returns a sprite's transform and scale in the world, as of the last tick.
func (e *Engine) worldTransform(c *columns, row int) (components.Transform, float32) {
	t := c.transforms[row]
	if c.kind&framed == 0 {
		return t, c.sprites[row].Scale
	}
	frame := &e.effects.At(c.effects[row]).mover.now
	t.Position, t.Speed = frame.Point(t.Position), frame.Axes.Apply(t.Speed)
	return t, frame.Scale
}

func (e *Engine) worldMotion(c *columns, row int) mgl32.Vec3 {
	if c.kind&framed == 0 {
		return c.motion(row)
	}
	return e.effects.At(c.effects[row]).mover.motion(c.transforms[row].Position, c.motion(row))
}

// Inspect calls visit for each sprite that has run a tick.
func (e *Engine) Inspect(visit func(program.Snapshot)) {
	e.settle()
	for b := range e.store.blocks {
		c := &b.Columns
		for row := range b.Len {
			t, scale := e.worldTransform(c, row)
			color, sprite := c.colors[row], c.sprites[row]
			visit(program.Snapshot{
				Name: e.animationOf(c, row).Name, Position: t.Position, Speed: t.Speed, Motion: e.worldMotion(c, row),
				Color: [4]float32{color.R, color.G, color.B, color.A},
				Size:  [2]float32{sprite.Width * scale, sprite.Height * scale},
				Angle: t.Angle, Spin: t.Spin, Frame: int(sprite.Frame), Amb: c.tags[row].Amb(), Chance: c.chance[row],
			})
		}
	}
}

// bounds holds a box for each effect. All are measured in one pass, when the first is asked for.
type bounds struct {
	boxes []box
	fresh bool
}

type box struct {
	lo, hi mgl32.Vec3
	filled bool
}

func (b *box) include(centre mgl32.Vec3, radius float32) {
	if !b.filled {
		b.lo, b.hi, b.filled = centre, centre, true
	}
	for axis, x := range centre {
		b.lo[axis], b.hi[axis] = min(b.lo[axis], x-radius), max(b.hi[axis], x+radius)
	}
}

// Bounds returns a box that holds an effect's sprites wherever they may now be drawn.
func (e *Engine) Bounds(entity ecs.Entity) (lo, hi mgl32.Vec3, ok bool) {
	if e.alive(entity) == nil {
		return lo, hi, false
	}
	if e.settle(); !e.bounds.fresh {
		e.measure()
	}
	if index := int(entity.Index()); index < len(e.bounds.boxes) {
		b := e.bounds.boxes[index]
		return b.lo, b.hi, b.filled
	}
	return lo, hi, false
}

func (e *Engine) measure() {
	boxes := e.bounds.boxes[:0]
	for b := range e.store.blocks {
		c := &b.Columns
		for row := range b.Len {
			index := c.effects[row]
			for len(boxes) <= int(index) {
				boxes = append(boxes, box{})
			}
			now, sprite := c.transforms[row].Position, c.sprites[row]
			before := now.Sub(c.motion(row))
			if c.kind&framed != 0 {
				frame := &e.effects.At(index).mover.target
				now, before, sprite.Scale = frame.Point(now), frame.Point(before), frame.Scale
			}
			var radius float32
			if a := e.animationOf(c, row); a.Drawn {
				height := math.Abs(float64(sprite.Height * sprite.Scale))
				if a.Facing == program.FaceVelocity {
					height += math.Abs(float64(a.Stretch * affine.Length(e.worldMotion(c, row))))
				}
				radius = affine.Length(mgl32.Vec3{sprite.Width * sprite.Scale, float32(height)}) / 2
			}
			boxes[index].include(now, radius)
			boxes[index].include(before, radius)
		}
	}
	e.bounds = bounds{boxes, true}
}
