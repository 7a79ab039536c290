package step

import (
	"math"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// This file runs the ops that use a sprite's registers.

// roll keeps the value of a die in a register. It runs before any random draw, while the generator still holds the sprite's key.
func (v *vm) roll(die, register uint8) {
	kept := v.c.Register(register)
	for _, row := range v.rows {
		key := v.c.RNG[row]
		if die == 0 {
			key = v.EffectOf(v.c, int(row)).Key
		}
		kept[row] = program.Die(key, uint32(die))
	}
}

// pick works out the operands that a $ picks, or that a loop has kept.
func (v *vm) pick(o *program.Operands) {
	v.widenOperands()
	for lane := range o.Picks {
		pick, noise, out := &o.Picks[lane], &o.Lanes[lane], v.operands[lane][:len(v.rows)]
		switch pick.Source {
		case program.Unpicked:
			continue
		case program.FromRegister:
			kept := v.c.Register(pick.Register)
			for i, row := range v.rows {
				out[i] = kept[row]
			}
		case program.FromParam:
			reading := v.Effects.Params.Read(&pick.Param)
			for i, row := range v.rows {
				out[i] = reading.Of(v.c.Effect[row])
			}
		case program.FromCurve:
			passes, count := v.passesOf(pick.Level, pick.Register)
			curves := v.applier.curveReader()
			curves.find(len(v.rows), pick.Curve.Spans, passes, 0, count, kernel.Paged(program.AtOnce.Page(), store.Zeros()))
			curves.read(pick.Curve, kernel.At(&out[0]), store.Ones(), &anyNumber[0][0])
		}
		for i, point := range out {
			out[i] = noise.Base + float32(noise.Gain*point)
			if pick.Round {
				out[i] = float32(math.Floor(float64(out[i]) + 0.5))
			}
		}
	}
}

// latch keeps some of the operands in consecutive registers, so that a ~ reads them only once.
func (v *vm) latch(lanes, register uint8) {
	for lane := range lanesOf(lanes) {
		kept := v.c.Register(register)
		for i, row := range v.rows {
			kept[row] = v.operand(i, int(lane))
		}
		register++
	}
}

// keepCount keeps 1 over a loop's count, for the commands that are spread over the loop.
func (v *vm) keepCount(register uint8) {
	kept := v.c.Register(register)
	for i, row := range v.rows {
		kept[row] = 1 / v.operand(i, 0)
	}
}

// keep keeps the frame, the size or the colour that a loop is entered with.
func (v *vm) keep(op *program.Op) {
	part, from := program.Parts(op.Immediate), v.c.Size[:]
	switch part {
	case program.FramePart:
		for _, row := range v.rows {
			v.c.Register(op.Register)[row] = float32(v.c.Frame(int(row)))
		}
		return
	case program.ColorPart:
		from = v.c.Color[:]
	default:
	}
	register := op.Register
	for lane := range lanesOf(op.Lanes) {
		kept := v.c.Register(register)
		for _, row := range v.rows {
			kept[row] = from[lane][row]
		}
		register++
	}
	if v.newborn {
		v.startOnCurve(part, op.Lanes)
	}
}

// startOnCurve makes a new sprite's first picture start from the first values of its curves, which are the operands. Otherwise one
// that grows from nothing would show at its full size for part of a tick.
func (v *vm) startOnCurve(part program.Parts, lanes uint8) {
	for _, r := range v.rows {
		switch c, row := v.c, int(r); {
		case part == program.SizePart && c.KeepsSize():
			c.PreviousSize[0][row], c.PreviousSize[1][row] = float32(c.Size[0][row]*v.operand(0, 0)), float32(c.Size[1][row]*v.operand(0, 1))
		case part == program.ColorPart && c.KeepsColor():
			var color program.Lanes
			for lane, most := range anyColor[1] {
				color[lane] = clamped(float32(c.Color[lane][row]*v.operand(0, lane)), most)
			}
			channels := channelBits(lanes)
			c.PreviousColor[row] = c.PreviousColor[row]&^channels | scene.PackColor(color)&channels
		}
	}
}

// channelBits returns the bits of a packed colour that some of its lanes take up.
func channelBits(lanes uint8) (channels uint32) {
	for lane := range lanesOf(lanes) {
		channels |= 0xff << (8 * lane)
	}
	return channels
}

// multiplyKept sets some columns to what a Keep has kept of them, times the operands.
func (v *vm) multiplyKept(op *program.Op, columns []ecs.Column) {
	register := op.Immediate
	for lane := range lanesOf(op.Lanes) {
		kept := v.c.Register(register)
		for i, row := range v.rows {
			columns[lane][row] = affine.Tame(float32(kept[row] * v.operand(i, int(lane))))
		}
		register++
	}
}
