package gpu

import (
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/shaders"
	"github.com/anime/anime/internal/render/trim"
)

// maxItems is how many instances an entry of the order can tell apart. A driver's largest texture holds far fewer.
const maxItems = 1 << partShift

// A texelFormat holds the internalformat, format and type arguments of TexImage2D, and the size of a texel.
type texelFormat struct{ internal, layout, component, bytes uint32 }

var (
	intTexels    = texelFormat{gl.RGBA32I, gl.RGBA_INTEGER, gl.INT, 16}
	floatTexels  = texelFormat{gl.RGBA32F, gl.RGBA, gl.FLOAT, 16}
	wholeTexels  = texelFormat{gl.R32I, gl.RED_INTEGER, gl.INT, 4}
	scalarTexels = texelFormat{gl.R32F, gl.RED, gl.FLOAT, 4}
)

// A ring has at least shortestRing textures or buffers, since a driver may be two frames behind the game. A small table's ring
// is longer, for a game that draws several times in a frame. It has as many textures as fit in ringRows, up to longestRing.
const shortestRing, longestRing, ringRows = 3, 12, 384

// A packedItem is an item of a table whose contents have several types, or a type that is longer than one item.
type packedItem [8]uint32

// packedItems returns the memory of a slice as items. It must be a whole number of them.
func packedItems[T shadingRow | drawlist.Lamp | drawlist.LampSet](s []T) []packedItem {
	var element T
	return unsafe.Slice((*packedItem)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(element))/int(unsafe.Sizeof(packedItem{})))
}

// A table is an array that a shader indexes, in a data texture.
//
// Each upload goes to the next texture of a ring, because writing to one that an earlier draw still reads makes some drivers
// wait for the GPU. Specifying one texture again would not do: a driver may give it the same storage.
type table[T drawlist.Instance | drawlist.Plane | drawlist.Knot | drawlist.Age | float32 | trim.Outline | materialRow | styleRow | packedItem] struct {
	name   string // what its items are called in error messages
	unit   uint32
	format texelFormat
	ring   []uint32
	turn   int // indexes the texture that has the items
	// rows is the height of each texture. sparseUploads is how many uploads in a row have used a quarter of that or less.
	rows, maxRows, sparseUploads int
	height                       int32 // receives a query's result; a local variable would escape to the heap
}

// create gives the table one row at once, since a shader should have no incomplete texture bound, even one that it doesn't read.
func (t *table[T]) create() error {
	t.maxRows = min(int(integer(gl.MAX_TEXTURE_SIZE)), maxItems/shaders.ItemsPerRow)
	return t.allocate(1)
}

func integer(name uint32) (value int32) {
	gl.GetIntegerv(name, &value)
	return value
}

func (t *table[T]) bind() {
	gl.ActiveTexture(gl.TEXTURE0 + t.unit)
	gl.BindTexture(gl.TEXTURE_2D, t.ring[t.turn])
}

// upload replaces the items, and binds the table. If there are no items, no shader will read the table, so it keeps the old ones.
func (t *table[T]) upload(items []T) error {
	if len(items) == 0 {
		t.bind()
		return nil
	}
	if err := t.reserve(len(items)); err != nil {
		return err
	}
	t.turn = (t.turn + 1) % len(t.ring)
	t.bind()
	fullRows, rest := len(items)/shaders.ItemsPerRow, len(items)%shaders.ItemsPerRow
	if fullRows > 0 {
		t.write(0, shaders.ItemsPerRow, fullRows, items)
	}
	if rest > 0 {
		t.write(fullRows, rest, 1, items[len(items)-rest:])
	}
	return nil
}

func (t *table[T]) reserve(items int) error {
	rows := (items + shaders.ItemsPerRow - 1) / shaders.ItemsPerRow
	if rows > t.maxRows {
		return fmt.Errorf("gpu: the frame has %d %s, and the limit with this driver is %d", items, t.name, t.maxRows*shaders.ItemsPerRow)
	}
	if t.sparseUploads++; rows > t.rows/4 {
		t.sparseUploads = 0
	}
	if rows <= t.rows && t.sparseUploads <= keptFor {
		return nil
	}
	// A power of two leaves room for the count to wander.
	return t.allocate(min(1<<bits.Len(uint(rows-1)), t.maxRows))
}

// allocate replaces the ring with one whose textures have so many rows. If it fails, the table keeps the old ring.
func (t *table[T]) allocate(rows int) error {
	ring := make([]uint32, min(max(ringRows/rows, shortestRing), longestRing))
	gl.GenTextures(int32(len(ring)), &ring[0])
	gl.ActiveTexture(gl.TEXTURE0 + t.unit)
	for _, texture := range ring {
		gl.BindTexture(gl.TEXTURE_2D, texture)
		// With any other filter the texture is incomplete, even for texelFetch.
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
		gl.TexImage2D(gl.TEXTURE_2D, 0, int32(t.format.internal), t.texels(shaders.ItemsPerRow), int32(rows), 0, t.format.layout, t.format.component, nil)
		// GetError would swallow an error that the host has yet to read.
		if gl.GetTexLevelParameteriv(gl.TEXTURE_2D, 0, gl.TEXTURE_HEIGHT, &t.height); int(t.height) != rows {
			gl.DeleteTextures(int32(len(ring)), &ring[0])
			return fmt.Errorf("gpu: the driver has no room for %d %s", rows*shaders.ItemsPerRow, t.name)
		}
	}
	t.free()
	t.ring, t.turn, t.rows, t.sparseUploads = ring, 0, rows, 0
	return nil
}

func (t *table[T]) write(firstRow, columns, rows int, items []T) {
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, int32(firstRow), t.texels(columns), int32(rows),
		t.format.layout, t.format.component, unsafe.Pointer(unsafe.SliceData(items)))
}

func (t *table[T]) texels(items int) int32 {
	var item T
	return int32(items * int(unsafe.Sizeof(item)) / int(t.format.bytes))
}

func (t *table[T]) free() { gl.DeleteTextures(int32(len(t.ring)), unsafe.SliceData(t.ring)) }
