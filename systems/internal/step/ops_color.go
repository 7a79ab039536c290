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

func (v *vm) setColor(alpha bool) {
	colors := v.changeColors()
	for i, row := range v.rows {
		colors[0][row], colors[1][row], colors[2][row] = v.operand(i, 0), v.operand(i, 1), v.operand(i, 2)
		if alpha {
			colors[3][row] = v.operand(i, 3)
		}
	}
	if v.opening || !v.c.KeepsColor() {
		return
	}
	for _, row := range v.rows {
		v.changes.cutColor.Add(int(row))
		if alpha {
			v.changes.cutAlpha.Add(int(row))
		}
	}
}

func (v *vm) turnHue() {
	colors := v.changeColors()
	for i, row := range v.rows {
		colors.SetVec(int(row), turnHue(colors.Vec(int(row)), v.operand(i, 0)))
	}
}

// turnHue keeps the greatest and least channel, which in HSV are the value and saturation.
func turnHue(color affine.Vec, degrees float32) affine.Vec {
	r, g, b := float64(color.X), float64(color.Y), float64(color.Z)
	most := max(r, g, b)
	chroma := most - min(r, g, b)
	if chroma == 0 {
		return color
	}
	var sixths float64
	switch most {
	case r:
		sixths = (g - b) / chroma
	case g:
		sixths = 2 + (b-r)/chroma
	default:
		sixths = 4 + (r-g)/chroma
	}
	sixths += float64(degrees) / 60
	channel := func(offset float64) float32 {
		at := sixths + offset
		at -= float64(6 * math.Floor(at/6))
		return affine.Tame(float32(most - float64(chroma*max(0, min(at, 4-at, 1)))))
	}
	return affine.Vec{X: channel(5), Y: channel(3), Z: channel(1)}
}

// colorInRange returns a row's colour, clamped or wrapped as the colour pass would.
func colorInRange(colors *ecs.Column4, row int, wrap bool) program.Lanes {
	r, g, b, ceiling := colors[0][row], colors[1][row], colors[2][row], float32(255)
	if wrap {
		r, g, b, ceiling = wrapped(r), wrapped(g), wrapped(b), program.WrapCeiling
	}
	return program.Lanes{clamped(r, ceiling), clamped(g, ceiling), clamped(b, ceiling), clamped(colors[3][row], 128)}
}

func wrapped(x float32) float32 { return x - float32(float32(math.Floor(float64(x*(1.0/256))))*256) }

// clamped compares as integers, where a negative float is below every positive one and the choice takes no branch.
func clamped(x, ceiling float32) float32 {
	return math.Float32frombits(uint32(min(max(int32(math.Float32bits(x)), 0), int32(math.Float32bits(ceiling)))))
}
