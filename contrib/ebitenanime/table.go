package ebitenanime

import (
	"image"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/internal/affine"
)

const (
	tableWidth = 1024
	// A record's address is a multiple of recordUnit words.
	recordUnit = 4
	// A vertex holds an address, in those units, plus recordMark. That sets it apart from any offset within the atlas.
	recordMark = 2 * largestSide
	// mostWords keeps that number small enough to come through interpolation whole.
	mostWords = 512 * tableWidth
)

// A table is a texture that holds the records of a batch's shaded sprites and of their materials, since a vertex has room for only ten numbers.
// Each texel is one word. kage/records.kage reads them.
type table struct {
	words []uint32
	image *ebiten.Image
	// uploads counts from 1 the times that the table has been started.
	uploads uint64
}

// hasRoom reports whether a sprite's record and its material's will fit.
func (t *table) hasRoom() bool {
	return len(t.words)+spriteWords+materialWords+2*recordUnit <= mostWords
}

// add returns the address of a new record, and its words, which may hold anything.
func (t *table) add(words int) (address int, record []uint32) {
	address, words = len(t.words), (words+recordUnit-1)&^(recordUnit-1)
	t.words = slices.Grow(t.words, words)[:address+words]
	return address, t.words[address:]
}

// upload puts the records in the texture, and empties the table.
func (t *table) upload() {
	rows := (len(t.words) + tableWidth - 1) / tableWidth
	if t.image == nil || t.image.Bounds().Dy() < rows {
		if t.image != nil {
			t.image.Deallocate()
		}
		t.image = newTexture(image.Rect(0, 0, tableWidth, 1<<bits.Len(uint(max(rows, 16)-1))))
	}
	if rows > 0 {
		words := slices.Grow(t.words, rows*tableWidth-len(t.words))[:rows*tableWidth]
		// Every processor that Ebitengine runs on is little-endian.
		t.image.SubImage(image.Rect(0, 0, tableWidth, rows)).(*ebiten.Image).WritePixels(unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 4*len(words)))
		t.words = words
	}
	t.empty()
}

func (t *table) empty() { t.words, t.uploads = t.words[:0], t.uploads+1 }

func (t *table) free() {
	if t.image != nil {
		t.image.Deallocate()
	}
	*t = table{uploads: t.uploads + 1}
}

// pair packs two whole numbers below 65,536.
func pair(x, y int) uint32 { return uint32(x&0xffff | y<<16) }

// shares packs two numbers from 0 to almost 2.
func shares(x, y float32) uint32 { return pair(share(x), share(y)) }

func share(x float32) int {
	if x > 0 {
		return int(min(x*32768+0.5, 65535))
	}
	return 0
}

// number packs a float, with its exponent in a byte of its own.
func number(x float32) uint32 {
	b := math.Float32bits(x)
	return b<<1&0xff00_0000 | b>>31<<23 | b&0x7f_ffff
}

// putVectors packs two vectors whose components are from -1 to 1 into three words.
func putVectors(words []uint32, a, b affine.Vec) {
	words[2], words[1], words[0] = shares(a.Z+1, b.Z+1), shares(a.Y+1, b.Y+1), shares(a.X+1, b.X+1)
}
