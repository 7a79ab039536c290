package gpu

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/shelf"
)

// A texture is an OpenGL array texture, whose layers all have one size. The zero texture has no layers.
// Its methods bind it to the active unit.
type texture struct {
	id     uint32
	size   image.Point
	layers int
}

func (t *texture) allocate(size image.Point, layers int) error {
	t.free()
	if layers == 0 {
		return nil
	}
	gl.GenTextures(1, &t.id)
	t.bind()
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAX_LEVEL, 0)
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA8, int32(size.X), int32(size.Y), int32(layers), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	// GetError would swallow an error that the host has yet to read.
	var width int32
	if gl.GetTexLevelParameteriv(gl.TEXTURE_2D_ARRAY, 0, gl.TEXTURE_WIDTH, &width); width == 0 {
		t.free()
		return fmt.Errorf("gpu: the driver has no room for a texture of %d×%d×%d", size.X, size.Y, layers)
	}
	t.size, t.layers = size, layers
	return nil
}

func (t *texture) bind() { gl.BindTexture(gl.TEXTURE_2D_ARRAY, t.id) }

func (t *texture) bindTo(unit uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	t.bind()
}

func (t *texture) write(at shelf.Spot, img *image.RGBA) {
	t.bind()
	gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, int32(at.X), int32(at.Y), int32(at.Layer),
		int32(img.Rect.Dx()), int32(img.Rect.Dy()), 1, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&img.Pix[0]))
}

func (t *texture) bytes() int { return 4 * t.size.X * t.size.Y * t.layers }

func (t *texture) free() {
	gl.DeleteTextures(1, &t.id) // 0 is ignored
	*t = texture{}
}
