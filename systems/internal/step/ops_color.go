package step

import (
	"math"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
)

// This file runs the commands that change a sprite's colour.

// changeColors returns the block's colours for the VM to change. The colour pass will bring them into range.
func (v *vm) changeColors() *ecs.Column4 {
	v.changes.colored = true
	return &v.c.Color
}

func (v *vm) addColor() {
	colors := v.changeColors()
	for i, row := range v.rows {
		colors[0][row] += v.operand(i, 0)
		colors[1][row] += v.operand(i, 1)
		colors[2][row] += v.operand(i, 2)
		colors[3][row] += v.operand(i, 3)
	}
}

// setColor sets red, green and blue, or alpha, or all four.
func (v *vm) setColor(lanes uint8) {
	colors, rgb, alpha := v.changeColors(), lanes&1 != 0, lanes&0b1000 != 0
	for i, row := range v.rows {
		if rgb {
			colors[0][row], colors[1][row], colors[2][row] = v.operand(i, 0), v.operand(i, 1), v.operand(i, 2)
		}
		if alpha {
			colors[3][row] = v.operand(i, 3)
		}
	}
	if v.opening || !v.c.KeepsColor() {
		return
	}
	for _, row := range v.rows {
		if rgb {
			v.changes.cutColor.Add(int(row))
		}
		if alpha {
			v.changes.cutAlpha.Add(int(row))
		}
	}
}

// rgbInRange returns a row's red, green and blue, clamped or wrapped as the colour pass would.
func rgbInRange(colors *ecs.Column4, row int, wrap bool) affine.Vec {
	r, g, b, ceiling := colors[0][row], colors[1][row], colors[2][row], float32(255)
	if wrap {
		r, g, b, ceiling = wrapped(r), wrapped(g), wrapped(b), program.WrapCeiling
	}
	return affine.Vec{X: clamped(r, ceiling), Y: clamped(g, ceiling), Z: clamped(b, ceiling)}
}

func wrapped(x float32) float32 { return x - float32(float32(math.Floor(float64(x*(1.0/256))))*256) }

// clamped compares as integers, where a negative float is below every positive one and the choice takes no branch.
func clamped(x, ceiling float32) float32 {
	return math.Float32frombits(uint32(min(max(int32(math.Float32bits(x)), 0), int32(math.Float32bits(ceiling)))))
}
