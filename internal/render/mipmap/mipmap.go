// Package mipmap lays a sheet and its smaller copies out in one image.
//
// A driver's mip levels blur neighbouring frames together. Here each frame is shrunk on its own,
// and a sampler that clamps to [Layout.Frame] never sees another, so frames need no padding.
package mipmap

import (
	"encoding/binary"
	"image"
	"image/draw"
	"math"
	"math/bits"

	"github.com/anime/anime/internal/asset/material"
)

// Layout says where each frame of each level lies. Level 0 is on the left, and the smaller levels
// are stacked down its right side. shaders/sheet.glsl repeats these calculations.
type Layout struct {
	Cell          image.Point // a frame's size at level 0
	Columns, Rows int
	LastLevel     int
}

// LayoutOf returns the layout of the image that [Build] makes.
func LayoutOf(sheet material.Sheet) Layout {
	l := Layout{Cell: sheet.Cell(0).Size(), Columns: sheet.Columns, Rows: sheet.Rows}
	if !sheet.Nearest {
		l.LastLevel = bits.Len(uint(min(l.Cell.X, l.Cell.Y))) - 1
	}
	return l
}

// Size returns the size of the whole image.
func (l Layout) Size() image.Point {
	size := image.Pt(l.Columns*l.Cell.X, l.Rows*l.Cell.Y)
	if l.LastLevel > 0 {
		size.X += l.Columns * (l.Cell.X >> 1)
	}
	return size
}

// Frame returns a frame's pixels at a level.
func (l Layout) Frame(frame, level int) image.Rectangle {
	size := image.Pt(l.Cell.X>>level, l.Cell.Y>>level)
	corner := image.Pt(frame%l.Columns*size.X, frame/l.Columns*size.Y)
	if level > 0 {
		corner = corner.Add(image.Pt(l.Columns*l.Cell.X, l.Rows*(l.Cell.Y-l.Cell.Y>>(level-1))))
	}
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// Level returns the mip level, with a fraction, for a screen pixel that spans so many texels across and down the frame.
// A long thin sprite gets up to one level finer than its thin side asks for, which keeps the detail along its length.
func (l Layout) Level(across, down float64) float64 {
	span := max(min(across, down), max(across, down)/2, 1)
	return min(math.Log2(span), float64(l.LastLevel))
}

// Build returns every level of every frame, premultiplied.
func Build(sheet material.Sheet) *image.RGBA {
	l := LayoutOf(sheet)
	levels := image.NewRGBA(image.Rectangle{Max: l.Size()})
	for frame := range l.Columns * l.Rows {
		draw.Draw(levels, l.Frame(frame, 0), sheet.Image, sheet.Cell(frame).Min, draw.Src)
		for level := range l.LastLevel {
			halve(levels, l.Frame(frame, level+1), l.Frame(frame, level))
		}
	}
	return levels
}

// halve averages by area, so that an odd size loses no row or column.
func halve(img *image.RGBA, to, from image.Rectangle) {
	if from.Dx()%2 == 0 && from.Dy()%2 == 0 {
		halveEvenly(img, to, from)
		return
	}
	for y := range to.Dy() {
		rows, taps, height := weights(y, from.Dy())
		for x := range to.Dx() {
			columns, span, width := weights(x, from.Dx())
			var r, g, b, a int64
			for j, rowWeight := range rows[:taps] {
				source := img.Pix[img.PixOffset(from.Min.X+2*x, from.Min.Y+2*y+j):]
				for i, columnWeight := range columns[:span] {
					w, p := rowWeight*columnWeight, source[4*i:4*i+4]
					r, g, b, a = r+w*int64(p[0]), g+w*int64(p[1]), b+w*int64(p[2]), a+w*int64(p[3])
				}
			}
			scale := 1 / float64(width*height)
			p := img.Pix[img.PixOffset(to.Min.X+x, to.Min.Y+y):]
			for channel, sum := range [4]int64{r, g, b, a} {
				p[channel] = uint8(float64(sum)*scale + 0.5)
			}
		}
	}
}

// halveEvenly is halve for even sizes, several times as fast. It adds two channels at a time, in 16 bits each.
func halveEvenly(img *image.RGBA, to, from image.Rectangle) {
	const alternate, halves = 0x00ff_00ff_00ff_00ff, 0x0002_0002
	for y := range to.Dy() {
		upper := img.Pix[img.PixOffset(from.Min.X, from.Min.Y+2*y):]
		lower, out := upper[img.Stride:], img.Pix[img.PixOffset(to.Min.X, to.Min.Y+y):]
		for x := range to.Dx() {
			a, b := binary.LittleEndian.Uint64(upper[8*x:]), binary.LittleEndian.Uint64(lower[8*x:])
			mean := func(sums uint64) uint32 { return uint32((sums + sums>>32 + halves) >> 2 & 0x00ff_00ff) }
			binary.LittleEndian.PutUint32(out[4*x:], mean(a&alternate+b&alternate)|mean(a>>8&alternate+b>>8&alternate)<<8)
		}
	}
}

// weights says how much of pixels 2i, 2i+1 and 2i+2 falls in pixel i when size pixels are halved.
func weights(i, size int) (w [3]int64, taps int, total int64) {
	if size%2 == 0 {
		return [3]int64{1, 1}, 2, 2
	}
	half := size / 2
	return [3]int64{int64(half - i), int64(half), int64(i + 1)}, 3, int64(size)
}
