// Package trim finds the part of each frame of a sheet that can show, so that a renderer needn't fill the transparent rest.
//
// Only alpha matters. Every shader limits or multiplies what it writes by the filtered texel's alpha, whatever the blend mode.
package trim

import (
	"image"
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/mipmap"
)

// An Outline is an octagon: a box with its corners cut at 45°. It is in the frame's own coordinates, where
// u runs from 0 on the left to 1 on the right and v from 0 at the top to 1 at the bottom. It may reach outside the frame.
//
// Each number is the largest value that an expression takes inside the octagon. So the outline of two frames together is the larger of each.
type Outline struct {
	// Sides bounds -u, -v, u and v.
	Sides [4]float32
	// Corners bounds -u-v, u-v, -u+v and u+v. Those face the top left, top right, bottom left and bottom right.
	Corners [4]float32
}

// empty is the outline of a frame in which nothing shows.
var empty = Outline{Sides: [4]float32{-4, -4, -4, -4}, Corners: [4]float32{-8, -8, -8, -8}}

// Cutoffs is how many outlines each level has. They enclose the texels whose alpha is over 0, 1, 2, 4 and so on, up to 128.
// The later ones are for a sprite that has faded or eroded so far that its fainter texels don't show.
const Cutoffs = 9

// Outlines returns the outlines of a sheet: by frame, then by level, and then by cutoff. levels is the image from mipmap.Build.
// Outside an outline, its level and all the finer ones have no alpha above its cutoff, even after filtering.
func Outlines(sheet material.Sheet, levels *image.RGBA) []Outline {
	layout := mipmap.LayoutOf(sheet)
	// Linear filtering spreads a texel as far as the middles of its neighbours.
	spread := float32(0.5)
	if sheet.Nearest {
		spread = 0
	}
	outlines := make([]Outline, 0, layout.Columns*layout.Rows*(layout.LastLevel+1)*Cutoffs)
	for frame := range layout.Columns * layout.Rows {
		nested := slices.Repeat([]Outline{empty}, Cutoffs)
		for level := range layout.LastLevel + 1 {
			includeImage(nested, levels, layout.Frame(frame, level), spread)
			outlines = append(outlines, nested...)
		}
	}
	return outlines
}

// includeImage widens the outline for each cutoff until it holds the texels of an area that pass that cutoff.
func includeImage(nested []Outline, img *image.RGBA, area image.Rectangle, spread float32) {
	width, height := float32(area.Dx()), float32(area.Dy())
	for y := range area.Dy() {
		row := img.Pix[img.PixOffset(area.Min.X, area.Min.Y+y):]
		first, last := 0, area.Dx()-1
		for i := range nested {
			cutoff := uint8(int(1) << i / 2)
			for first <= last && row[4*first+3] <= cutoff {
				first++
			}
			if first > last {
				break
			}
			for row[4*last+3] <= cutoff {
				last--
			}
			nested[i].includeBox((float32(first)-spread)/width, (float32(y)-spread)/height, (float32(last+1)+spread)/width, (float32(y+1)+spread)/height)
		}
	}
}

func (o *Outline) includeBox(left, top, right, bottom float32) {
	sides, corners := [4]float32{-left, -top, right, bottom}, [4]float32{-left - top, right - top, bottom - left, right + bottom}
	for i := range sides {
		o.Sides[i], o.Corners[i] = max(o.Sides[i], sides[i]), max(o.Corners[i], corners[i])
	}
}
