package step

import (
	"math"

	"github.com/anime/anime/internal/sim/program"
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
