package ebitenanime

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
)

// The words of a sprite's record. It ends after the last one that the sprite needs.
const (
	// materialWord is the address of the material's record. Its top byte is 1 if the record has the light of some lamps.
	materialWord = iota
	// frameWord and nextWord are the corners in the atlas of the frame's chain, and of the one that it fades into.
	frameWord
	nextWord
	fadeAndTurnWord
	// offsetWord and maskOffsetWord are how far the two images have scrolled, in 65,536ths.
	offsetWord
	maskOffsetWord
	// colorWord is a mesh's colour. Any other sprite's is in its vertices.
	colorWord
	ageWord
	// axesWord is the directions in which the image runs right and up. For a blended ribbon it is the directions across the two ends of a quad.
	axesWord
	// lampsWord is the lamplight on a quad, or at the older end of a ribbon's.
	lampsWord      = axesWord + 3
	newerLampsWord = lampsWord + 3
	spriteWords    = newerLampsWord + 3
)

// The words of a material's record.
const (
	featuresWord = iota
	sizeWord
	lastLevelsWord
	strengthsWord
	litAndFoggedWord
	glowWord
	colorUnitWord
	maskWord
	maskSizeWord
	warpWord
	rampWord
	bandWord
	rimWord
	distortWord
	timesWord
	maskTimesWord = timesWord + 2
	edgeWord      = maskTimesWord + 2
	materialWords = edgeWord + 2
)

// brightestLamps is the most light that a record can hold.
const brightestLamps = 64

// prepareShading fills in what only a shaded material needs.
func (r *Renderer) prepareShading(dm *drawMaterial) {
	m, s := dm.material, &dm.material.Shading
	dm.features = featuresOf(m) &^ hasShader
	if s.HasShader {
		dm.needs.shader = r.programs.bound[s.Shader]
		dm.features |= when(dm.needs.shader != nil, hasShader)
	}
	if m.Mesh != nil {
		dm.shape = r.shapes.shapeOf(m.Mesh)
		dm.hidesBacks = m.Solid && dm.shape.closed && dm.features&(masked|ramped|erodes|hasRim|hasShader) == 0 && dm.sheet.isOpaque()
	}
	repeats := m.Mesh != nil && dm.shape.repeats
	repeatsDown := repeats || dm.features&isTiledRibbon != 0
	dm.features |= when(repeats || s.Tiling.Wraps(0), wrapsAcross) | when(repeatsDown || s.Tiling.Wraps(1), wrapsDown) | when(dm.sheet.Nearest, nearestTexel)
	if s.Masked {
		dm.mask = r.atlas.sheet(sheetKey{Sheet: r.materials.sheets[s.Mask]})
		dm.features |= when(repeats || s.MaskTiling.Wraps(0), maskWrapsAcross) | when(repeatsDown || s.MaskTiling.Wraps(1), maskWrapsDown) | when(dm.mask.Nearest, maskNearest)
	}
	if s.Ramped {
		dm.ramp = r.atlas.sheet(sheetKey{Sheet: r.materials.sheets[s.Ramp]})
	}
}

// takesLight reports whether the light matters to a material in the picture being drawn.
func (r *Renderer) takesLight(dm *drawMaterial) bool {
	return dm.features&isSolid != 0 || dm.features&isLit != 0 && r.call.contents.Lighting.Shines
}

// addRecord adds a record for the instance at an index, with at least so many words, and fills in those before axesWord.
// It returns the record, and what the sprite's vertices must hold to point to it.
func (r *Renderer) addRecord(dm *drawMaterial, in *drawlist.Instance, index uint32, words int) (record []uint32, pointer float32) {
	frame, next, fade := dm.material.Frames(in.Frame)
	if fade == 0 {
		next = frame
	}
	if !r.table.hasRoom() {
		r.submit()
	}
	for !r.atlas.holdChain(dm.sheet, frame) || next != frame && !r.atlas.holdChain(dm.sheet, next) || dm.recordedFor != r.table.uploads && !r.addMaterialRecord(dm) {
		r.makeRoom()
	}
	const needMore = tiles | masked | isMesh | hasShader
	if dm.features&needMore != 0 {
		words = max(words, axesWord)
	}
	address, record := r.table.add(words)
	record[fadeAndTurnWord] = shares(fade, 0)
	record[materialWord], record[frameWord], record[nextWord] = dm.address, dm.sheet.chains[frame].corner, dm.sheet.chains[next].corner
	if dm.features&needMore != 0 {
		s, ticks := &dm.material.Shading, r.call.contents.AgeOf(int(index)).Ticks()
		record[offsetWord], record[maskOffsetWord] = offsetOf(&s.Tiling, ticks), offsetOf(&s.MaskTiling, ticks)
		record[colorWord], record[ageWord] = binary.LittleEndian.Uint32(in.Color[:]), number(float32(ticks))
	}
	return record, float32(recordMark + address/recordUnit)
}

func offsetOf(t *material.Tiling, ticks float64) uint32 {
	if t.Scroll == [2]float32{} {
		return 0
	}
	offset := t.Offset(ticks)
	return pair(int(offset[0]*65536+0.5), int(offset[1]*65536+0.5))
}

// addMaterialRecord adds a material's record. It returns false if the atlas has no room for its mask or its ramp.
func (r *Renderer) addMaterialRecord(dm *drawMaterial) bool {
	if dm.mask != nil && !r.atlas.holdChain(dm.mask, 0) || dm.ramp != nil && !r.atlas.holdChain(dm.ramp, 0) {
		return false
	}
	m, s, layout := dm.material, &dm.material.Shading, &dm.sheet.chainLayout
	address, w := r.table.add(materialWords)
	dm.address, dm.recordedFor = uint32(address), r.table.uploads

	w[featuresWord], w[sizeWord], w[lastLevelsWord] = uint32(dm.features), pair(layout.Cell.X, layout.Cell.Y), pair(layout.LastLevel, 0)
	w[strengthsWord], w[litAndFoggedWord] = shares(m.Blend.Strengths()), shares(max(s.Lit, oneIf(m.Solid)), 1-s.Unfogged)
	w[glowWord], w[colorUnitWord], w[rimWord], w[distortWord] = number(m.Brightness()), number(m.ColorUnit()), number(s.Rim), number(m.Distort)
	w[bandWord], w[edgeWord], w[edgeWord+1] = number(s.Band), shares(s.Edge[0], s.Edge[1]), shares(s.Edge[2], s.Edge[3])
	for axis := range 2 {
		w[timesWord+axis], w[maskTimesWord+axis] = number(s.Tiling.Times(axis)), number(s.MaskTiling.Times(axis))
	}
	if dm.mask != nil {
		layout := &dm.mask.chainLayout
		w[maskWord], w[maskSizeWord], w[warpWord] = dm.mask.chains[0].corner, pair(layout.Cell.X, layout.Cell.Y), number(s.Warp)
		w[lastLevelsWord] |= pair(0, layout.LastLevel)
	}
	if dm.ramp != nil {
		w[rampWord] = dm.ramp.chains[0].corner
	}
	return true
}

// addQuadRecord adds the record of an instance that is one quad, and returns the pointer to it.
func (r *Renderer) addQuadRecord(dm *drawMaterial, in *drawlist.Instance, index uint32) float32 {
	if !r.takesLight(dm) {
		_, pointer := r.addRecord(dm, in, index, offsetWord)
		return pointer
	}
	var light drawlist.Lamplight
	words := offsetWord
	if dm.oriented {
		words = lampsWord
	}
	if lamps := &r.call.contents.Lighting.Lamps; len(lamps.List) > 0 {
		if light = lamps.At(*affine.At(&in.Position)); light.Color != (mgl32.Vec3{}) {
			words = newerLampsWord
		}
	}
	record, pointer := r.addRecord(dm, in, index, words)
	if dm.oriented {
		plane := r.call.contents.PlaneOf(in)
		putVectors(record[axesWord:], affine.At(&plane.Right).Scaled(in.Size[0]).Unit(), affine.At(&plane.Up).Scaled(in.Size[1]).Unit())
	} else {
		record[fadeAndTurnWord] |= turnOf(in) << 16
	}
	if words == newerLampsWord {
		putLamplight(record, lampsWord, &light)
	}
	return pointer
}

// turnOf packs an instance's angle into 14 bits, above one bit for each of its sides that is mirrored.
func turnOf(in *drawlist.Instance) uint32 {
	return uint32(int64(in.Angle*(16384.0/360)))<<2 | math.Float32bits(in.Size[1])>>31<<1 | math.Float32bits(in.Size[0])>>31
}

func putLamplight(record []uint32, word int, light *drawlist.Lamplight) {
	record[materialWord] |= 1 << 24
	putVectors(record[word:], affine.Vec{X: -1, Y: -1, Z: -1}.Along(*affine.At(&light.Color), 2.0/brightestLamps), *affine.At(&light.Toward))
}

// addPieceRecord adds the record of one quad of a ribbon that takes light, and returns the pointer to it.
func (r *Renderer) addPieceRecord(dm *drawMaterial, in *drawlist.Instance, index uint32, ends [2]*drawlist.Section) float32 {
	lamps, words := &r.call.contents.Lighting.Lamps, lampsWord
	if len(lamps.List) > 0 {
		words = spriteWords
	}
	record, pointer := r.addRecord(dm, in, index, words)
	var across, centres [2]affine.Vec
	for i, end := range ends {
		across[i] = affine.At(&end.Right).Sub(*affine.At(&end.Left))
		centres[i] = affine.At(&end.Left).Along(across[i], 0.5)
		if len(lamps.List) > 0 {
			light := lamps.At(centres[i])
			putLamplight(record, lampsWord+i*(newerLampsWord-lampsWord), &light)
		}
	}
	if dm.features&isSolid != 0 {
		putVectors(record[axesWord:], across[0].Add(across[1]).Unit(), centres[1].Sub(centres[0]).Unit())
	} else {
		putVectors(record[axesWord:], across[0].Unit(), across[1].Unit())
	}
	return pointer
}
