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
	added := map[program.MaterialKey]bool{}
	for i := range library.Animations {
		for _, key := range library.Animations[i].Materials {
			if _, known := p.materialOf[key]; !known {
				added[key] = true
			}
		}
	}
	return len(p.Materials)+len(added) <= material.MaxCount && p.Deltas.Len()+library.Deltas.Len() <= program.MaxDeltas
}

func (p *Program) material(key program.MaterialKey) uint16 {
	index, known := p.materialOf[key]
	if !known {
		index = uint16(len(p.Materials))
		m := key.Spec.Material
		m.Sheet = p.sheet(key.Texture)
		p.materialOf[key], p.Materials, p.Missing = index, append(p.Materials, m), append(p.Missing, false)
		p.fillMaterial(index, &key)
	}
	return index
}

// fillMaterial looks up a material's mesh, and notes whether it has all that it needs.
func (p *Program) fillMaterial(index uint16, key *program.MaterialKey) {
	m := &p.Materials[index]
	if key.Spec.MeshNumbered {
		m.Mesh = p.meshes[key.Spec.MeshNumber]
	}
	p.Missing[index] = p.Sheets[m.Sheet].Image == nil || key.Spec.MeshNumbered && m.Mesh == nil
	if p.Missing[index] {
		p.Unbound++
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
	if t.Image == nil {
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
	p.Sheets = make([]material.Sheet, len(p.Sheets))
	for t, index := range p.sheetOf {
		p.Sheets[index] = p.sheetFor(t)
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
