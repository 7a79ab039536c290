package compile

import (
	"image"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// This file works out how an animation is drawn: its texture, material, pose and drawing traits.

// white is the image of a mesh that has no tex.
var white = &image.RGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}

func textureOf(a *syntax.Animation) program.Texture {
	t := program.Texture{Image: a.Texture.Image, Number: a.Texture.Number, Rect: a.Area(), Columns: a.Columns, Rows: a.Rows, Nearest: a.Nearest, Packing: a.Packing}
	if a.Texture.Kind == syntax.NoAsset && a.HasMesh() {
		t.Image = white
	}
	return t
}

// materialOf returns an animation's material, but for its mask and ramp. It leaves out the fields that others override, so that animations which draw alike
// share one.
func materialOf(a *syntax.Animation) program.MaterialSpec {
	m := material.Material{Oriented: poseOf(a) != program.Billboard, Ribbon: a.IsRibbon(), Solid: a.Solid, Pivot: a.Pivot, Mesh: a.Mesh.Mesh}
	m.Tiled = m.Ribbon && a.Tile != 0
	if a.Crossfade && a.Frames > 1 {
		m.Crossfade = a.Frames
	}
	if a.Glow != 1 {
		// To a material, 0 means 1.
		m.Glow = max(a.Glow, negligible)
	}
	if !a.Solid {
		m.Soft, m.Distort = flushed(a.Soft), flushed(a.Distort)
	}
	m.Shading = shadingOf(a, &m)
	return program.MaterialSpec{Material: m, MeshNumbered: a.Mesh.Kind == syntax.NumberedAsset, MeshNumber: a.Mesh.Number}
}

func poseOf(a *syntax.Animation) program.Pose {
	switch {
	case !a.Drawn() || a.IsRibbon():
		return program.Billboard
	case a.Facing == material.FacingUpright:
		return program.Upright
	case a.Facing == material.FacingEye:
		return program.FacingEye
	case a.Facing == material.FacingTumble:
		return program.Tumbling
	case a.Facing == material.FacingVelocity && a.HasMesh():
		return program.Streamlined
	case a.Facing == material.FacingVelocity:
		return program.Billboard
	case a.HasMesh():
		return program.Standing
	case a.Facing == material.FacingGround:
		return program.Lying
	case a.Align:
		return program.Hanging
	}
	return program.Billboard
}

// drawingTraits returns what drawing an animation needs.
func drawingTraits(a *syntax.Animation) program.Traits {
	if !a.Drawn() {
		return 0
	}
	spec, traits := materialOf(a), program.Drawn
	blends := reachableBlends(a)
	for blend := range material.BlendCount {
		if blends>>blend&1 != 0 && !spec.Solid && spec.Distort == 0 {
			traits |= when(blend.Covers(), program.Covers) | when(blend.Combines(), program.Subtracts)
		}
	}
	numberedMask := spec.Shading.Masked && a.Shading.Mask.Texture.Kind == syntax.NumberedAsset
	// A renderer with no depth buffer draws a solid quad in its place among the blended ones.
	return traits | when(spec.Solid && !a.HasMesh(), program.Covers) |
		when(spec.Shading.HasShader, program.Subtracts) |
		when(spec.Shading.UsesAge(), program.CountsTicks) |
		when(spec.NotPlainQuad() || a.HasMesh(), program.NotPlainQuad) |
		when(a.Facing == material.FacingVelocity && !a.HasMesh(), program.FacesVelocity) |
		when(a.HasMesh(), program.Meshed) |
		when(spec.Oriented, program.Oriented) |
		when(poseOf(a) == program.Tumbling, program.Tumbles) |
		when(a.Align && a.Facing != material.FacingVelocity, program.Aligned) |
		when(spec.Ribbon, program.InRibbon) |
		when(spec.Crossfade != 0, program.Crossfades) |
		when(spec.Soft != 0, program.Soft) |
		when(flushed(a.Raise) != 0, program.Raised) |
		when(a.Mode == 1, program.HiddenInFirstPerson) |
		when(a.Texture.Kind == syntax.NumberedAsset || spec.MeshNumbered || numberedMask, program.UsesBinding)
}

// markRibbonStarts sets the Jump of each @ that starts a ribbon's sprites, among the ops from first on. The Jump leads to the last
// op from which the sprite may still reach an @ of the same ribbon.
func (e *emitter) markRibbonStarts(first int) {
	ops, last := e.out.Ops[first:], map[uint32]int{}
	startsRibbon := func(op *program.Op) (uint32, bool) {
		child := e.out.Operands[op.Operands].Child
		return child, op.Code.StartsChildren() && e.animations[child].IsRibbon()
	}
	for i := range ops {
		if child, ok := startsRibbon(&ops[i]); ok {
			last[child] = i
		}
	}
	if len(last) == 0 {
		return
	}
	e.archetype.Traits |= program.StartsRibbons
	// furthest has, for each op, the last op from which a sprite can get back to it.
	furthest, reach := make([]int, len(ops)), 0
	for i := range ops {
		if ops[i].Jump < 0 {
			furthest[i+1+int(ops[i].Jump)] = i
		}
	}
	for i := range ops {
		reach = max(reach, i, furthest[i])
		furthest[i] = reach
	}
	for i := range ops {
		if child, ok := startsRibbon(&ops[i]); ok {
			ops[i].Jump = int32(furthest[last[child]] - i - 1)
		}
	}
}
