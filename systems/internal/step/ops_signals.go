package step

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
	"github.com/anime/anime/systems/internal/scene"
)

// This file runs F and N, which queue a light and an event.

func (v *vm) queueLights() {
	for i, r := range v.rows {
		if v.lights.take(v.Effects, v.c.Effect[r], 1) == 0 {
			continue
		}
		row, scale := int(r), v.c.Scale[r]
		if v.onParentAxes {
			scale = v.birthOf(row).Scale
		}
		l := reuse.Grow(&v.outbox.Lights)
		*l = outbox.Light{}
		l.Position, l.Radius, l.Row, l.Serial = v.storedPosition(row), v.operand(i, 0)*scale, row, v.c.Serial[row]
		l.Local, l.Attached, l.Effect = v.c.Is(store.Local), v.c.Is(store.Attached), v.Effects.Entity(v.c.Effect[row])
	}
}

func (v *vm) queueEvents() {
	for i, r := range v.rows {
		if v.events.take(v.Effects, v.c.Effect[r], 1) == 0 {
			continue
		}
		row := int(r)
		e := outbox.Event{
			Position: v.Effects.WorldPosition(v.c, row, v.storedPosition(row)), Number: int(v.operand(i, 0)), Effect: v.c.Effect[row], Serial: v.c.Serial[row],
		}
		if v.inCause && v.c.Wholes(store.Causes, store.DueBlock)[row]&store.AfterHit != 0 {
			e.Normal, e.Speed = v.c.Optional[store.Surface].Vec(row), v.c.Optional[store.Impact].Vec(row)
		}
		v.outbox.Events = append(v.outbox.Events, e)
	}
}

// completeLight gives a light the colour and motion that its sprite ends the tick with.
func completeLight(l *outbox.Light, c *store.Columns) {
	l.Color = c.Color.Vec(l.Row)
	l.PreviousColor, l.Lowest = l.Color, program.NoFloor
	if ended := c.Ticks(l.Row) == 0; ended {
		return
	}
	l.Motion = c.Motion().Vec(l.Row)
	l.CutShort = c.Traits.Has(program.LightFollowsContact)
	if c.Traits.Has(program.Floored) {
		l.Lowest = min(c.Optional[store.Floor][store.FloorLevel][l.Row], l.Position.Y)
	}
	if c.KeepsColor() {
		// A channel that is the same to the nearest byte hasn't changed.
		before, now := c.PreviousColor[l.Row], scene.PackColor(c.Color.Lanes(l.Row))
		change := func(shift int) float32 { return float32(uint8(before>>shift)) - float32(uint8(now>>shift)) }
		l.PreviousColor = l.Color.Add(affine.Vec{X: change(0), Y: change(8), Z: change(16)})
	}
}
