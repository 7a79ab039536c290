package gpu

import (
	"image"
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/mipmap"
	"github.com/anime/anime/internal/render/shelf"
	"github.com/anime/anime/internal/render/trim"
)

// layerSize is the side of each layer of the shared texture. It is the largest that WebGL 2 guarantees.
const layerSize = 2048

// keptFor is how many draws a sheet or a mesh is kept for after the last frame that needed it.
// That lets several worlds take turns on one renderer without uploading again.
const keptFor = 256

// An atlas keeps sheets in textures. All the sheets that fit a layer share one array texture, and each larger sheet has its own.
type atlas struct {
	residents []*resident // in order of arrival, so that packing is repeatable
	bySheet   map[material.Sheet]*resident
	shared    texture
	packer    shelf.Packer
	draws     int
	// outlinesMoved says that the outlineTable is out of date.
	outlinesMoved bool

	// These have an element for each sheet of the current frame, at the sheet's index.
	places   []sheetPlace
	textures []*texture
}

type resident struct {
	sheet        material.Sheet
	layout       mipmap.Layout
	texture      *texture
	at           shelf.Spot
	lastListed   int
	outlines     []trim.Outline
	firstOutline int
}

// write uploads the sheet to its place.
func (r *resident) write() {
	levels := mipmap.Build(r.sheet)
	if r.outlines == nil {
		r.outlines = trim.Outlines(r.sheet, levels)
	}
	r.texture.write(r.at, levels)
}

// A sheetPlace is where a sheet lies in its texture, how it is divided into frames and mip levels, and where its outlines are.
type sheetPlace struct {
	at           shelf.Spot
	layout       mipmap.Layout
	firstOutline int
}

func (r *resident) place() sheetPlace {
	p := sheetPlace{r.at, r.layout, r.firstOutline}
	if r.sheet.Nearest {
		p.layout.LastLevel = -1 // This tells the shader to use nearest sampling.
	}
	return p
}

// update uploads those of a frame's sheets that are new, and fills places and textures. After an error the atlas is empty.
func (a *atlas) update(sheets []material.Sheet) error {
	a.draws++
	arrived := a.admit(sheets)
	left := a.evict()
	if arrived > 0 || left > 0 {
		if err := a.store(a.residents[len(a.residents)-arrived:], left > 0); err != nil {
			a.free()
			return err
		}
	}
	a.places, a.textures = a.places[:0], a.textures[:0]
	for _, sheet := range sheets {
		place, texture := sheetPlace{}, &a.shared
		if r := a.bySheet[sheet]; r != nil {
			place, texture = r.place(), r.texture
		}
		a.places, a.textures = append(a.places, place), append(a.textures, texture)
	}
	return nil
}

func (a *atlas) admit(sheets []material.Sheet) (arrived int) {
	if a.bySheet == nil {
		a.bySheet = map[material.Sheet]*resident{}
		a.packer = shelf.NewPacker(layerSize)
	}
	for _, sheet := range sheets {
		if sheet.Image == nil {
			continue
		}
		r := a.bySheet[sheet]
		if r == nil {
			r = &resident{sheet: sheet, layout: mipmap.LayoutOf(sheet), texture: &a.shared}
			if !a.packer.Fits(r.layout.Size()) {
				r.texture = new(texture)
			}
			a.bySheet[sheet], a.residents = r, append(a.residents, r)
			arrived++
		}
		r.lastListed = a.draws
	}
	return arrived
}

func (a *atlas) evict() (left int) {
	a.residents = slices.DeleteFunc(a.residents, func(r *resident) bool {
		if a.draws-r.lastListed <= keptFor {
			return false
		}
		if r.texture != &a.shared {
			r.texture.free()
		}
		delete(a.bySheet, r.sheet)
		left++
		return true
	})
	return left
}

// store uploads the new sheets. If they overflow the shared texture, or if evictions have emptied half of it,
// the texture is allocated again at the right size and all of its sheets are repacked.
func (a *atlas) store(newcomers []*resident, someLeft bool) error {
	for _, r := range newcomers {
		if r.texture != &a.shared {
			if err := r.texture.allocate(r.layout.Size(), 1); err != nil {
				return err
			}
			r.write()
		}
	}
	moving := a.inSharedTexture(newcomers)
	for _, r := range moving {
		r.at = a.packer.Place(r.layout.Size())
	}
	if a.packer.Layers() > a.shared.layers || someLeft && 2*a.layersNeeded() <= a.shared.layers {
		moving = a.inSharedTexture(a.residents)
		a.packer = shelf.NewPacker(layerSize)
		for _, r := range moving {
			r.at = a.packer.Place(r.layout.Size())
		}
		// The spare layers keep a steady stream of new sheets from causing a repack each time.
		if err := a.shared.allocate(image.Pt(layerSize, layerSize), a.packer.Layers()+a.packer.Layers()/4); err != nil {
			return err
		}
	}
	for _, r := range moving {
		r.write()
	}
	a.placeOutlines()
	return nil
}

// inSharedTexture returns the residents that belong in the shared texture, tallest first, since that order packs best.
func (a *atlas) inSharedTexture(residents []*resident) []*resident {
	inSharedTexture := slices.DeleteFunc(slices.Clone(residents), func(r *resident) bool { return r.texture != &a.shared })
	slices.SortStableFunc(inSharedTexture, func(p, q *resident) int { return q.layout.Size().Y - p.layout.Size().Y })
	return inSharedTexture
}

func (a *atlas) layersNeeded() int {
	trial := shelf.NewPacker(layerSize)
	for _, r := range a.inSharedTexture(a.residents) {
		trial.Place(r.layout.Size())
	}
	return trial.Layers()
}

// allShared reports whether the current frame's sheets need no texture but the shared one.
func (a *atlas) allShared() bool {
	return !slices.ContainsFunc(a.textures, func(t *texture) bool { return t != &a.shared })
}

func (a *atlas) bytes() int {
	total := a.shared.bytes()
	for _, r := range a.residents {
		if r.texture != &a.shared {
			total += r.texture.bytes()
		}
	}
	return total
}

func (a *atlas) free() {
	for _, r := range a.residents {
		r.texture.free()
	}
	a.shared.free()
	*a = atlas{}
}
