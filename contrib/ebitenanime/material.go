package ebitenanime

import (
	"math"
	"math/bits"
	"slices"

	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
)

// A drawMaterial holds what is needed to draw a material's sprites, worked out in advance.
type drawMaterial struct {
	needs drawState
	pivot point
	// perByte is what 1 stands for in a byte of an instance's colour.
	perByte float32
	// apart says that its sprites aren't drawn as the frame's quads come: see picture.
	oriented, shaded, apart bool
	material                *material.Material
	sheet                   *sheet

	// These are for a plain material. lay is how much colour a sprite of alpha 1 adds, and cover is how much background it hides.
	lay, cover float32
	// marks is the source.next of a frame that isn't fading into another.
	marks point
	// oneCell says that the material doesn't crossfade, and doesn't show an image that the game has lent.
	oneCell      bool
	across, down axis

	// These are for a shaded material. Its record is at address, if recordedFor is the table's count of uploads.
	features    features
	mask, ramp  *sheet
	address     uint32
	recordedFor uint64
	// shape is its mesh's. hidesBacks says that none of that mesh's back faces can be seen.
	shape      *shape
	hidesBacks bool
}

// traits says what a material asks of the whole picture.
type traits uint8

const (
	shadedTrait traits = 1 << iota
	apartTrait
	glowTrait
)

// A materialCache has a drawMaterial and a runs.Material for each of a world's materials. They are filled in when the material is first drawn.
type materialCache struct {
	prepared  []drawMaterial
	inRuns    []runs.Material
	materials []material.Material
	sheets    []material.Sheet
	traits    []traits
	anyTraits traits
	// inUse has the features of all the shaded materials that there have been. It never loses one, so that few programs are compiled.
	inUse features
	// lends says that one of the plain materials that there have been shows a lent image.
	lends bool
}

func (c *materialCache) use(contents *drawlist.Contents) {
	if material.Same(c.materials, contents.Materials) && material.Same(c.sheets, contents.Sheets) {
		return
	}
	c.forget()
	c.materials, c.sheets = contents.Materials, contents.Sheets
	c.prepared = slices.Grow(c.prepared, len(c.materials))[:len(c.materials)]
	c.inRuns = slices.Grow(c.inRuns, len(c.materials))[:len(c.materials)]
	for i := range c.materials {
		m := &c.materials[i]
		var t traits
		if isShaded(m, &c.sheets[m.Sheet]) {
			t, c.inUse = shadedTrait, c.inUse|featuresOf(m)|cheapFeatures
		} else if c.sheets[m.Sheet].Lent.Texture != nil {
			c.lends = true
		}
		if m.Mesh != nil || m.Solid || m.Distort != 0 {
			t |= apartTrait
		}
		if m.Brightness() > 1 {
			t |= glowTrait
		}
		c.traits, c.anyTraits = append(c.traits, t), c.anyTraits|t
	}
}

func (c *materialCache) forget() {
	clear(c.prepared)
	clear(c.inRuns)
	*c = materialCache{prepared: c.prepared[:0], inRuns: c.inRuns[:0], traits: c.traits[:0], inUse: c.inUse, lends: c.lends}
}

func (r *Renderer) materialOf(in *drawlist.Instance) *drawMaterial {
	dm := &r.materials.prepared[in.Material]
	if dm.sheet == nil {
		r.prepareMaterial(in.Material)
	}
	return dm
}

func (r *Renderer) prepareMaterial(index uint16) {
	m, dm, t := &r.materials.materials[index], &r.materials.prepared[index], r.materials.traits[index]
	*dm = drawMaterial{
		needs: drawState{kind: kindOf(m)}, pivot: point{m.Pivot[0], m.Pivot[1]}, perByte: 1 / m.ColorUnit(),
		oriented: m.Oriented, shaded: t&shadedTrait != 0, apart: t&apartTrait != 0, material: m,
	}
	s := r.atlas.sheet(sheetKey{r.materials.sheets[m.Sheet], m.Ribbon && m.Tiled && !dm.shaded})
	if dm.sheet = s; dm.shaded {
		r.prepareShading(dm)
		return
	}
	if s.spots == nil {
		s.spots = make([]runs.Spot, s.Columns*s.Rows*s.levels.X*s.levels.Y)
	}
	largest := largestSide - 2
	if m.Crossfade != 0 {
		largest = largestSide/2 - 2 // The atlas must hold both frames at once.
	}
	dm.lay, dm.cover = m.Blend.Strengths()
	dm.lay *= m.Brightness()
	dm.needs.lent, dm.marks, dm.oneCell = s.lent, marksOf(m, s), m.Crossfade == 0 && s.lent == nil
	dm.across, dm.down = newAxis(s.size.X, largest, s.Nearest), newAxis(s.size.Y, largest, s.Nearest)
	if dm.oneCell && !m.Oriented && !m.Ribbon {
		r.materials.inRuns[index] = newRunMaterial(dm)
	}
}

// The marks of a plain sprite.
const (
	lentMark = 1 << iota
	nearestMark
	glowMark
)

// marksOf returns the fractions that kage/plain.kage describes. The marks are a number of eighths, and half an eighth more allows for rounding.
func marksOf(m *material.Material, s *sheet) point {
	return point{0.25, (lentMark*oneIf(s.lent != nil) + nearestMark*oneIf(s.Nearest) + glowMark*oneIf(m.Brightness() > 1) + 0.5) / 8}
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

// A source is the area that a quad samples, and the offset to the frame that it fades into, in the encoding that kage/plain.kage describes.
type source struct {
	left, top, right, bottom float32
	next                     point
}

// locate sets src to the cell whose size suits a quad, given the squares of the quad's sides in pixels. It adds the cell to the atlas if it must.
func (r *Renderer) locate(src *source, dm *drawMaterial, frame uint16, across, down float32) {
	c := cell{dm.sheet, int(frame), dm.across.level(across), dm.down.level(down)}
	if dm.oneCell {
		if s := c.spot(); s.Right != 0 {
			*src = sourceOf(s, dm.marks)
			return
		}
	}
	r.locateSlowly(src, dm, c)
}

func (r *Renderer) locateSlowly(src *source, dm *drawMaterial, c cell) {
	frame, nextFrame, fade := dm.material.Frames(uint16(c.frame))
	next := c
	c.frame, next.frame = frame, nextFrame
	if dm.sheet.lent != nil {
		c.across, c.down = min(next.frame, 1), 0
	}
	if fade == 0 || dm.sheet.lent != nil {
		next = c
	}
	for !r.atlas.hold(c) || !r.atlas.hold(next) {
		r.makeRoom()
	}
	at, to := sourceOf(c.spot(), dm.marks), sourceOf(next.spot(), dm.marks)
	at.next = point{at.next.x + to.left - at.left + fade/2, at.next.y + to.top - at.top}
	if dm.sheet.lent != nil {
		at = source{right: 1, bottom: 1, next: point{at.next.x + at.left, at.next.y + at.top}}
	}
	*src = at
}
