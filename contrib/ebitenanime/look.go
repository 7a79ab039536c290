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

// A look is a material in the form that needs the fewest steps for each quad.
type look struct {
	pivot point
	// lay and cover are as sprite.kage takes them, for an alpha of 1. sign is -1 for nearest sampling, and otherwise 1.
	lay, cover, sign    float32
	oriented, subtracts bool
	// plain says that it neither crossfades nor shows an image of the game's.
	plain        bool
	across, down axis
	material     *material.Material
	sheet        *sheet
	lent         *ebiten.Image
}

// looks has one for each of a world's materials. Each is made when it is first drawn.
type looks struct {
	of        []look
	inRuns    []runs.Look
	materials []material.Material
	sheets    []material.Sheet
}

func (ls *looks) use(contents *drawlist.Contents) {
	if !material.Same(ls.materials, contents.Materials) || !material.Same(ls.sheets, contents.Sheets) {
		ls.forget()
		ls.materials, ls.sheets = contents.Materials, contents.Sheets
		ls.of = slices.Grow(ls.of, len(ls.materials))[:len(ls.materials)]
		ls.inRuns = slices.Grow(ls.inRuns, len(ls.materials))[:len(ls.materials)]
	}
}

func (ls *looks) forget() {
	clear(ls.of)
	clear(ls.inRuns)
	*ls = looks{of: ls.of[:0], inRuns: ls.inRuns[:0]}
}

func (r *Renderer) lookOf(in *drawlist.Instance) *look {
	l := &r.looks.of[in.Material]
	if l.sheet == nil {
		r.makeLook(in.Material)
	}
	return l
}

func (r *Renderer) makeLook(index uint16) {
	m := &r.looks.materials[index]
	s := r.page.sheet(r.looks.sheets[m.Sheet])
	lay, cover := m.Blend.Strengths()
	largest := lastSide - 2
	if m.Crossfade != 0 {
		largest = lastSide/2 - 2 // the page must hold both frames at once
	}
	l := look{
		pivot: point{m.Pivot[0], m.Pivot[1]}, lay: lay * m.Brightness(), cover: cover, sign: 1,
		oriented: m.Oriented, subtracts: m.Blend == material.Sub, plain: m.Crossfade == 0 && s.lent == nil,
		across: newAxis(s.size.X, largest, s.Nearest), down: newAxis(s.size.Y, largest, s.Nearest),
		material: m, sheet: s, lent: s.lent,
	}
	if s.Nearest {
		l.sign = -1
	}
	if l.plain && !m.Oriented && !m.Ribbon {
		r.looks.inRuns[index] = newRunLook(&l)
	}
	r.looks.of[index] = l
}

// An axis chooses how often to halve a frame's width, or its height. Kage shaders get no mip levels, so each size is a cell of its own.
type axis struct {
	finest, coarsest int32
	// limit has the bits of the square of the fewest pixels that the whole size is kept for.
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

// level takes the square of the size in pixels. A float's bits are near enough its logarithm.
func (a *axis) level(squared float32) int {
	return int(max(min((a.limit-int32(math.Float32bits(squared))-1)>>24+1, a.coarsest), a.finest))
}

// A source is where a quad's image is, as sprite.kage takes it.
type source struct {
	left, top, right, bottom float32
	next                     point
}

// locate finds a frame at the size that suits a quad, given the squares of its sides in pixels.
func (r *Renderer) locate(src *source, l *look, frame uint16, across, down float32) {
	c := cell{l.sheet, int(frame), l.across.level(across), l.down.level(down)}
	if l.plain {
		if s := c.spot(); s.Right != 0 {
			*src = sourceOf(s)
			return
		}
	}
	r.locateSlowly(src, l, c)
}

func (r *Renderer) locateSlowly(src *source, l *look, c cell) {
	frame, nextFrame, fade := l.material.Frames(uint16(c.frame))
	next := c
	c.frame, next.frame = frame, nextFrame
	if l.lent != nil {
		c.across, c.down = min(next.frame, 1), 0
	}
	if fade == 0 || l.lent != nil {
		next = c
	}
	for !r.page.hold(c) || !r.page.hold(next) {
		r.batch.split()
		r.page.makeRoom()
		r.batch.page = r.page.image
	}
	at, to := sourceOf(c.spot()), sourceOf(next.spot())
	at.next = point{at.next.x + to.left - at.left + fade/2, at.next.y + to.top - at.top}
	if l.lent != nil {
		at = source{right: 1, bottom: 1, next: point{at.next.x + at.left, at.next.y + at.top + 0.5}}
	}
	*src = at
}
