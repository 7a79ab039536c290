package gpu

import (
	"image"
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/mipmap"
	"github.com/anime/anime/internal/render/shelf"
)

// pageSize is the most that WebGL 2 guarantees.
const pageSize = 2048

// keptFor is the number of draws for which a sheet outlasts the last frame to list it.
// It lets worlds take turns on one renderer.
const keptFor = 256

// An atlas keeps sheets in textures: all that fit a page in one, and each of the rest in its own.
type atlas struct {
	residents []*resident // in order of arrival, so that packing is repeatable
	bySheet   map[material.Sheet]*resident
	shared    texture
	packer    shelf.Packer
	draws     int

	// For each sheet of the current frame, by its index:
	places   []sheetPlace
	textures []*texture
}

type resident struct {
	sheet      material.Sheet
	layout     mipmap.Layout
	texture    *texture
	at         shelf.Spot
	lastListed int
}

// A sheetPlace is where a sheet lies in its texture, and how it is cut.
type sheetPlace struct {
	at     shelf.Spot
	layout mipmap.Layout
}

func (r *resident) place() sheetPlace {
	p := sheetPlace{r.at, r.layout}
	if r.sheet.Nearest {
		p.layout.LastLevel = -1 // the shader's sign for nearest sampling
	}
	return p
}

// update makes a frame's sheets resident and fills places and textures. After an error the atlas is empty.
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
		a.packer = shelf.NewPacker(pageSize)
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

// store uploads the newcomers. If they overflow the shared texture, or those who left
// have emptied half of it, it is made anew at the right size and everyone on it is packed again.
func (a *atlas) store(newcomers []*resident, someLeft bool) error {
	for _, r := range newcomers {
		if r.texture != &a.shared {
			if err := r.texture.allocate(r.layout.Size(), 1); err != nil {
				return err
			}
			r.texture.write(shelf.Spot{}, mipmap.Build(r.sheet))
		}
	}
	moving := a.sharers(newcomers)
	for _, r := range moving {
		r.at = a.packer.Place(r.layout.Size())
	}
	if a.packer.Pages() > a.shared.layers || someLeft && 2*a.pagesNeeded() <= a.shared.layers {
		moving = a.sharers(a.residents)
		a.packer = shelf.NewPacker(pageSize)
		for _, r := range moving {
			r.at = a.packer.Place(r.layout.Size())
		}
		// The spare pages keep a stream of new sheets from repacking the rest each time.
		if err := a.shared.allocate(image.Pt(pageSize, pageSize), a.packer.Pages()+a.packer.Pages()/4); err != nil {
			return err
		}
	}
	for _, r := range moving {
		a.shared.write(r.at, mipmap.Build(r.sheet))
	}
	return nil
}

// sharers returns those that belong on the shared pages, tallest first, which packs best.
func (a *atlas) sharers(residents []*resident) []*resident {
	sharers := slices.DeleteFunc(slices.Clone(residents), func(r *resident) bool { return r.texture != &a.shared })
	slices.SortStableFunc(sharers, func(p, q *resident) int { return q.layout.Size().Y - p.layout.Size().Y })
	return sharers
}

func (a *atlas) pagesNeeded() int {
	trial := shelf.NewPacker(pageSize)
	for _, r := range a.sharers(a.residents) {
		trial.Place(r.layout.Size())
	}
	return trial.Pages()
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
