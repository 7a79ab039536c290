package movie

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
)

const (
	paletteSize = 255 // and one for transparency
	refinements = 4
)

type rgb [3]int32

func rgbAt(picture *image.RGBA, x, y int) rgb {
	p := picture.Pix[y*picture.Stride+4*x:]
	return rgb{int32(p[0]), int32(p[1]), int32(p[2])}
}

func (c rgb) distance(d rgb) int32 {
	r, g, b := c[0]-d[0], c[1]-d[1], c[2]-d[2]
	return r*r + g*g + b*b
}

func nearest(palette []rgb, c rgb) int {
	best, least := 0, int32(math.MaxInt32)
	for i, entry := range palette {
		if d := c.distance(entry); d < least {
			best, least = i, d
		}
	}
	return best
}

type swatch struct {
	color  rgb
	weight float64
}

// choosePalette splits the colours into boxes, then refines the boxes' means by k-means.
// The commonest colour, which is the background, is kept exactly.
func choosePalette(pictures []*image.RGBA) []rgb {
	swatches := census(pictures)
	background := slices.MaxFunc(swatches, func(a, b swatch) int { return cmp.Compare(a.weight, b.weight) }).color
	if len(swatches) > paletteSize {
		swatches = coarsen(swatches)
	}
	palette := []rgb{background}
	for _, box := range split(slices.DeleteFunc(swatches, func(s swatch) bool { return s.color == background })) {
		palette = append(palette, box.mean())
	}
	return palette
}

// census counts each colour's pixels, in the colours' order.
func census(pictures []*image.RGBA) []swatch {
	counts := make([]uint32, 1<<24)
	for _, picture := range pictures {
		for y := range picture.Rect.Dy() {
			for x := range picture.Rect.Dx() {
				c := rgbAt(picture, x, y)
				counts[c[0]<<16|c[1]<<8|c[2]]++
			}
		}
	}
	var swatches []swatch
	for key, count := range counts {
		if count > 0 {
			swatches = append(swatches, swatch{rgb{int32(key >> 16), int32(key >> 8 & 255), int32(key & 255)}, float64(count)})
		}
	}
	return swatches
}

// coarsen merges near colours, and evens out the weights so that a small bright spark gets its share.
func coarsen(swatches []swatch) []swatch {
	bins := map[int32]*moments{}
	for _, s := range swatches {
		key := s.color[0]>>2<<12 | s.color[1]>>2<<6 | s.color[2]>>2
		if bins[key] == nil {
			bins[key] = new(moments)
		}
		bins[key].add(s)
	}
	var merged []swatch
	for _, key := range slices.Sorted(maps.Keys(bins)) {
		merged = append(merged, swatch{bins[key].mean(), math.Pow(bins[key].weight, 0.7)})
	}
	return merged
}

// moments sums up a set of swatches.
type moments struct {
	weight       float64
	sum, squares [3]float64
}

func (m *moments) add(s swatch) {
	m.weight += s.weight
	for axis, value := range s.color {
		m.sum[axis] += s.weight * float64(value)
		m.squares[axis] += s.weight * float64(value*value)
	}
}

func (m *moments) mean() (c rgb) {
	for axis := range c {
		c[axis] = int32(m.sum[axis]/m.weight + 0.5)
	}
	return c
}

// A box is some swatches and the channel along which they vary most.
type box struct {
	moments
	swatches []swatch
	axis     int
	spread   float64
}

func newBox(swatches []swatch) box {
	b := box{swatches: swatches}
	for _, s := range swatches {
		b.add(s)
	}
	for axis := range 3 {
		if spread := b.squares[axis] - b.sum[axis]*b.sum[axis]/b.weight; spread > b.spread && len(swatches) > 1 {
			b.axis, b.spread = axis, spread
		}
	}
	return b
}

// halves cuts a box of two swatches or more at its mean.
func (b box) halves() (box, box) {
	slices.SortStableFunc(b.swatches, func(p, q swatch) int { return cmp.Compare(p.color[b.axis], q.color[b.axis]) })
	cut := 1
	for cut < len(b.swatches)-1 && float64(b.swatches[cut].color[b.axis]) < b.sum[b.axis]/b.weight {
		cut++
	}
	return newBox(b.swatches[:cut]), newBox(b.swatches[cut:])
}

func split(swatches []swatch) []moments {
	if len(swatches) == 0 {
		return nil
	}
	boxes := []box{newBox(swatches)}
	for len(boxes) < paletteSize-1 {
		slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(b.spread, a.spread) })
		if boxes[0].spread == 0 {
			break
		}
		low, high := boxes[0].halves()
		boxes = append(boxes[1:], low, high)
	}
	groups := make([]moments, len(boxes))
	for i, b := range boxes {
		groups[i] = b.moments
	}
	for range refinements {
		groups = regroup(groups, swatches)
	}
	return groups
}

// regroup moves each swatch to the group with the nearest mean.
func regroup(groups []moments, swatches []swatch) []moments {
	means := make([]rgb, len(groups))
	for i := range groups {
		means[i] = groups[i].mean()
	}
	clear(groups)
	for _, s := range swatches {
		groups[nearest(means, s.color)].add(s)
	}
	return slices.DeleteFunc(groups, func(m moments) bool { return m.weight == 0 })
}
