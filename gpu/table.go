package gpu

import (
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/shaders"
)

// maxItems is how many instances an entry of the order can tell apart. A driver's largest texture holds far fewer.
const maxItems = 1 << partShift

// A texelFormat holds the internalformat, format and type arguments of TexImage2D, and the size of a texel.
type texelFormat struct{ internal, layout, component, bytes uint32 }

var (
	intTexels    = texelFormat{gl.RGBA32I, gl.RGBA_INTEGER, gl.INT, 16}
	floatTexels  = texelFormat{gl.RGBA32F, gl.RGBA, gl.FLOAT, 16}
	scalarTexels = texelFormat{gl.R32F, gl.RED, gl.FLOAT, 4}
)

// A table is an array that the vertex shader indexes, in a data texture.
type table[T drawlist.Instance | drawlist.Plane | drawlist.Knot | float32 | materialRow | styleRow] struct {
	name    string // what its items are called in error messages
	unit    uint32
	format  texelFormat
	texture uint32
	maxRows int
	height  int32 // receives a query's result; a local variable would escape to the heap
}

// create makes the texture and gives it one row at once, since a shader should have no incomplete texture bound, even one that it doesn't read.
func (t *table[T]) create() error {
	t.maxRows = min(int(integer(gl.MAX_TEXTURE_SIZE)), maxItems/shaders.ItemsPerRow)
	gl.GenTextures(1, &t.texture)
	t.bind()
	// With any other filter the texture is incomplete, even for texelFetch.
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	return t.allocate(1)
}

func integer(name uint32) (value int32) {
	gl.GetIntegerv(name, &value)
	return value
}

func (t *table[T]) bind() {
	gl.ActiveTexture(gl.TEXTURE0 + t.unit)
	gl.BindTexture(gl.TEXTURE_2D, t.texture)
}

// upload replaces the items of a table that is bound. If there are no items, no shader will read the table, so it is left as it is.
func (t *table[T]) upload(items []T) error {
	if len(items) == 0 {
		return nil
	}
	if err := t.reserve(len(items)); err != nil {
		return err
	}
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
	// A power of two keeps the size steady while the count wanders, so that the driver can recycle storage.
	return t.allocate(min(1<<bits.Len(uint(rows-1)), t.maxRows))
}

// allocate replaces the texture's storage, so that the driver needn't wait for draws that still read the old.
func (t *table[T]) allocate(rows int) error {
	gl.TexImage2D(gl.TEXTURE_2D, 0, int32(t.format.internal), t.texels(shaders.ItemsPerRow), int32(rows), 0, t.format.layout, t.format.component, nil)
	// GetError would swallow an error that the host has yet to read.
	gl.GetTexLevelParameteriv(gl.TEXTURE_2D, 0, gl.TEXTURE_HEIGHT, &t.height)
	if int(t.height) != rows {
		return fmt.Errorf("gpu: the driver has no room for %d %s", rows*shaders.ItemsPerRow, t.name)
	}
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

func (t *table[T]) free() { gl.DeleteTextures(1, &t.texture) }
