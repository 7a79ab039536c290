package gpu

import (
	"errors"
	"math"
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
)

// A shadingRow is a material.Shading in six texels, which shaders/common.glsl names.
// Each array of four has two numbers for the image, and then two for the mask.
type shadingRow struct {
	lit, band, warp, rim float32
	edge                 [4]float32
	times                [4]float32

	maskX, maskY, maskLayer uint16
	// wraps has a bit for each of times.
	wraps                 uint8
	maskLastLevel         int8
	maskWidth, maskHeight uint16
	// ramp has the x, y and layer of its place, from bits 0, 11 and 22 on.
	ramp uint32

	// These are the whole part and the fraction of how much Tiling.Offset changes for each drawlist.Age, where 2³² is one repeat.
	rates         [4]uint32
	rateFractions [4]float32
}

func newShadingRow(s *material.Shading, places []sheetPlace) shadingRow {
	row := shadingRow{lit: s.Lit, band: s.Band, warp: s.Warp, rim: s.Rim, edge: s.Edge}
	for i := range row.times {
		tiling, axis := [...]*material.Tiling{&s.Tiling, &s.MaskTiling}[i/2], i%2
		row.times[i] = tiling.Times(axis)
		row.wraps |= uint8(boolean(tiling.Wraps(axis))) << i
		whole, fraction := math.Modf(math.Abs(tiling.Rate(axis)) * (1 << 32 / drawlist.AgePerTick))
		if row.rates[i], row.rateFractions[i] = uint32(uint64(whole)), float32(fraction); tiling.Rate(axis) < 0 {
			row.rates[i], row.rateFractions[i] = -row.rates[i], -row.rateFractions[i]
		}
	}
	if s.Masked {
		at, layout := places[s.Mask].at, places[s.Mask].layout
		row.maskX, row.maskY, row.maskLayer = uint16(at.X), uint16(at.Y), uint16(at.Layer)
		row.maskLastLevel, row.maskWidth, row.maskHeight = int8(layout.LastLevel), uint16(layout.Cell.X), uint16(layout.Cell.Y)
	}
	if s.Ramped {
		at := places[s.Ramp].at
		row.ramp = uint32(at.X) | uint32(at.Y)<<11 | uint32(at.Layer)<<22
	}
	return row
}

// shadingTables are the tables that only materials with shading, and lit scenes, need.
type shadingTables struct {
	shadings, lamps table[packedItem]
	ages            table[drawlist.Age]

	// materials and places are what shadings was made from.
	materials []material.Material
	places    []sheetPlace
	rows      []shadingRow
	lampItems []packedItem
}

func (t *shadingTables) create() error {
	t.shadings = table[packedItem]{name: "materials", unit: shadingsUnit, format: intTexels}
	t.lamps = table[packedItem]{name: "lights", unit: lampsUnit, format: intTexels}
	t.ages = table[drawlist.Age]{name: "sprites", unit: agesUnit, format: wholeTexels}
	return errors.Join(t.shadings.create(), t.lamps.create(), t.ages.create())
}

// upload brings the tables of some units up to date, and binds them.
func (t *shadingTables) upload(contents *drawlist.Contents, places []sheetPlace, units unitSet) (err error) {
	if units.has(shadingsUnit) {
		err = t.updateShadings(contents.Materials, places)
	}
	if units.has(agesUnit) {
		err = errors.Join(err, t.ages.upload(contents.Ages))
	}
	if lamps := &contents.Lighting.Lamps; units.has(lampsUnit) {
		t.lampItems = append(append(t.lampItems[:0], packedItems(lamps.Slabs)...), packedItems(lamps.List)...)
		err = errors.Join(err, t.lamps.upload(t.lampItems))
	}
	return err
}

func (t *shadingTables) updateShadings(materials []material.Material, places []sheetPlace) error {
	if sameMaterials(t.materials, materials) && slices.Equal(t.places, places) {
		t.shadings.bind()
		return nil
	}
	t.materials, t.rows = nil, t.rows[:0]
	for i := range materials {
		t.rows = append(t.rows, newShadingRow(&materials[i].Shading, places))
	}
	if err := t.shadings.upload(packedItems(t.rows)); err != nil {
		return err
	}
	t.materials, t.places = materials, append(t.places[:0], places...)
	return nil
}

func (t *shadingTables) bind(units unitSet) {
	if units.has(shadingsUnit) {
		t.shadings.bind()
	}
	if units.has(agesUnit) {
		t.ages.bind()
	}
	if units.has(lampsUnit) {
		t.lamps.bind()
	}
}

func (t *shadingTables) free() {
	t.shadings.free()
	t.lamps.free()
	t.ages.free()
}
