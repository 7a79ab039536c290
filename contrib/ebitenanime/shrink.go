package ebitenanime

import (
	"encoding/binary"
	"image"
	"slices"
)

// mostRows is how many bytes can be added up without overflowing 16 bits. A taller box is averaged from that many of its rows.
const mostRows = 257

// A shrinker scales images down with a box filter: each new pixel is the mean of a box of the old ones.
// columns holds the sum down each column of one row of boxes, with 16 bits for each channel.
type shrinker struct{ columns []uint64 }

// shrink scales the area from of src to fill the area to of dst. With roughly, it copies the middle pixel of each box instead of averaging.
func (s *shrinker) shrink(dst *image.RGBA, to image.Rectangle, src *image.RGBA, from image.Rectangle, roughly bool) {
	width, height := to.Dx(), to.Dy()
	// step is a box's width in 16.16 fixed point. Rounding it up makes the last box end at the edge of from.
	step := (from.Dx()<<16 + width - 1) / width
	row := func(y int) []byte { return src.Pix[src.PixOffset(from.Min.X, from.Min.Y+y):][:4*from.Dx()] }
	for y := range height {
		out := dst.Pix[dst.PixOffset(to.Min.X, to.Min.Y+y):][:4*width]
		top, bottom := y*from.Dy()/height, (y+1)*from.Dy()/height
		switch {
		case to.Size() == from.Size():
			copy(out, row(y))
		case roughly:
			in := row((top + bottom) / 2)
			for x := range width {
				*(*[4]byte)(out[4*x:]) = [4]byte(in[(x*step+step/2)>>16*4:])
			}
		default:
			s.columns = slices.Grow(s.columns[:0], from.Dx())[:from.Dx()]
			clear(s.columns)
			rows := min(bottom-top, mostRows)
			for i := range rows {
				addRow(s.columns, row(top+i*(bottom-top)/rows))
			}
			writeMeans(out, s.columns, step, rows)
		}
	}
}

// addRow adds a row of pixels to the sums. From its low bits up, a sum holds red, blue, green and alpha.
func addRow(columns []uint64, row []byte) {
	for i := range columns {
		pixel := uint64(binary.LittleEndian.Uint32(row[4*i : 4*i+4]))
		columns[i] += (pixel | pixel<<24) & 0x00ff_00ff_00ff_00ff
	}
}

func writeMeans(out []byte, columns []uint64, step, rows int) {
	const halves = 0x0000ffff_0000ffff
	// Every box is narrow or narrow+1 pixels wide. scales holds the reciprocal of each area, in fixed point.
	narrow := step >> 16
	scales := [2]uint64{1 << 32 / uint64(narrow*rows), 1 << 32 / uint64((narrow+1)*rows)}
	for x := range len(out) / 4 {
		share := columns[x*step>>16 : (x+1)*step>>16]
		var redGreen, blueAlpha uint64
		for _, column := range share {
			redGreen, blueAlpha = redGreen+column&halves, blueAlpha+column>>16&halves
		}
		scale := scales[(len(share)-narrow)&1]
		mean := func(sum uint64) uint32 { return uint32((uint64(uint32(sum))*scale + 1<<31) >> 32) }
		binary.LittleEndian.PutUint32(out[4*x:], mean(redGreen)|mean(redGreen>>32)<<8|mean(blueAlpha)<<16|mean(blueAlpha>>32)<<24)
	}
}
