package scene

import (
	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// WorldTransform returns a sprite's transform and scale in the world, as of the last tick.
func (t Tables) WorldTransform(c *store.Columns, row int) (components.Transform, float32) {
	position, speed, scale := c.Position.Vec(row), c.Speed.Vec(row), c.Scale[row]
	if c.Is(store.Local) {
		frame := t.EffectOf(c, row).TickFrame()
		position, speed, scale = frame.Point(position), frame.Axes.Apply(speed), frame.Scale
	}
	return components.Transform{
		Position: position.Array(), Angle: c.Position[components.AngleLane][row],
		Speed: speed.Array(), Spin: c.Speed[components.AngleLane][row],
	}, scale
}

// WorldMotion returns how far a sprite moved in the world on the last tick.
func (t Tables) WorldMotion(c *store.Columns, row int) affine.Vec {
	return t.Effects.WorldMotion(c, row, c.Motion().Vec(row))
}

// SpriteState describes a sprite, for tests and traces.
func (t Tables) SpriteState(c *store.Columns, row int) program.SpriteState {
	transform, scale := t.WorldTransform(c, row)
	return program.SpriteState{
		Name:     t.Program.AnimationOf(c, row).Name,
		Position: transform.Position, Speed: transform.Speed, Motion: t.WorldMotion(c, row).Array(),
		Color: c.Color.Lanes(row), Size: [2]float32{c.Size[0][row] * scale, c.Size[1][row] * scale},
		Angle: transform.Angle, Spin: transform.Spin,
		Frame: int(c.Frame(row)), Amb: t.Program.BlendOf(c, row).Amb(), RNG: c.RNG[row],
	}
}
