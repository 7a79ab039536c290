package gpu

import (
	"slices"

	"github.com/anime/anime/internal/asset/material"
)

// A materialRow is a material and its sheet's place, packed into two texels for the vertex shader.
type materialRow struct {
	x, y      uint16
	layer     uint16
	oriented  bool
	lastLevel int8
	// lay and cover are the blend mode's strengths, in quarters.
	lay, cover   uint8
	colorUnit    uint16
	firstOutline int32

	cellWidth, cellHeight, columns, rows int32
}

func newMaterialRow(m material.Material, place *sheetPlace) materialRow {
	at, layout := place.at, place.layout
	lay, cover := m.Blend.Strengths()
	outline := place.firstOutline
	// An outline holds only for an image that doesn't slide or repeat, and a game's shader may draw anywhere.
	if s := &m.Shading; s.Tiling != (material.Tiling{}) || s.HasShader {
		outline = noOutlines
	}
	return materialRow{
		x: uint16(at.X), y: uint16(at.Y), layer: uint16(at.Layer),
		oriented: m.Oriented, lastLevel: int8(layout.LastLevel), lay: uint8(4 * lay), cover: uint8(4 * cover),
		colorUnit: uint16(m.ColorUnit()), firstOutline: int32(outline),
		cellWidth: int32(layout.Cell.X), cellHeight: int32(layout.Cell.Y),
		columns: int32(layout.Columns), rows: int32(layout.Rows),
	}
}

// A styleRow holds the parts of a material that only the styled shaders read.
type styleRow struct {
	pivot               [2]float32
	glow, soft, distort float32
	flags               int32
	// frames has Material.Crossfade above the byte of its FrameShift.
	frames int32
	fog    float32
}

// These are the flags of a styleRow. They must match shaders/common.glsl.
const (
	ribbonFlag = 1 << iota
	tiledFlag
	ringFlag
	hidesFlag
	screenFlag
	multiplyFlag
	// ownColorFlag says that a black sprite may still give light.
	ownColorFlag
	litFlag
	tilingFlag
	maskFlag
	erodeFlag
	rampFlag
	fillFlag
)

func newStyleRow(m *material.Material) styleRow {
	s := &m.Shading
	return styleRow{
		pivot: m.Pivot, glow: m.Brightness(), soft: m.Soft, distort: m.Distort, frames: int32(m.Crossfade<<8 | m.FrameShift()), fog: 1 - s.Unfogged,
		flags: flagIf(m.Ribbon, ribbonFlag) | flagIf(m.Ribbon && m.Tiled, tiledFlag) | flagIf(m.Mesh != nil && m.Mesh.Ring, ringFlag) |
			flagIf(m.Solid || m.Blend.Hides(), hidesFlag) | flagIf(m.Blend == material.Screen, screenFlag) | flagIf(m.Blend == material.Multiply, multiplyFlag) |
			flagIf(s.Edge[3] != 0, ownColorFlag) | flagIf(m.Solid || s.Lit != 0, litFlag) | flagIf(s.Tiles(), tilingFlag) |
			flagIf(s.Masked, maskFlag) | flagIf(s.Erodes, erodeFlag) | flagIf(s.Ramped, rampFlag) | flagIf(s.Fill, fillFlag),
	}
}

func flagIf(condition bool, flag int32) int32 { return boolean(condition) * flag }

// A materialTable is the table of materialRows. It remembers what they were made from, so that it uploads them only after a change.
type materialTable struct {
	table[materialRow]
	materials []material.Material // the frame's own slice, which is safe to keep because its elements never change
	places    []sheetPlace
	scratch   []materialRow
}

// update brings the table up to date, and binds it.
func (t *materialTable) update(materials []material.Material, places []sheetPlace) error {
	if sameMaterials(t.materials, materials) && slices.Equal(t.places, places) {
		t.bind()
		return nil
	}
	t.materials = nil // a failed upload may lose the rows
	t.scratch = t.scratch[:0]
	for _, m := range materials {
		t.scratch = append(t.scratch, newMaterialRow(m, &places[m.Sheet]))
	}
	if err := t.upload(t.scratch); err != nil {
		return err
	}
	t.materials = materials
	t.places = append(t.places[:0], places...)
	return nil
}

// A styleTable is the table of styleRows. Like a materialTable, it uploads them only after a change.
type styleTable struct {
	table[styleRow]
	materials []material.Material
	scratch   []styleRow
}

// update brings the table up to date, and binds it.
func (t *styleTable) update(materials []material.Material) error {
	if sameMaterials(t.materials, materials) {
		t.bind()
		return nil
	}
	t.materials, t.scratch = nil, t.scratch[:0]
	for i := range materials {
		t.scratch = append(t.scratch, newStyleRow(&materials[i]))
	}
	if err := t.upload(t.scratch); err != nil {
		return err
	}
	t.materials = materials
	return nil
}

func sameMaterials(a, b []material.Material) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}
