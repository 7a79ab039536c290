package ebitenanime

import (
	"math"
	"math/bits"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
)

// A drawMaterial holds what is needed to draw a material's quads, worked out in advance.
type drawMaterial struct {
	pivot point
	// lay is how much colour a sprite of alpha 1 adds, and cover is how much background it hides. sign is -1 for nearest sampling, and otherwise 1.
	lay, cover, sign    float32
	oriented, subtracts bool
	// plain says that the material doesn't crossfade, and doesn't show an image that the game has lent.
	plain        bool
	across, down axis
	material     *material.Material
	sheet        *sheet
	lent         *ebiten.Image
}

// A materialCache has a drawMaterial and a runs.Material for each of a world's materials. They are filled in when the material is first drawn.
type materialCache struct {
	prepared  []drawMaterial
	inRuns    []runs.Material
	materials []material.Material
	sheets    []material.Sheet
}

func (c *materialCache) use(contents *drawlist.Contents) {
	if !material.Same(c.materials, contents.Materials) || !material.Same(c.sheets, contents.Sheets) {
		c.forget()
		c.materials, c.sheets = contents.Materials, contents.Sheets
		c.prepared = slices.Grow(c.prepared, len(c.materials))[:len(c.materials)]
		c.inRuns = slices.Grow(c.inRuns, len(c.materials))[:len(c.materials)]
	}
}

func (c *materialCache) forget() {
	clear(c.prepared)
	clear(c.inRuns)
	*c = materialCache{prepared: c.prepared[:0], inRuns: c.inRuns[:0]}
}

func (r *Renderer) materialOf(in *drawlist.Instance) *drawMaterial {
	dm := &r.materials.prepared[in.Material]
	if dm.sheet == nil {
		r.prepareMaterial(in.Material)
	}
	return dm
}

func (r *Renderer) prepareMaterial(index uint16) {
	m := &r.materials.materials[index]
	s := r.atlas.sheet(r.materials.sheets[m.Sheet])
	lay, cover := m.Blend.Strengths()
	largest := largestSide - 2
	if m.Crossfade != 0 {
		largest = largestSide/2 - 2 // The atlas must hold both frames at once.
	}
	dm := drawMaterial{
		pivot: point{m.Pivot[0], m.Pivot[1]}, lay: lay * m.Brightness(), cover: cover, sign: 1,
		oriented: m.Oriented, subtracts: m.Blend == material.Sub, plain: m.Crossfade == 0 && s.lent == nil,
		across: newAxis(s.size.X, largest, s.Nearest), down: newAxis(s.size.Y, largest, s.Nearest),
		material: m, sheet: s, lent: s.lent,
	}
	if s.Nearest {
		dm.sign = -1
	}
	if dm.plain && !m.Oriented && !m.Ribbon {
		r.materials.inRuns[index] = newRunMaterial(&dm)
	}
	r.materials.prepared[index] = dm
}

// An axis chooses how many times to halve a frame's width, or its height. Kage shaders get no mip levels, so each size is a cell of its own.
type axis struct {
	finest, coarsest int32
	// limit is the float32 bits of a squared size in pixels. A sprite that is at least that large shows the frame without halving it.
	limit int32
}

func newAxis(texels, largest int, nearest bool) (a axis) {
	for halved(texels, int(a.finest)) > largest {
		a.finest++
	}
	if a.coarsest = a.finest; !nearest {
		a.coarsest = int32(levels(texels) - 1)
	}
	const mostTexelsToAPixel = 1.5
	a.limit = int32(math.Float32bits(float32(texels*texels) / (mostTexelsToAPixel * mostTexelsToAPixel)))
	return a
}

func halved(texels, times int) int { return (texels-1)>>times + 1 }

func levels(texels int) int { return bits.Len(uint(texels-1)) + 1 }

// level returns how many times to halve, given the square of the sprite's size in pixels.
// It uses a float's bits as an approximation of its logarithm.
func (a *axis) level(squared float32) int {
	return int(max(min((a.limit-int32(math.Float32bits(squared))-1)>>24+1, a.coarsest), a.finest))
}

// A source is the area that a quad samples, and the offset to the frame that it fades into, in the encoding that sprite.kage describes.
type source struct {
	left, top, right, bottom float32
	next                     point
}

// locate sets src to the cell whose size suits a quad, given the squares of the quad's sides in pixels. It adds the cell to the atlas if it must.
func (r *Renderer) locate(src *source, dm *drawMaterial, frame uint16, across, down float32) {
	c := cell{dm.sheet, int(frame), dm.across.level(across), dm.down.level(down)}
	if dm.plain {
		if s := c.spot(); s.Right != 0 {
			*src = sourceOf(s)
			return
		}
	}
	r.locateSlowly(src, dm, c)
}

func (r *Renderer) locateSlowly(src *source, dm *drawMaterial, c cell) {
	frame, nextFrame, fade := dm.material.Frames(uint16(c.frame))
	next := c
	c.frame, next.frame = frame, nextFrame
	if dm.lent != nil {
		c.across, c.down = min(next.frame, 1), 0
	}
	if fade == 0 || dm.lent != nil {
		next = c
	}
	for !r.atlas.hold(c) || !r.atlas.hold(next) {
		r.batch.split()
		r.atlas.makeRoom()
		r.batch.atlas = r.atlas.image
	}
	at, to := sourceOf(c.spot()), sourceOf(next.spot())
	at.next = point{at.next.x + to.left - at.left + fade/2, at.next.y + to.top - at.top}
	if dm.lent != nil {
		at = source{right: 1, bottom: 1, next: point{at.next.x + at.left, at.next.y + at.top + 0.5}}
	}
	*src = at
}
