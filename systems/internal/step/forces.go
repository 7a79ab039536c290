package step

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// This file has the commands that depend on the world: !aim, !noise, !pull and !toward. A sprite may be stored in other
// coordinates than the world's, so these convert to the world's and back.

// headings returns the speed in the world, mirrored where the image will be.
func (a *applier) headings() kernel.Columns {
	if a.c.Traits.Has(program.Aligned) {
		return a.alignedHeadings()
	}
	if !a.framed() && !a.c.Is(store.Mirrored) {
		return a.speed
	}
	for i := range a.rows {
		heading, mirrored := scene.VecAt(a.speed, i), a.c.Is(store.Mirrored)
		if a.framed() {
			frame := a.frameOf(i)
			heading, mirrored = frame.Axes.Apply(heading).Tamed(), frame.Mirrored
		}
		if mirrored {
			heading.X = -heading.X
		}
		a.first.SetVec(i, heading)
	}
	return kernel.From(&a.first, 0)
}

// alignedHeadings returns the speed on the axes that each sprite is drawn on.
func (a *applier) alignedHeadings() kernel.Columns {
	if a.opening != nil {
		return a.speed
	}
	for i, row := range a.rows {
		speed := scene.VecAt(a.speed, i)
		a.first.SetVec(i, affine.Vec{X: speed.Dot(a.c.Optional[store.AxisX].Vec(int(row))), Y: speed.Dot(a.c.Optional[store.AxisY].Vec(int(row)))})
	}
	return kernel.From(&a.first, 0)
}

func (a *applier) noise(by kernel.Operand) {
	n, points, field := len(a.rows), kernel.From(&a.first, 0), kernel.From(&a.second, 0)
	position, scale := a.position, a.scale
	if a.framed() {
		a.placesInWorld(&a.second)
		position, scale = field, field.Lane(3)
	}
	ticks, origin := kernel.At(&a.ticks[0]), a.Effects.NoiseOrigin()
	kernel.Fill(n, ticks, a.Effects.Tick)
	if a.c.Is(store.Retimed) {
		for i, row := range a.rows {
			a.ticks[i] = a.Effects.Clocks.TickOf(a.EffectOf(a.c, int(row)))
		}
	}
	kernel.NoisePoint(n, points, position, scale, ticks, by, &origin)
	if a.flat {
		kernel.FlatWaves(n, field, points)
	} else {
		kernel.Waves(n, field, points)
	}
	if a.framed() {
		if a.unframe(&a.second); a.flat {
			clear(a.second[2][:n])
		}
	}
	kernel.Push(n, a.speed, field, a.scale, kernel.From(&a.progress, 0), by)
}

// targets returns each sprite's target, in the subject's coordinates.
func (a *applier) targets() kernel.Columns {
	stored := a.targetReader.Read(a.Effects, a.c, len(a.rows), a.slots)
	if a.opening == nil {
		return kernel.From(stored, 0)
	}
	for i, row := range a.rows {
		inverse := a.opening.birthOf(int(row)).Axes.Inverse()
		a.first.SetVec(i, inverse.Apply(stored.Vec(i).Sub(a.opening.birthplace(int(row)))).Tamed())
	}
	return kernel.From(&a.first, 0)
}
