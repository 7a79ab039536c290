package step

import (
	"github.com/anime/anime/internal/asset/material"
)

// This file runs the commands that change a sprite's frame, blend mode and size.

func (v *vm) setFrame() {
	c := v.c.Core
	for i, row := range v.rows {
		c.SetImage(int(row), uint32(int32(v.operand(i, 0))), c.Material(int(row)))
	}
}

func (v *vm) advanceFrame() {
	c := v.c.Core
	for _, row := range v.rows {
		c.SetImage(int(row), (c.Frame(int(row))+1)%v.animation.Frames, c.Material(int(row)))
	}
}

func (v *vm) setBlend() {
	c, materials := v.c.Core, &v.Program.Bindings[v.animationIndex].Materials
	for i, row := range v.rows {
		c.SetImage(int(row), c.Frame(int(row)), materials[material.BlendOf(int(v.operand(i, 0)))])
	}
}

func (v *vm) addSize() {
	size := &v.c.Size
	for i, row := range v.rows {
		size[0][row] += v.operand(i, 0)
		size[1][row] += v.operand(i, 1)
	}
}

func (v *vm) setSize() {
	size := &v.c.Size
	for i, row := range v.rows {
		size[0][row], size[1][row] = v.operand(i, 0), v.operand(i, 1)
	}
}
