package link

import (
	"fmt"
	"image"
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/sim/program"
)

var errLimit = fmt.Errorf("anime: the libraries playing in one world may have at most %d different materials and %d different steps",
	material.MaxCount, program.MaxDeltas)

func (p *Program) fits(library *program.Library) bool {
	added, count := map[program.MaterialKey]bool{}, len(p.Materials)
	for i := range library.Animations {
		for _, key := range library.Animations[i].Materials {
			if _, known := p.materialOf[key]; !known && !added[key] {
				added[key], count = true, count+key.Count()
			}
		}
	}
	return count <= material.MaxCount && p.Deltas.Len()+library.Deltas.Len() <= program.MaxDeltas
}

func (p *Program) material(key program.MaterialKey) uint16 {
	index, known := p.materialOf[key]
	if known {
		return index
	}
	index = uint16(len(p.Materials))
	m := key.Spec.Material
	m.Sheet = p.sheet(key.Texture)
	if m.Shading.Masked {
		m.Shading.Mask = p.sheet(key.Mask)
	}
	if m.Shading.Ramped {
		m.Shading.Ramp = p.sheet(key.Ramp)
	}
	for twin := range key.Count() {
		m.ExactColor = twin == 1
		p.Materials, p.Missing = append(p.Materials, m), append(p.Missing, false)
	}
	p.materialOf[key] = index
	p.fillMaterial(index, &key)
	return index
}

// fillMaterial looks up the mesh of a material and of its twin, and notes whether they have all that they need.
func (p *Program) fillMaterial(first uint16, key *program.MaterialKey) {
	for index := int(first); index < int(first)+key.Count(); index++ {
		m := &p.Materials[index]
		if key.Spec.MeshNumbered {
			m.Mesh = p.meshes[key.Spec.MeshNumber]
		}
		p.Missing[index] = p.Sheets[m.Sheet].Image == nil || key.Spec.MeshNumbered && m.Mesh == nil ||
			m.Shading.Masked && p.Sheets[m.Shading.Mask].Image == nil
		if p.Missing[index] {
			p.Unbound++
		}
	}
}

func (p *Program) sheet(t program.Texture) int {
	index, known := p.sheetOf[t]
	if !known {
		index = len(p.Sheets)
		p.sheetOf[t], p.Sheets = index, append(p.Sheets, p.sheetFor(t))
		if t.Image != nil && !p.heldImages[t.Image] {
			p.heldImages[t.Image], p.imageBytes = true, p.imageBytes+len(t.Image.Pix)
		}
	}
	return index
}

func (p *Program) sheetFor(t program.Texture) material.Sheet {
	sheet := material.Sheet{Image: t.Image, Rect: t.Rect, Columns: t.Columns, Rows: t.Rows, Nearest: t.Nearest}
	switch {
	case t.Ramp != "":
		sheet.Image = &image.RGBA{Pix: []byte(t.Ramp), Stride: len(t.Ramp), Rect: image.Rect(0, 0, material.RampSize, 1)}
	case t.Packing != nil && t.Image != nil:
		return sheet.CutPacked(t.Image, t.Packing)
	case t.Packing != nil:
		return sheet.CutPacked(p.images[t.Number], t.Packing)
	case t.Image == nil:
		return sheet.Cut(p.images[t.Number])
	}
	return sheet
}

// BindTexture sets the image of a numbered texture, or with nil takes it away.
// It is an *image.RGBA or a material.Loan, and has passed CheckTexture.
func (p *Program) BindTexture(number int, img image.Image) {
	p.images[number] = img
	if img == nil {
		delete(p.images, number)
	}
	p.Sheets = slices.Clone(p.Sheets)
	for t, index := range p.sheetOf {
		if t.Image == nil && t.Ramp == "" && t.Number == number {
			p.Sheets[index] = p.sheetFor(t)
		}
	}
	p.refillMaterials()
}

// BindMesh is BindTexture for a numbered mesh.
func (p *Program) BindMesh(number int, m *mesh.Mesh) {
	p.meshes[number] = m
	if m == nil {
		delete(p.meshes, number)
	}
	p.refillMaterials()
}

func (p *Program) refillMaterials() {
	p.Revision++
	p.Materials, p.Unbound = slices.Clone(p.Materials), 0
	for key, index := range p.materialOf {
		p.fillMaterial(index, &key)
	}
}
